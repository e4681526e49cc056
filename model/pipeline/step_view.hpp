// What the pipeline held and did in one step, for the tools that show it.
#pragma once

#include <cstdint>

#include "model/pipeline/latches.hpp"
#include "model/timing/memory_timing.hpp"
#include "model/timing/predictor.hpp"

namespace lc3 {

struct StepView {
  std::uint64_t cycle = 0;  ///< The step's first. It lasts `report.cost.cycles()`.
  Latches latches;          ///< As the step began: ID holds `if_id`, and WB `mem_wb`.
  Slot fetched;     ///< In IF. While ID stalls it stays there, and its word is not yet read.
  IdEx decoded;     ///< What ID made, with its operands.
  ExMem executed;   ///< What EX made.
  MemWb committed;  ///< What MEM made: the event, if its slot is valid.
  Hazards hazards;
  Commit commit;
  Word redirect_target = 0;  ///< With `report.redirect`.
  StepReport report;
  const Predictor* predictor = nullptr;  ///< After the step.
  const MemoryTiming* memory = nullptr;
};

class StepObserver {
 public:
  virtual ~StepObserver() = default;
  /// Called as a step ends, before the event that it committed is reported. Must not throw.
  virtual void step(const StepView& view) = 0;
  /// True once it needs no more steps.
  virtual bool satisfied() const { return false; }
};

}  // namespace lc3
