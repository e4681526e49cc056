// What generated code calls C++ for: the costs that cannot be known when it is translated.
#pragma once

#include <cstdint>
#include <utility>
#include <vector>

#include "model/engine/batch.hpp"
#include "model/fast/frame.hpp"
#include "model/timing/timed_state.hpp"

namespace lc3 {

/// One fetch on a wrong path.
struct WrongFetch {
  Slots slots;
  std::uint32_t cycle = 0;
  bool decoded = false;  ///< If so, what follows depends on its word and on the guess behind that.
  Word word = 0;
  Word predicted_pc = 0;
};

/// A control instruction in a translation.
struct ControlSite {
  Slots slots;  ///< Before the step that fetches it.
  Jump jump;    ///< With the next PC that it is known to have there.
  std::uint8_t event = 0;
  std::uint32_t cycle = 0;             ///< Of that step, from the start of the translation.
  std::vector<WrongFetch> wrong_path;  ///< The last, which is likely to be the next too.
};

/// The constant of Assist::data and data_line.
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

  /// Tells the caches of the hits that were only noted.
  void replay_hits() {
    replay(icache_);
    replay(dcache_);
  }

  std::vector<ControlSite> sites;
  std::vector<Surcharge> surcharges;

 private:
  struct NotedLines {
    LineNotes* notes = nullptr;
    unsigned line_bits = 0;
    std::vector<Word> lines;

    void add(Word line) {
      if (notes->hits[line] != 0) return;
      notes->hits[line] = LineNotes::reads_hit;
      lines.push_back(line);
    }
  };

  void replay(NotedLines& noted);
  void data_line(Word line, DataSite site);
  void fetch(Word address, std::uint8_t event);
  void data(Word address, DataSite site);
  bool mispredicts(ControlSite& site);
  bool still_holds(const WrongFetch& fetch);
  void plan_wrong_path(ControlSite& site, Word predicted_pc);
  void run_wrong_path(const ControlSite& site);
  std::uint32_t touch(Word address, CacheUse& use);
  Surcharge& surcharge(std::uint8_t event, bool fetch, std::uint32_t wait);

  JitFrame* frame_;
  const Stepping* stepping_;
  TimedState* state_;
  const Memory* memory_;
  NotedLines icache_, dcache_;
};

}  // namespace lc3
