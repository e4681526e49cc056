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

}  // namespace lc3
