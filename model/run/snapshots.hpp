// Copies of the machine, from which any cycle can be reached by running again.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <map>

#include "model/devices/board.hpp"
#include "model/devices/tape.hpp"
#include "model/timing/timed_state.hpp"

namespace lc3 {

/// `Past` is what its user keeps of the events so far.
template <class Past>
struct SnapshotOf {
  TimedState state;
  Board board;
  Past past;
  Tape::Position tape;

  std::uint64_t cycle() const { return state.now.cycle; }
};

/// What the caches and the predictor hold beyond their own size.
std::size_t table_bytes(const Timing& timing);

template <class Past>
class SnapshotsOf {
 public:
  using Snapshot = SnapshotOf<Past>;

  SnapshotsOf(const Timing& timing, std::size_t max_bytes)
      : table_bytes_(table_bytes(timing)), max_bytes_(max_bytes) {}

  /// When memory is used up, those far from the new one are thinned out. The first and the last
  /// stay.
  void add(const Snapshot& snapshot) {
    const auto [added, fresh] = kept_.try_emplace(snapshot.cycle(), snapshot);
    if (fresh) bytes_ += bytes_of(added->second);
    while (bytes_ > max_bytes_ && kept_.size() > 3) erase(least_missed(snapshot.cycle()));
  }
  void forget_after(std::uint64_t cycle) {
    while (kept_.size() > 1 && kept_.rbegin()->first > cycle) erase(std::prev(kept_.end()));
  }

  const Snapshot& at_or_before(std::uint64_t cycle) const {
    return std::prev(kept_.upper_bound(cycle))->second;
  }
  /// The last for which `holds` is true, or else the first.
  const Snapshot& last_that(auto holds) const {
    auto each = std::prev(kept_.end());
    while (each != kept_.begin() && !holds(each->second)) --each;
    return each->second;
  }

 private:
  using Entry = std::map<std::uint64_t, Snapshot>::iterator;

  /// The gap that its loss would leave should be in proportion to its distance.
  Entry least_missed(std::uint64_t now) {
    auto found = std::next(kept_.begin());
    double least = HUGE_VAL;
    for (auto each = found; std::next(each) != kept_.end(); ++each) {
      const std::uint64_t gap = std::next(each)->first - std::prev(each)->first;
      const std::uint64_t distance = std::max(each->first, now) - std::min(each->first, now);
      const double loss = static_cast<double>(gap) / static_cast<double>(distance + 1);
      if (loss < least) found = each;
      least = std::min(least, loss);
    }
    return found;
  }
  std::size_t bytes_of(const Snapshot& snapshot) const {
    return sizeof snapshot + table_bytes_ + snapshot.past.heap_bytes();
  }
  void erase(Entry snapshot) {
    bytes_ -= bytes_of(snapshot->second);
    kept_.erase(snapshot);
  }

  std::map<std::uint64_t, Snapshot> kept_;
  std::size_t table_bytes_;
  std::size_t max_bytes_;
  std::size_t bytes_ = 0;
};

}  // namespace lc3
