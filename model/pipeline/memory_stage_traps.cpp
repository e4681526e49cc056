// MEM's changes of course: traps, RTI, interrupts, exceptions and refetches. Each reads the
// register file after WB's write, so it sees all older results, and discards the younger slots.
#include "model/pipeline/memory_stage.hpp"

namespace lc3 {

Stop MemoryStage::trap(std::uint8_t vector) {
  const Rules& rules = context_->rules;
  Effect& effect = out_.effect;
  const Word link = effect.pc + 1;
  if (context_->board->memory[vector] == 0) {
    if (rules.host_traps && trap::standard(vector)) return host_trap(vector);
    return unhandled({EventKind::instruction, vector, effect.pc});
  }
  if (rules.third()) {
    enter(vector, link, effect.psr & psr_priority, Cause::trap);
  } else {
    effect.writes.push_back({7, link});
    redirect(read(vector), Cause::trap);
    context_->predictor.push_return(link);
  }
  return Stop::none;
}

Stop MemoryStage::host_trap(std::uint8_t vector) {
  Effect& effect = out_.effect;
  const Word link = effect.pc + 1;
  const Service service =
      context_->board->serve(vector, registers.read().after.r[0], context_->now);
  if (service.refusal != Stop::none) return service.refusal;
  effect.accesses.push_back({AccessKind::service, vector, service.value});
  if (trap::reads_key(vector)) effect.writes.push_back({0, service.value});
  if (!context_->rules.third()) {
    if (trap::reads_key(vector)) effect.psr = (effect.psr & ~psr_nzp) | nzp_of(service.value);
    effect.writes.push_back({7, link});
  }
  redirect(link, Cause::trap);
  return Stop::none;
}

Stop MemoryStage::return_from_interrupt() {
  const CpuState& cpu = registers.read().after;
  if ((cpu.psr & psr_user) != 0 && !context_->rules.ignore_privilege) {
    return raise(vectors::privilege);
  }
  const Word pc = read(cpu.r[6]);
  out_.effect.psr = read(cpu.r[6] + 1) & psr_bits;
  const Word popped = cpu.r[6] + 2;
  const bool to_user = (out_.effect.psr & psr_user) != 0;
  if (to_user) out_.saved_sp = popped;
  out_.effect.writes.push_back({6, to_user ? cpu.saved_sp : popped});
  redirect(pc, Cause::trap);
  return Stop::none;
}

Stop MemoryStage::interrupt(Interrupt request) {
  const Word entry = interrupt_table + request.vector;
  if (context_->board->memory[entry] == 0) {
    return unhandled({EventKind::interrupt, request.vector, out_.effect.pc});
  }
  out_.effect.kind = EventKind::interrupt;
  out_.effect.vector = request.vector;
  enter(entry, out_.effect.pc, request.priority << 8, Cause::replacement);
  return Stop::none;
}

Stop MemoryStage::raise(std::uint8_t vector, Word address) {
  Effect& effect = out_.effect;
  const Word entry = interrupt_table + vector;
  const Word handler = context_->board->memory[entry];
  if (handler == 0 || (vector == vectors::illegal_opcode && handler == effect.pc)) {
    return unhandled({EventKind::exception, vector, effect.pc, address});
  }
  effect.kind = EventKind::exception;
  effect.vector = vector;
  enter(entry, effect.pc, effect.psr & psr_priority, Cause::replacement);
  return Stop::none;
}

Stop MemoryStage::refetch() {
  out_.effect.kind = EventKind::refetch;
  redirect(out_.effect.pc, Cause::replacement);
  return Stop::none;
}

Stop MemoryStage::unhandled(Fault fault) {
  context_->fault = fault;
  return Stop::fault;
}

void MemoryStage::enter(Word entry, Word link, Word priority_bits, Cause cause) {
  const CpuState& cpu = registers.read().after;
  const bool from_user = (cpu.psr & psr_user) != 0;
  const Word sp = from_user ? cpu.saved_sp : cpu.r[6];
  if (from_user) out_.saved_sp = cpu.r[6];
  write(sp - 1, cpu.psr);
  write(sp - 2, link);
  out_.effect.writes.push_back({6, static_cast<Word>(sp - 2)});
  out_.effect.psr = priority_bits | (cpu.psr & psr_nzp);
  redirect(read(entry), cause);
}

void MemoryStage::redirect(Word target, Cause cause) {
  out_.effect.next_pc = target;
  // A slot that retires nothing still costs its cycle, even if its pushes stop the clock.
  if (out_.effect.kind != EventKind::instruction) cause = Cause::replacement;
  report_.redirect = {.valid = true, .cause = cause, .target = target};
}

}  // namespace lc3
