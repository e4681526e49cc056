// A cache as a textbook draws it: lists of lines, searched from end to end.
#pragma once

#include <algorithm>
#include <map>
#include <set>
#include <vector>

#include "model/isa/memory_map.hpp"
#include "model/isa/retirement.hpp"
#include "model/timing/timing.hpp"

namespace lc3 {

/// Knows LRU and FIFO replacement.
class NaiveCache {
 public:
  NaiveCache(CacheShape shape, const Timing& timing) : shape_(shape), timing_(timing) {}

  /// Counts the access in `use`, and returns its trips to memory.
  unsigned access(Word address, bool write, CacheUse& use) {
    if (address >= device_page) return 0;
    const unsigned line = address / shape_.line;
    const unsigned lines = shape_.words / shape_.line;
    const bool allocate = !write || timing_.write_policy == WritePolicy::back;
    const bool seen = accessed_.contains(line);
    accessed_.insert(line);

    const bool associative_hit = std::erase(associative_, line) != 0;
    if (associative_hit || allocate) associative_.push_back(line);
    if (associative_.size() > lines) associative_.erase(associative_.begin());

    std::vector<unsigned>& set = sets_[line % (lines / shape_.ways)];
    const bool hit = std::ranges::count(set, line) != 0;
    if (hit) {
      ++use.hits;
    } else if (!seen) {
      ++use.compulsory;
    } else {
      ++(associative_hit ? use.conflict : use.capacity);
    }

    const bool fill = !hit && allocate;
    if (fill || (hit && timing_.replacement == Replacement::lru)) {
      std::erase(set, line);
      set.push_back(line);
    }
    unsigned writes = allocate ? 0 : 1;
    if (set.size() > shape_.ways) {
      writes += dirty_.erase(set.front());
      set.erase(set.begin());
    }
    if (write && allocate) dirty_.insert(line);
    use.memory_writes += writes;
    return writes + (fill ? 1 : 0);
  }

 private:
  CacheShape shape_;
  Timing timing_;
  std::map<unsigned, std::vector<unsigned>> sets_;  ///< Each with its next victim first.
  std::vector<unsigned> associative_;
  std::set<unsigned> accessed_;
  std::set<unsigned> dirty_;
};

}  // namespace lc3
