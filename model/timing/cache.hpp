// A cache's tags. It decides what an access costs; the words themselves stay in memory.
#pragma once

#include <algorithm>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "model/isa/retirement.hpp"
#include "model/support/random.hpp"
#include "model/timing/miss_classifier.hpp"
#include "model/timing/timing.hpp"

namespace lc3 {

struct CacheLine {
  bool valid = false;
  bool dirty = false;
  Word address = 0;  ///< Of its first word.
};

/// What a cache did with one access.
struct CacheLookup {
  CacheUse use;
  Word set = 0;
  Word tag = 0;
  std::optional<Word> way;  ///< None if a write went past the cache.
  CacheLine before;         ///< In that way: on a miss, the victim.
  CacheLine after;
};

class Cache {
 public:
  Cache(CacheShape shape, Replacement replacement, WritePolicy write_policy, Random random);

  /// Counts the access in `use`, and returns its trips to memory. A write-back cache allocates on
  /// a write miss; a write-through cache does not.
  unsigned access(Word address, bool write, CacheUse& use);

  /// The same, with all that it did.
  unsigned access(Word address, bool write, CacheLookup& lookup);

  bool holds(Word address) const { return find(address >> line_bits_) != nullptr; }
  /// Set by set.
  std::vector<CacheLine> lines() const;

  struct Way {
    bool valid = false;
    bool dirty = false;
    Word line = 0;            ///< An address divided by the line size.
    std::uint64_t stamp = 0;  ///< When it was filled, or under LRU last used.
  };

 private:
  std::size_t first_way(Word line) const { return std::size_t{line & set_mask_} * associativity_; }
  const Way* find(Word line) const {
    for (const Way& way : std::span(&ways_[first_way(line)], associativity_)) {
      if (way.line == line && way.valid) return &way;
    }
    return nullptr;
  }
  CacheLine line_in(const Way& way) const {
    return {way.valid, way.dirty, static_cast<Word>(way.line << line_bits_)};
  }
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
  CacheLine evicted_;       ///< By the last miss.
  std::size_t newest_ = 0;  ///< The way of the last access,
  bool is_newest_ = false;  ///< unless that was written through.
};

inline unsigned Cache::access(Word address, bool write, CacheUse& use) {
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

/// An empty way has the lowest stamp, so every policy fills those first.
inline Cache::Way& Cache::victim(Way* set) {
  Way& oldest = *std::ranges::min_element(set, set + associativity_, {}, &Way::stamp);
  if (replacement_ == Replacement::random && oldest.valid)
    return set[random_.below(associativity_)];
  return oldest;
}

}  // namespace lc3
