#include "model/timing/cache.hpp"

#include <algorithm>
#include <bit>

#include "model/isa/memory_map.hpp"

namespace lc3 {

Cache::Cache(CacheShape shape, Replacement replacement, WritePolicy write_policy, Random random)
    : line_bits_(std::countr_zero(shape.line)),
      set_mask_((shape.words / shape.line / shape.ways) - 1),
      associativity_(shape.ways),
      replacement_(replacement),
      write_policy_(write_policy),
      random_(random),
      ways_(shape.words / shape.line),
      classifier_(memory_words / shape.line, shape.words / shape.line) {}

unsigned Cache::access(Word address, bool write, CacheUse& use) {
  const Word line = address >> line_bits_;
  const bool through = write && write_policy_ == WritePolicy::through;
  const MissKind kind = classifier_.touch(line, !through);
  unsigned writes = through ? 1 : 0;
  unsigned fills = 0;

  Way* const set = &ways_[std::size_t{line & set_mask_} * associativity_];
  Way* const end = set + associativity_;
  Way* const hit = std::find_if(set, end, [&](Way& way) { return way.line == line && way.valid; });
  if (hit != end) {
    ++use.hits;
    if (replacement_ == Replacement::lru) hit->stamp = ++clock_;
    hit->dirty = hit->dirty || (write && !through);
  } else {
    switch (kind) {
      case MissKind::compulsory: ++use.compulsory; break;
      case MissKind::capacity: ++use.capacity; break;
      case MissKind::conflict: ++use.conflict; break;
    }
    if (!through) {
      Way& way = victim(set);
      if (way.dirty) ++writes;
      way = {.valid = true, .dirty = write, .line = line, .stamp = ++clock_};
      ++fills;
    }
  }
  use.memory_writes += writes;
  return fills + writes;
}

bool Cache::holds(Word address) const {
  const Word line = address >> line_bits_;
  const Way* const set = &ways_[std::size_t{line & set_mask_} * associativity_];
  return std::any_of(set, set + associativity_,
                     [&](const Way& way) { return way.line == line && way.valid; });
}

/// An empty way has the lowest stamp, so every policy fills those first.
Cache::Way& Cache::victim(Way* set) {
  Way& oldest = *std::ranges::min_element(set, set + associativity_, {}, &Way::stamp);
  if (replacement_ == Replacement::random && oldest.valid)
    return set[random_.below(associativity_)];
  return oldest;
}

}  // namespace lc3
