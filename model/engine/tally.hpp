#pragma once

#include "model/isa/retirement.hpp"

namespace lc3 {

/// Takes every event of a run with its final charge, so that the costs sum to the run's cycles.
/// An event therefore arrives one late: only the end of a run shows which was the last.
class Tally {
 public:
  virtual ~Tally() = default;
  virtual void count(const Retirement& event) = 0;
};

}  // namespace lc3
