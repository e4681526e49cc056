#pragma once

#include <cstdint>

namespace lc3 {

/// SplitMix64. The standard distributions differ between libraries; a seed must mean one thing.
class Random {
 public:
  /// Different `stream`s of one seed are unrelated.
  explicit Random(std::uint64_t seed, std::uint32_t stream = 0)
      : state_(seed ^ (std::uint64_t{stream} << 40)) {}

  std::uint64_t next() {
    std::uint64_t z = state_ += 0x9E3779B97F4A7C15;
    z = (z ^ (z >> 30)) * 0xBF58476D1CE4E5B9;
    z = (z ^ (z >> 27)) * 0x94D049BB133111EB;
    return z ^ (z >> 31);
  }

  std::uint32_t below(std::uint64_t bound) { return static_cast<std::uint32_t>(next() % bound); }

 private:
  std::uint64_t state_;
};

}  // namespace lc3
