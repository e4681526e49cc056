#include "testbench/session/session.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <utility>

#include "model/isa/describe.hpp"
#include "testbench/session/engines.hpp"

namespace lc3 {
namespace {

constexpr std::uint64_t slice_instructions = 1 << 16;

}  // namespace

Session::Session(Program program, const Config& config, Console& console)
    : program_(std::move(program)),
      config_(config),
      board_(std::make_unique<Board>(console, config_.devices)) {
  if (!config_.edition) config_.edition = program_.edition().value_or(Edition::second);
  if (!config_.pc) config_.pc = program_.start();
  program_.copy_to(board_->memory);
  engine_ = make_engine(config_, rules(), initial_state(*config_.pc, *config_.edition), *board_);
}

void Session::check() { add(checker_.emplace(rules(), engine_->state(), *board_)); }

Outcome Session::run(const std::function<bool()>& interrupted) {
  Stop stop = Stop::none;
  while (stop == Stop::none) stop = interrupted && interrupted() ? Stop::interrupted : run_slice();

  if (last_) {
    static_cast<Charge&>(*last_) = engine_->closing_charge();
    for (Tally* tally : tallies_) tally->count(*last_);
  }
  if (checker_) checker_->finish(stop, *engine_);
  const auto mismatch = checker_ ? checker_->mismatch() : std::nullopt;
  if (mismatch) stop = Stop::mismatch;
  const Moment end = engine_->progress();
  return {stop, end.cycle, end.instructions, engine_->state(), mismatch, explain(stop)};
}

/// Stop::none means that there is more to run.
Stop Session::run_slice() {
  Limits limits = config_.limits;
  const std::uint64_t slice_end = engine_->progress().instructions + slice_instructions;
  limits.instructions = std::min(limits.instructions, slice_end);
  const bool observed = !observers_.empty() || !tallies_.empty();
  const Stop stop = engine_->run(limits, observed ? this : nullptr);
  if (stop == Stop::none) return Stop::interrupted;
  const bool only_slice = stop == Stop::limit && engine_->progress().instructions == slice_end;
  return only_slice ? Stop::none : stop;
}

bool Session::retire(const Retirement& event) {
  if (!tallies_.empty()) {
    if (last_) {
      for (Tally* tally : tallies_) tally->count(*last_);
    }
    last_ = event;
  }
  bool goes_on = true;
  for (Observer* observer : observers_) goes_on = observer->retire(event) && goes_on;
  return goes_on;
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
    case Stop::fault: return describe(engine_->fault());
    case Stop::mismatch: return describe(*checker_->mismatch());
    case Stop::interrupted: return fmt::format("interrupted at x{:04X}", pc);
  }
  return {};
}

}  // namespace lc3
