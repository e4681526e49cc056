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
  // The line of the last access is the newest in every list already.
  if (Way& last = ways_[newest_]; !through && is_newest_ && last.line == line) {
    ++use.hits;
    last.dirty = last.dirty || write;
    return 0;
  }
  is_newest_ = !through;
  const MissKind kind = classifier_.touch(line, !through);
  unsigned writes = through ? 1 : 0;
  unsigned fills = 0;

  Way* const set = &ways_[first_way(line)];
  if (const Way* found = find(line)) {
    newest_ = found - ways_.data();
    Way* const hit = &ways_[newest_];
    ++use.hits;
    if (replacement_ == Replacement::lru) hit->stamp = ++clock_;
    hit->dirty = hit->dirty || (write && !through);
  } else {
    ++(kind == MissKind::compulsory ? use.compulsory
       : kind == MissKind::capacity ? use.capacity
                                    : use.conflict);
    if (!through) {
      Way& way = victim(set);
      if (way.dirty) ++writes;
      evicted_ = line_in(way);
      newest_ = &way - ways_.data();
      way = {.valid = true, .dirty = write, .line = line, .stamp = ++clock_};
      ++fills;
    }
  }
  use.memory_writes += writes;
  return fills + writes;
}

unsigned Cache::access(Word address, bool write, CacheLookup& lookup) {
  const Word line = address >> line_bits_;
  lookup = {.set = static_cast<Word>(line & set_mask_),
            .tag = static_cast<Word>(line >> std::popcount(set_mask_))};
  const Way* way = find(line);
  if (way != nullptr) lookup.before = line_in(*way);
  const unsigned trips = access(address, write, lookup.use);
  if (way == nullptr) {
    way = find(line);
    if (way == nullptr) return trips;
    lookup.before = evicted_;
  }
  lookup.way = way - &ways_[first_way(line)];
  lookup.after = line_in(*way);
  return trips;
}

std::vector<CacheLine> Cache::lines() const {
  std::vector<CacheLine> all(ways_.size());
  std::ranges::transform(ways_, all.begin(), [this](const Way& way) { return line_in(way); });
  return all;
}

/// An empty way has the lowest stamp, so every policy fills those first.
Cache::Way& Cache::victim(Way* set) {
  Way& oldest = *std::ranges::min_element(set, set + associativity_, {}, &Way::stamp);
  if (replacement_ == Replacement::random && oldest.valid)
    return set[random_.below(associativity_)];
  return oldest;
}

}  // namespace lc3
