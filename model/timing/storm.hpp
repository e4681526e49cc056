// When the pseudo-interrupts of --interrupt-storm strike.
#pragma once

#include <cstdint>
#include <limits>

#include "model/devices/io.hpp"
#include "model/support/random.hpp"
#include "model/timing/timing.hpp"

namespace lc3 {

class Storm {
 public:
  explicit Storm(const Timing& timing) : mean_(timing.interrupt_storm), random_(timing.seed, 1) {
    if (mean_ != 0) due_ = gap();
  }

  /// An instruction retires between any two strikes, so the program always advances.
  bool due(Moment now) const { return now.cycle >= due_ && now.instructions != struck_at_; }

  /// None is due before this cycle.
  std::uint64_t quiet_until() const { return due_; }

  void strike(Moment now) {
    due_ = now.cycle + gap();
    struck_at_ = now.instructions;
  }

 private:
  static constexpr std::uint64_t never = std::numeric_limits<std::uint64_t>::max();

  std::uint64_t gap() { return 1 + std::uint64_t{random_.below((2 * mean_) - 1)}; }

  std::uint64_t mean_;
  Random random_;
  std::uint64_t due_ = never;
  std::uint64_t struck_at_ = never;
};

}  // namespace lc3
