#pragma once

#include "model/engine/batch.hpp"

namespace lc3 {

/// Takes every event of a run with its final charge, so that the costs sum to the run's cycles.
/// An event therefore arrives one late: only the end of a run shows which was the last.
/// So too, a batch is always followed by another instruction.
class Tally : public BatchTaker {
 public:
  virtual void count(const Retirement& event) = 0;
};

}  // namespace lc3
