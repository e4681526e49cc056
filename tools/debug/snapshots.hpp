// Copies of the machine, from which any cycle can be reached by running again.
#pragma once

#include <cstddef>
#include <cstdint>
#include <map>

#include "model/devices/board.hpp"
#include "model/devices/tape.hpp"
#include "model/timing/timed_state.hpp"
#include "tools/debug/history.hpp"

namespace lc3 {

struct Snapshot {
  TimedState state;
  Board board;
  History history;
  Tape::Position tape;

  std::uint64_t cycle() const { return state.now.cycle; }
  std::uint64_t events() const { return state.now.instructions + history.entries; }
};

class Snapshots {
 public:
  /// The interpreter runs so many cycles in well under 100 ms.
  static constexpr std::uint64_t spacing = 200'000;
  static constexpr std::size_t max_bytes = std::size_t{100} << 20;

  explicit Snapshots(const Timing& timing);

  /// When memory is used up, those far from the new one are thinned out. The first always stays.
  void add(const Snapshot& snapshot);
  void forget_after(std::uint64_t cycle);

  const Snapshot& at_or_before(std::uint64_t cycle) const {
    return std::prev(kept_.upper_bound(cycle))->second;
  }
  /// The last with fewer events, or else the first.
  const Snapshot& before_event(std::uint64_t events) const;

 private:
  std::size_t bytes_of(const Snapshot& snapshot) const;
  void erase(std::map<std::uint64_t, Snapshot>::iterator snapshot);

  std::map<std::uint64_t, Snapshot> kept_;
  std::size_t table_bytes_;
  std::size_t bytes_ = 0;
};

}  // namespace lc3
