#include "model/pipeline/sequencer.hpp"

#include "model/pipeline/bus_target.hpp"

namespace lc3 {

Sequencer::Sequencer(const sc_module_name& name, ContextRef context)
    : sc_module(name), context_(context) {
  SC_METHOD(finish_step);
  sensitive << commit;
  dont_initialize();
}

void Sequencer::finish_step() {
  Context& context = *context_;
  const MemWb& committed = mem_wb.read();
  const StepReport step = report_step();
  context.ledger.advance(step, committed.slot.valid);
  if (context.watched()) show(step);
  context.now.cycle += step.cost.cycles();
  if (committed.slot.valid && !retire(committed.effect)) return;
  context.stop = context.barrier();
  if (context.stop == Stop::none) tick.notify(cycles(step.cost.cycles()));
}

StepReport Sequencer::report_step() const {
  const Hazards& orders = hazards.read();
  const FetchState& next = fetch.read();
  const bool fetches = !next.parked && !orders.stall;
  StepReport step{
      .stalled = orders.stall,
      .stale_read = !orders.stall && orders.blocker != Stage::none,
      .waited_for = orders.waited_for,
      .producer_pc = orders.producer_pc,
      .cost = context_->memory_timing.finish_step(fetches ? std::optional(next.pc) : std::nullopt)};
  if (const Redirect& redirect = commit.read().redirect; redirect.valid) {
    step.redirect = Stage::mem;
    step.cause = redirect.cause;
  } else if (ex_redirect.read().valid) {
    step.redirect = Stage::ex;
  } else if (id_redirect.read().valid) {
    step.redirect = Stage::id;
  }
  return step;
}

void Sequencer::show(const StepReport& step) const {
  StepView& view = context_->view;
  view.cycle = context_->now.cycle;
  view.committed = mem_wb.read();
  view.hazards = hazards.read();
  view.commit = commit.read();
  const Redirect& early = step.redirect == Stage::ex ? ex_redirect.read() : id_redirect.read();
  view.redirect_target = step.redirect == Stage::mem ? view.commit.redirect.target : early.target;
  view.report = step;
  view.predictor = &context_->predictor;
  view.memory = &context_->memory_timing;
  for (StepObserver* observer : context_->step_observers) observer->step(view);
}

/// False if the observer pauses the run.
bool Sequencer::retire(const Effect& effect) {
  Context& context = *context_;
  if (effect.kind == EventKind::instruction) ++context.now.instructions;
  context.last_event_cycle = context.now.cycle;
  if (context.observer == nullptr) return true;
  try {
    return context.observer->retire({effect, context.ledger.charge(), context.now.cycle});
  } catch (...) {
    context.observer_error = std::current_exception();
    return false;
  }
}

}  // namespace lc3
