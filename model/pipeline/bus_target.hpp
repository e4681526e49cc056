// What the modules on the TLM-2.0 bus have in common. The bus is addressed in 16-bit words.
#pragma once

#include <tlm_utils/simple_target_socket.h>

#include <cstring>

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

/// One cycle is one unit of the kernel's time resolution, so that times are cycle counts.
inline sc_core::sc_time cycles(std::uint64_t count) { return sc_core::sc_time::from_value(count); }

class BusTarget : public sc_module {
 public:
  tlm_utils::simple_target_socket<BusTarget, 16> socket{"socket"};

  BusTarget(const sc_module_name& name, ContextRef context) : sc_module(name), context_(context) {
    socket.register_b_transport(this, &BusTarget::b_transport);
  }

 protected:
  Board& board() const { return *context_->board; }

 private:
  virtual Word read(Word address, Moment now) = 0;
  virtual void write(Word address, Word value, Moment now) = 0;

  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    const auto address = static_cast<Word>(payload.get_address());
    const Moment now{context_->now.cycle + delay.value(), context_->now.instructions};
    Word word = 0;
    if (payload.is_read()) {
      word = read(address, now);
      std::memcpy(payload.get_data_ptr(), &word, sizeof word);
    } else if (payload.is_write()) {
      std::memcpy(&word, payload.get_data_ptr(), sizeof word);
      write(address, word, now);
    }
    delay += cycles(context_->memory_timing.access(address, !payload.is_read()));
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }

  ContextRef context_;
};

}  // namespace lc3
