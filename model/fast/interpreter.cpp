#include "model/fast/interpreter.hpp"

#include "model/timing/foresight.hpp"

namespace lc3 {

Stop Interpreter::step() {
  Slots& slots = state.slots;
  StepReport& step = report = stepping.interlock(slots);
  Slot fetched;
  if (Stepping::fetches(slots, step)) {
    fetched = stepping.predicted(slots, word_to_fetch(slots, board_->memory, overwrites),
                                 state.predictor);
  }

  Redirect redirect;
  bool beside_data = false;
  retired = slots.mem.valid && !slots.mem.ahead;
  if (retired) {
    if (const Stop stop = commit(); stop != Stop::none) return stop;
    redirect = redirect_from_commit();
    beside_data = data_cycles_ > 0;
    if (beside_data) step.cost.data = {data_cycles_ - 1, dcache_};
    if (!redirect.valid && slots.mem.uses.store)
      mark_stale((effect.accesses.end() - 1)->address, fetched);
  } else if (slots.mem.valid) {
    beside_data = Stepping::accesses_data(slots.mem);
    step.cost.data = stepping.least_data(slots.mem);
    if (slots.mem.uses.store) mark_stale(address_stored_by(slots.mem, overwrites), fetched);
  }

  if (stepping.timing.branch == BranchPolicy::perfect && fetched.instruction.control()) {
    fetched.predicted_pc = foresee(model.cpu, {&slots.ex, &slots.id, &fetched},
                                   [this](Word address) { return board_->memory[address]; });
  }

  if (redirect.valid) {
    step.redirect = Stage::mem;
    step.cause = redirect.cause;
  } else if (Slot* slot = stepping.resolving(slots, step);
             slot != nullptr && slot->instruction.control() && !slot->ahead) {
    redirect = resolve(*slot, slot == &slots.mem ? effect.next_pc : next_pc_of_unexecuted(*slot));
    if (redirect.valid) step.redirect = stepping.timing.resolve;
  }

  if (fetched.valid && !state.memory.prompt_fetch()) {
    PortCost& cost = step.cost.fetch;
    cost.wait = state.memory.fetch_cycles(fetched.pc, cost.cache) - stepping.overlap(beside_data);
  }
  state.ledger.advance(step, slots.mem.valid);
  state.now.cycle += step.cost.cycles();
  if (slots.mem.valid) state.last_event_cycle = state.now.cycle;
  if (retired && effect.kind == EventKind::instruction) ++state.now.instructions;
  jumped = redirect.valid ||
           (fetched.valid && fetched.predicted_pc != static_cast<Word>(fetched.pc + 1));
  Stepping::shift(slots, step, fetched, redirect.target);
  return Stop::none;
}

Stop Interpreter::commit() {
  timed_ = 0;
  data_cycles_ = 0;
  dcache_ = {};
  Stop stop = Stop::none;
  if (const auto request = board_->interrupt(model.cpu.psr, state.now)) {
    stop = model.interrupt(*request, state.now, effect);
  } else if (const bool struck = state.storm.due(state.now);
             struck || state.slots.mem.overwritten) {
    if (struck) state.storm.strike(state.now);
    effect = {.kind = EventKind::refetch,
              .pc = model.cpu.pc,
              .next_pc = model.cpu.pc,
              .psr = model.cpu.psr};
  } else {
    stop = model.step(state.now, effect);
  }
  if (stop == Stop::none) time_accesses(effect.accesses.size());
  return stop;
}

Redirect Interpreter::redirect_from_commit() {
  const auto because = [this](Cause cause) { return Redirect{true, cause, effect.next_pc}; };
  if (effect.kind != EventKind::instruction) return because(Cause::replacement);
  if (board_->halted) return because(Cause::halt);
  const Instruction i{effect.word};
  switch (i.opcode()) {
    case Opcode::TRAP:
      if (effect.accesses[0].kind == AccessKind::read) state.predictor.push_return(effect.pc + 1);
      return because(Cause::trap);
    case Opcode::RTI: return because(Cause::trap);
    case Opcode::ST:
    case Opcode::STR:
    case Opcode::STI:
      return rules_.third() && (effect.accesses.end() - 1)->address == reg::psr
                 ? because(Cause::trap)
                 : Redirect{};
    default:
      if (state.predictor.guesses() && i.control())
        state.predictor.train({effect.pc, i, effect.next_pc});
      return {};
  }
}

/// The interlock has held the slot back until whatever writes its source has committed.
Word Interpreter::next_pc_of_unexecuted(const Slot& slot) const {
  const bool branch = slot.instruction.opcode() == Opcode::BR;
  return next_pc_of(slot, branch ? model.cpu.psr : model.cpu.r[slot.instruction.base()]);
}

void Interpreter::mark_stale(Word address, Slot& fetched) {
  for (Slot* slot : {&state.slots.ex, &state.slots.id, &fetched}) {
    if (slot->valid && slot->pc == address) slot->overwritten = true;
  }
}

void Interpreter::time_accesses(std::size_t count) {
  for (; timed_ < count; ++timed_) {
    const Access& access = effect.accesses[timed_];
    if (access.kind == AccessKind::service) continue;
    data_cycles_ +=
        state.memory.data_cycles(access.address, access.kind == AccessKind::write, dcache_);
  }
}

// A device sees an access when those before it have ended. The golden model notes a read after it
// is made, and a write before.
Word Interpreter::read(Word address, Moment now) {
  time_accesses(effect.accesses.size());
  return board_->read(address, {now.cycle + data_cycles_, now.instructions});
}

void Interpreter::write(Word address, Word value, Moment now) {
  time_accesses(effect.accesses.size() - 1);
  board_->write(address, value, {now.cycle + data_cycles_, now.instructions});
}

}  // namespace lc3
