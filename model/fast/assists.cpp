#include "model/fast/assists.hpp"

#include <bit>
#include <utility>

namespace lc3 {

Assists::Assists(JitFrame& frame, const Stepping& stepping, TimedState& state, const Memory& memory)
    : frame_(&frame),
      stepping_(&stepping),
      state_(&state),
      memory_(&memory),
      line_bits_(std::countr_zero(stepping.timing.icache.value_or(CacheShape{.line = 1}).line)) {
  using Value = std::uint64_t;
  frame.assists = this;
  frame.functions = {[](JitFrame* from, Value address, Value event) -> Value {
                       from->assists->fetch(address, event);
                       return 0;
                     },
                     [](JitFrame* from, Value address, Value site) {
                       from->assists->data(
                           address, std::bit_cast<DataSite>(static_cast<std::uint32_t>(site)));
                       return address;
                     },
                     [](JitFrame* from, Value /*value*/, Value site) -> Value {
                       return from->assists->mispredicts(from->assists->sites[site]) ? 1 : 0;
                     },
                     [](JitFrame* from, Value /*value*/, Value site) -> Value {
                       from->assists->state_->predictor.train(from->assists->sites[site].jump);
                       return 0;
                     }};
}

// Only the last use of each line decides the order of an LRU list.
void Assists::replay_hits() {
  std::ranges::sort(hitting_lines_, {}, [this](Word line) { return frame_->line_used_at[line]; });
  for (const Word line : hitting_lines_) {
    CacheUse counted_already;
    state_->memory.fetch_cycles(line << line_bits_, counted_already);
    frame_->line_hits[line] = 0;
  }
  hitting_lines_.clear();
}

/// The cycles of a fetch. The caller notes the time of its line's use.
std::uint32_t Assists::touch(Word address, CacheUse& use) {
  const auto& cache = state_->memory.icache();
  if (!cache || address >= device_page) return state_->memory.fetch_cycles(address, use);
  const Word line = address >> line_bits_;
  std::uint32_t cycles = 1;
  if (frame_->line_hits[line] != 0 || cache->holds(address)) {
    ++use.hits;
  } else {
    replay_hits();
    cycles = state_->memory.fetch_cycles(address, use);
  }
  if (std::exchange(frame_->line_hits[line], 1) == 0) hitting_lines_.push_back(line);
  return cycles;
}

void Assists::fetch(Word address, std::uint8_t event) {
  Surcharge extra{
      .event = event, .fetch = true, .assumed_hits = stepping_->timing.icache.has_value()};
  extra.wait = touch(address, extra.use) - stepping_->least_fetch_cycles();
  if (extra.wait > 0) charge(extra);
}

void Assists::data(Word address, DataSite site) {
  CacheUse use;
  std::uint8_t count = 1;
  std::uint32_t cycles = 0;
  if ((site.kind & DataSite::indirect) != 0) {
    cycles = state_->memory.data_cycles(site.pointer, false, use);
    ++count;
  }
  cycles += state_->memory.data_cycles(address, (site.kind & DataSite::writes) != 0, use);
  const std::uint32_t wait = cycles - (count * stepping_->least_data_cycles());
  if (wait == 0) return;
  charge({.event = site.event,
          .assumed_hits = stepping_->timing.dcache ? count : std::uint8_t{0},
          .use = use,
          .wait = wait});
}

bool Assists::mispredicts(const ControlSite& site) {
  Predictor& predictor = state_->predictor;
  const Jump& jump = site.jump;
  const Word followed =
      predictor.guesses() ? predictor.predict(jump.pc, jump.instruction, {}) : jump.pc + 1;
  const bool wrong = followed != jump.next_pc;
  if (wrong && !state_->memory.prompt_fetch()) {
    Slot branch = stepping_->unpredicted(site.slots, jump.instruction.word);
    branch.followed = followed;
    run_wrong_path(site, branch);
  }
  if (predictor.guesses()) predictor.train(jump);
  return wrong;
}

/// The translation has counted these steps, but none of their fetches.
void Assists::run_wrong_path(const ControlSite& site, const Slot& branch) {
  Surcharge extra{.event = site.event, .fetch = true};
  Slots slots = site.slots;
  Stepping::shift(slots, {}, branch, 0);
  for (std::int64_t cycle = site.cycle + 1;; ++cycle) {
    const StepReport step = stepping_->interlock(slots);
    const bool fetches = Stepping::fetches(slots, step);
    if (fetches) {
      const Word address = slots.fetch.pc;
      extra.wait +=
          touch(address, extra.use) - stepping_->overlap(Stepping::accesses_data(slots.mem));
      if (address < device_page)
        frame_->line_used_at[address >> line_bits_] = frame_->clock + (cycle << cycle_shift);
    }
    const Slot* resolving = stepping_->resolving(slots, step);
    if (resolving != nullptr && resolving->valid && !resolving->ahead) break;
    const Word word = word_to_fetch(slots, *memory_, frame_->overwrites.data());
    Stepping::shift(slots, step,
                    fetches ? stepping_->predicted(slots, word, state_->predictor) : Slot{}, 0);
  }
  charge(extra);
}

void Assists::charge(Surcharge surcharge) {
  surcharge.position = frame_->next_entry - frame_->log.data();
  surcharges.push_back(surcharge);
  frame_->clock += std::int64_t{surcharge.wait} << cycle_shift;
}

}  // namespace lc3
