// What generated code calls C++ for: the costs that cannot be known when it is translated.
#pragma once

#include <cstdint>
#include <vector>

#include "model/engine/batch.hpp"
#include "model/fast/frame.hpp"
#include "model/timing/timed_state.hpp"

namespace lc3 {

/// A control instruction in a translation.
struct ControlSite {
  Slots slots;  ///< Before the step that fetches it.
  Jump jump;    ///< With the next PC that it is known to have there.
  std::uint8_t event = 0;
  std::uint32_t cycle = 0;  ///< Of that step, from the start of the translation.
};

/// The constant of Assist::data.
struct DataSite {
  Word pointer = 0;
  std::uint8_t event = 0;
  std::uint8_t kind = 0;

  static constexpr std::uint8_t writes = 1;
  static constexpr std::uint8_t indirect = 2;
};

class Assists {
 public:
  Assists(JitFrame& frame, const Stepping& stepping, TimedState& state, const Memory& memory);

  /// Tells the instruction cache of the hits that were only noted, in the order of their times.
  void replay_hits();

  std::vector<ControlSite> sites;
  std::vector<Surcharge> surcharges;

 private:
  void fetch(Word address, std::uint8_t event);
  void data(Word address, DataSite site);
  bool mispredicts(const ControlSite& site);
  void run_wrong_path(const ControlSite& site, const Slot& branch);
  std::uint32_t touch(Word address, CacheUse& use);
  void charge(Surcharge surcharge);

  JitFrame* frame_;
  const Stepping* stepping_;
  TimedState* state_;
  const Memory* memory_;
  unsigned line_bits_;
  std::vector<Word> hitting_lines_;
};

}  // namespace lc3
