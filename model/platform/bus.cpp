#include "model/platform/bus.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <deque>
#include <stdexcept>

#include "model/pipeline/signal.hpp"

namespace lc3 {

using sc_core::sc_time;
using tlm::tlm_generic_payload;

struct Bus::Request {
  tlm::tlm_bw_transport_if<>* initiator = nullptr;
  tlm_generic_payload* payload = nullptr;
  sc_time time;
};

struct Bus::Region {
  std::uint64_t first = 0;  ///< In bytes.
  std::uint64_t last = 0;
  unsigned stride = 0;  ///< Zero for a memory.
  int target = 0;
  std::deque<Request> queue;  ///< While `busy`, the first is with the target.
  bool busy = false;
};

Bus::Bus(const sc_module_name& name) : sc_module(name) {
  LC3_HAS_PROCESS(Bus);
  listen<true>(fetch);
  listen<false>(data);
  fetch.register_get_direct_mem_ptr(this, &Bus::lend);
  targets_.register_nb_transport_bw(this, &Bus::respond);
  targets_.register_invalidate_direct_mem_ptr(this, &Bus::invalidate);
  SC_METHOD(serve_waiting);
  sensitive << freed_;
  dont_initialize();
}

Bus::~Bus() = default;

template <bool fetches>
void Bus::listen(Initiators<Bus>& initiators) {
  initiators.register_nb_transport_fw(this, &Bus::request<fetches>);
  initiators.register_b_transport(this, &Bus::transport<fetches>);
  initiators.register_transport_dbg(this, &Bus::debug<fetches>);
}

void Bus::add_memory(Target& target, Word first, Word last) { add_device(target, first, last, 0); }

void Bus::add_device(Target& target, Word first, Word last, unsigned stride) {
  const auto refuse = [&](std::string_view why) {
    throw std::invalid_argument(fmt::format("{}: x{:04X} to x{:04X} {}", name(), first, last, why));
  };
  if (first > last) refuse("ends before it starts");
  for (const Region& other : regions_) {
    if ((other.stride == 0) == (stride == 0) && other.first <= sizeof(Word) * last &&
        sizeof(Word) * first <= other.last)
      refuse(fmt::format("overlaps x{:04X} to x{:04X}", other.first / sizeof(Word),
                         other.last / sizeof(Word)));
  }
  regions_.push_back(
      {sizeof(Word) * first, (sizeof(Word) * last) + 1, stride, static_cast<int>(regions_.size())});
  targets_.bind(target);
}

/// Also makes the address the target's own.
Bus::Region* Bus::route(tlm_generic_payload& payload, bool fetches) {
  const std::uint64_t address = payload.get_address();
  Region* found = nullptr;
  for (Region& region : regions_) {
    if (address < region.first || address > region.last) continue;
    const bool hit = region.stride == 0
                         ? found == nullptr
                         : !fetches && (address - region.first) / sizeof(Word) % region.stride == 0;
    if (hit) found = &region;
  }
  if (found == nullptr) {
    payload.set_response_status(tlm::TLM_ADDRESS_ERROR_RESPONSE);
  } else {
    payload.set_address(address - found->first);
  }
  return found;
}

template <bool fetches>
tlm::tlm_sync_enum Bus::request(int initiator, tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                sc_time& delay) {
  // The target has had its END_RESP from the bus already.
  Region* const region = phase == tlm::BEGIN_REQ ? route(payload, fetches) : nullptr;
  if (region == nullptr) return tlm::TLM_COMPLETED;
  if (region->queue.empty() && send(*region, payload, delay)) return tlm::TLM_COMPLETED;
  region->queue.push_back(
      {(fetches ? fetch : data)[initiator], &payload, sc_core::sc_time_stamp() + delay});
  return tlm::TLM_ACCEPTED;
}

/// True if the target has answered at once.
bool Bus::send(Region& region, tlm_generic_payload& payload, sc_time& delay) {
  tlm::tlm_phase phase = tlm::BEGIN_REQ;
  if (targets_[region.target]->nb_transport_fw(payload, phase, delay) == tlm::TLM_COMPLETED)
    return true;
  region.busy = phase != tlm::BEGIN_RESP;
  if (region.busy) return false;
  phase = tlm::END_RESP;
  sc_time at_once = delay;
  targets_[region.target]->nb_transport_fw(payload, phase, at_once);
  return true;
}

tlm::tlm_sync_enum Bus::respond(int target, tlm_generic_payload& /*payload*/, tlm::tlm_phase& phase,
                                sc_time& delay) {
  if (phase != tlm::BEGIN_RESP) return tlm::TLM_ACCEPTED;
  Region& region = regions_[target];
  region.busy = false;
  answer(region, delay);
  if (region.queue.empty()) return tlm::TLM_COMPLETED;
  region.queue.front().time = std::max(region.queue.front().time, sc_core::sc_time_stamp() + delay);
  freed_.notify(sc_core::SC_ZERO_TIME);
  return tlm::TLM_COMPLETED;
}

void Bus::answer(Region& region, sc_time delay) {
  const Request done = region.queue.front();
  region.queue.pop_front();
  tlm::tlm_phase phase = tlm::BEGIN_RESP;
  done.initiator->nb_transport_bw(*done.payload, phase, delay);
}

void Bus::serve_waiting() {
  const sc_time& now = sc_core::sc_time_stamp();
  for (Region& region : regions_) {
    while (!region.busy && !region.queue.empty()) {
      sc_time delay = std::max(region.queue.front().time, now) - now;
      if (send(region, *region.queue.front().payload, delay)) answer(region, delay);
    }
  }
}

template <bool fetches>
void Bus::transport(int /*initiator*/, tlm_generic_payload& payload, sc_time& delay) {
  if (const Region* region = route(payload, fetches))
    targets_[region->target]->b_transport(payload, delay);
}

template <bool fetches>
unsigned Bus::debug(int /*initiator*/, tlm_generic_payload& payload) {
  const Region* const region = route(payload, fetches);
  return region == nullptr ? 0 : targets_[region->target]->transport_dbg(payload);
}

bool Bus::lend(int /*initiator*/, tlm_generic_payload& payload, tlm::tlm_dmi& dmi) {
  const Region* const region = route(payload, true);
  if (region == nullptr || !targets_[region->target]->get_direct_mem_ptr(payload, dmi))
    return false;
  dmi.set_start_address(region->first + dmi.get_start_address());
  dmi.set_end_address(region->first +
                      std::min<std::uint64_t>(dmi.get_end_address(), region->last - region->first));
  return true;
}

void Bus::invalidate(int target, sc_dt::uint64 /*first*/, sc_dt::uint64 /*last*/) {
  for (unsigned n = 0; n < fetch.size(); ++n)
    fetch[n]->invalidate_direct_mem_ptr(regions_[target].first, regions_[target].last);
}

}  // namespace lc3
