// The SystemC pipeline as an engine. All engines of a process take turns on one elaborated
// model, so they must not run on two threads, nor from inside one another's observers.
#pragma once

#include "model/engine/engine.hpp"
#include "model/pipeline/context.hpp"
#include "model/timing/timed_state.hpp"

namespace lc3 {

/// A copy is a snapshot, to be resumed with a snapshot of the board.
class PipelineEngine final : public Engine {
 public:
  PipelineEngine(Rules rules, const Timing& timing, const CpuState& start, Board& board)
      : context_(rules, timing, start, board) {}

  Stop run(Limits limits, Observer* observer) override;
  CpuState state() const override { return context_.latches.registers.after; }
  Moment progress() const override {
    return {context_.last_event_cycle, context_.now.instructions};
  }
  Fault fault() const override { return context_.fault; }
  Charge closing_charge() const override { return context_.ledger.closing_charge(); }

  /// Goes on from where another engine stopped, or from a state that a debugger has changed.
  void take_over(TimedState state);
  TimedState hand_over() const;

  const Latches& latches() const { return context_.latches; }

  /// Whether it has step observers, and none of them needs more.
  bool watched_enough() const;
  void watch(StepObserver& observer) { context_.step_observers.push_back(&observer); }
  void plant(Defect defect) { context_.defect = defect; }

 private:
  Context context_;
};

}  // namespace lc3
