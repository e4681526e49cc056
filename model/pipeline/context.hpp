// What belongs to one run rather than to the wiring, which SystemC elaborates only once.
#pragma once

#include <cstdint>
#include <exception>
#include <vector>

#include "model/devices/board.hpp"
#include "model/engine/engine.hpp"
#include "model/pipeline/step_view.hpp"
#include "model/timing/ledger.hpp"
#include "model/timing/memory_timing.hpp"
#include "model/timing/predictor.hpp"
#include "model/timing/storm.hpp"

namespace lc3 {

/// A planted bug, to show that the checks can fail.
enum class Defect : std::uint8_t {
  none,
  older_forward_wins,
  stale_words_execute,
  load_before_discard,  ///< A load reads its device even when an interrupt then discards it.
};

struct Context {
  Context(Rules machine, const Timing& settings, const CpuState& start, Board& devices)
      : rules(machine),
        timing(settings),
        board(&devices),
        predictor(settings),
        memory_timing(settings),
        storm(settings),
        latches{.fetch = {start.pc}, .registers = {start, start}} {}

  Rules rules;
  Timing timing;
  Defect defect = Defect::none;
  Board* board;
  Predictor predictor;
  MemoryTiming memory_timing;
  Storm storm;
  Ledger ledger;
  Latches latches;  ///< Between runs. During one, the signals hold them.

  Moment now{.cycle = 1};  ///< The first cycle of the present step.
  std::uint64_t last_event_cycle = 0;

  Limits limits;
  Observer* observer = nullptr;
  std::vector<StepObserver*> step_observers;
  StepView view;                      ///< Filled in by the stages, but only for step observers.
  std::exception_ptr observer_error;  ///< Kept from the kernel, which could not go on after it.
  Stop stop = Stop::none;
  Fault fault;

  bool watched() const { return !step_observers.empty(); }

  /// Why the next step may not begin, if that is so.
  Stop barrier() const {
    if (const Stop reason = board->stop(); reason != Stop::none) return reason;
    const bool reached = now.cycle >= limits.cycles || now.instructions >= limits.instructions;
    return reached ? Stop::limit : Stop::none;
  }
};

/// Modules hold the model's one pointer by reference, so each sees the run that is loaded.
using ContextRef = Context* const&;

}  // namespace lc3
