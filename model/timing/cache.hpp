// A cache's tags. It decides what an access costs; the words themselves stay in memory.
#pragma once

#include <cstdint>
#include <vector>

#include "model/isa/retirement.hpp"
#include "model/support/random.hpp"
#include "model/timing/miss_classifier.hpp"
#include "model/timing/timing.hpp"

namespace lc3 {

class Cache {
 public:
  Cache(CacheShape shape, Replacement replacement, WritePolicy write_policy, Random random);

  /// Counts the access in `use`, and returns its trips to memory. A write-back cache allocates on
  /// a write miss; a write-through cache does not.
  unsigned access(Word address, bool write, CacheUse& use);

  bool holds(Word address) const;

  struct Way {
    bool valid = false;
    bool dirty = false;
    Word line = 0;            ///< An address divided by the line size.
    std::uint64_t stamp = 0;  ///< When it was filled, or under LRU last used.
  };
  /// Set by set.
  const std::vector<Way>& ways() const { return ways_; }

 private:
  Way& victim(Way* set);

  unsigned line_bits_;
  unsigned set_mask_;
  unsigned associativity_;
  Replacement replacement_;
  WritePolicy write_policy_;
  Random random_;
  std::vector<Way> ways_;
  MissClassifier classifier_;
  std::uint64_t clock_ = 0;
};

}  // namespace lc3
