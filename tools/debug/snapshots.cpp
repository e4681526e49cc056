#include "tools/debug/snapshots.hpp"

#include <algorithm>
#include <cmath>

namespace lc3 {
namespace {

/// Its ways, and the classifier's record of every line of memory.
std::size_t cache_bytes(const std::optional<CacheShape>& shape) {
  constexpr std::size_t bytes_a_line = 12;
  return shape ? ((shape->words * sizeof(Cache::Way)) + (memory_words * bytes_a_line)) / shape->line
               : 0;
}

}  // namespace

Snapshots::Snapshots(const Timing& timing)
    : table_bytes_(cache_bytes(timing.icache) + cache_bytes(timing.dcache) +
                   (sizeof(std::uint32_t) *
                    (timing.predictor_entries + (2 * timing.btb_entries) + timing.ras_entries))) {}

void Snapshots::add(const Snapshot& snapshot) {
  const std::uint64_t now = snapshot.cycle();
  const auto [added, fresh] = kept_.try_emplace(now, snapshot);
  if (fresh) bytes_ += bytes_of(added->second);
  while (bytes_ > max_bytes && kept_.size() > 3) {
    // The gap that its loss would leave should be in proportion to its distance.
    auto least_missed = std::next(kept_.begin());
    double least = HUGE_VAL;
    for (auto each = least_missed; std::next(each) != kept_.end(); ++each) {
      const std::uint64_t gap = std::next(each)->first - std::prev(each)->first;
      const std::uint64_t distance = std::max(each->first, now) - std::min(each->first, now);
      const double loss = static_cast<double>(gap) / static_cast<double>(distance + 1);
      if (loss < least) least_missed = each;
      least = std::min(least, loss);
    }
    erase(least_missed);
  }
}

void Snapshots::forget_after(std::uint64_t cycle) {
  while (kept_.size() > 1 && kept_.rbegin()->first > cycle) erase(std::prev(kept_.end()));
}

const Snapshot& Snapshots::before_event(std::uint64_t events) const {
  auto each = std::prev(kept_.end());
  while (each != kept_.begin() && each->second.events() >= events) --each;
  return each->second;
}

std::size_t Snapshots::bytes_of(const Snapshot& snapshot) const {
  return sizeof snapshot + table_bytes_ + snapshot.history.stack.heap_bytes();
}

void Snapshots::erase(std::map<std::uint64_t, Snapshot>::iterator snapshot) {
  bytes_ -= bytes_of(snapshot->second);
  kept_.erase(snapshot);
}

}  // namespace lc3
