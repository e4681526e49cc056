#pragma once

#include <cstdint>

#include "model/isa/retirement.hpp"

namespace lc3 {

/// What the accesses of one port cost beyond their stage's one cycle.
struct PortCost {
  std::uint32_t wait = 0;
  CacheUse cache;

  PortCost& operator+=(const PortCost& other) {
    wait += other.wait;
    cache += other.cache;
    return *this;
  }
  bool operator==(const PortCost&) const = default;
};

/// A step is one advance of the latches: one cycle, and those for which memory froze them.
struct StepCost {
  PortCost fetch;
  PortCost data;

  std::uint32_t cycles() const { return 1 + fetch.wait + data.wait; }
};

}  // namespace lc3
