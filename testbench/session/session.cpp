#include "testbench/session/session.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/fast/fast_engine.hpp"
#include "model/isa/describe.hpp"
#include "model/os/system.hpp"
#include "model/support/errors.hpp"

namespace lc3 {
namespace {

constexpr std::uint64_t slice_instructions = 1 << 16;
constexpr std::uint64_t slices_at_once = 16;
constexpr std::uint64_t watched_per_slice = 256;
constexpr std::uint64_t watched_at_start = 4 * slice_instructions;

}  // namespace

Session::Session(Program program, Config config, Console& console, const EngineFactory& factory)
    : program_(std::move(program)),
      config_(std::move(config)),
      board_(std::make_unique<Board>(console, config_.devices)) {
  validate(config_);
  // The program may come from another session, with that one's system.
  std::erase_if(program_.images, [](const Image& image) { return image.system; });
  if (!config_.edition) config_.edition = program_.edition().value_or(Edition::second);
  if (!config_.pc) config_.pc = program_.start();
  if (!config_.host_traps) {
    program_.images.insert(program_.images.begin(),
                           load_system(config_.os_file, *config_.edition, system_warnings_));
  }
  program_.copy_to(board_->memory);
  engine_ = factory(config_, rules(), initial_state(*config_.pc, *config_.edition), *board_);
  fast_ = dynamic_cast<FastEngine*>(engine_.get());
  pipeline_ = dynamic_cast<PipelineEngine*>(engine_.get());
}

void Session::on_warning(std::function<void(const std::string&)> listener) {
  warn_ = std::move(listener);
  for (const std::string& warning : std::exchange(system_warnings_, {})) warn_(warning);
}

void Session::check() {
  add(checker_.emplace(rules(), engine_->state(), *board_));
  if (is_pipelined(config_.engine) && config_.engine != EngineKind::pipeline && !resting_) {
    shadow_ = std::make_unique<Shadow>(rules(), config_.timing, engine_->state(), *board_);
    checker_->check_cycles(*shadow_);
  }
}

void Session::watch_steps(StepObserver& observer) {
  auto* pipeline = shadow_ ? &shadow_->pipeline() : pipeline_;
  if (pipeline == nullptr)
    throw UsageError(
        "only --engine pipeline, or rtl or fast with --check, can show its stages; for a late "
        "cycle, add --fast-forward");
  pipeline->watch(observer);
}

Outcome Session::run(const std::function<bool()>& interrupted) {
  Stop stop = Stop::none;
  while (stop == Stop::none) stop = interrupted && interrupted() ? Stop::interrupted : run_slice();

  if (last_) {
    static_cast<Charge&>(*last_) = engine_->closing_charge();
    for (Tally* each : tallies_) each->count(*last_);
  }
  settle();
  // To the engine, the end of an idle wait is a limit like any other.
  if (checker_) checker_->finish(ended_idle_ ? Stop::limit : stop, *engine_);
  const auto mismatch = checker_ ? checker_->mismatch() : std::nullopt;
  if (mismatch) stop = Stop::mismatch;
  const Moment end = engine_->progress();
  return {stop,
          end.cycle,
          end.instructions,
          engine_->state(),
          mismatch,
          explain(stop),
          nanoseconds(config_, end.cycle)};
}

/// Slices are counted in instructions, so a wait is found at the same point on every engine.
/// Stop::none means that there is more to run.
Stop Session::run_slice() {
  if (resting_ && engine_.get() == pipeline_ && milestones_.empty() &&
      pipeline_->watched_enough()) {
    fast_->take_over(pipeline_->hand_over(), this);
    std::swap(engine_, resting_);
  }
  const std::uint64_t start = engine_->progress().instructions;
  if (start > watched_at_start) link_watcher_.restart();
  watching_ = true;
  // It costs the fast engine more to stop than to be watched throughout, and nothing can wait for a
  // key's interrupt before that is enabled.
  const bool batched = engine_.get() == fast_ && takes_batches();
  if (batched && !board_->keyboard.interrupt_enabled()) {
    // Interpreted events may print, and so take long: Ctrl-C must not wait for many.
    events_until_pause_ = slice_instructions / 4;
    const Stop stop = run_until(start + (slices_at_once * slice_instructions));
    if (std::exchange(events_until_pause_, 0) > 0 || refused_ || fast_->at_pause()) return stop;
    const std::uint64_t done = engine_->progress().instructions - start;
    return run_until(start +
                     ((done + slice_instructions - 1) / slice_instructions * slice_instructions));
  }
  idle_watcher_.restart(engine_->state());
  seeking_idle_ = true;
  if (const Stop stop = run_until(start + watched_per_slice); stop != Stop::none) return stop;
  seeking_idle_ = false;
  if (idle_watcher_.idle() && only_a_key_can_interrupt()) {
    const Stop stop = board_->keyboard.await(board_->line);
    ended_idle_ = stop != Stop::none;
    if (ended_idle_) return stop;
  }
  watching_ = start < watched_at_start;
  return run_until(start + slice_instructions);
}

Stop Session::run_until(std::uint64_t instructions) {
  const Stop stop =
      run_engine({config_.limits.cycles, std::min(config_.limits.instructions, instructions)});
  if (stop == Stop::none) return Stop::interrupted;
  return stop == Stop::limit && engine_->progress().instructions == instructions ? Stop::none
                                                                                 : stop;
}

Stop Session::run_engine(Limits limits) {
  for (; !milestones_.empty(); milestones_.pop_front()) {
    const auto& [due, action] = milestones_.front();
    const Stop stop = engine_->run(
        {std::min(limits.cycles, due.cycles), std::min(limits.instructions, due.instructions)},
        this);
    const std::uint64_t retired = engine_->progress().instructions;
    const bool reached = retired >= due.instructions ||
                         (retired < limits.instructions && due.cycles < limits.cycles);
    if (stop != Stop::limit || !reached) return stop;
    action();
  }
  const bool observed = watching_ || !observers_.empty() || !tallies_.empty();
  return engine_->run(limits, observed ? this : nullptr);
}

bool Session::only_a_key_can_interrupt() const {
  return board_->keyboard.interrupt_enabled() &&
         priority_of(engine_->state().psr) < keyboard_interrupt.priority &&
         board_->timer.interrupts_from() == Timer::never;
}

std::string Session::explain(Stop stop) const {
  const Word pc = engine_->state().pc;
  switch (stop) {
    case Stop::none:
    case Stop::halt: break;
    case Stop::limit:
      return engine_->progress().instructions >= config_.limits.instructions
                 ? fmt::format("stopped at x{:04X}: the limit of {} instructions was reached", pc,
                               config_.limits.instructions)
                 : fmt::format("stopped at x{:04X}: the limit of {} cycles was reached", pc,
                               config_.limits.cycles);
    case Stop::end_of_input:
      return fmt::format("stopped at x{:04X}: the program waits for a key, but input has ended",
                         pc);
    case Stop::fault: {
      const Fault fault = engine_->fault();
      const bool access =
          fault.kind == EventKind::exception && fault.vector == vectors::access_violation;
      return describe(fault) + (access ? "; --ignore-privilege allows it" : "");
    }
    case Stop::mismatch:
      return checker_ ? describe(*checker_->mismatch())
                      : fmt::format("at x{:04X}: {}", pc, engine_->complaint());
    case Stop::interrupted: return fmt::format("interrupted at x{:04X}", pc);
  }
  return {};
}

}  // namespace lc3
