#include "model/pipeline/execute.hpp"

namespace lc3 {

Word alu(const Slot& slot, Word a, Word b) {
  const Instruction i = slot.instruction;
  const Word pc = slot.pc + 1;
  switch (i.opcode()) {
    using enum Opcode;
    case ADD: return a + (i.immediate() ? i.imm5() : b);
    case AND: return a & (i.immediate() ? i.imm5() : b);
    case NOT: return ~a;
    case LDR:
    case STR: return a + i.offset6();
    case LD:
    case LDI:
    case ST:
    case STI:
    case LEA: return pc + i.pc_offset9();
    case JSR: return pc;
    default: return 0;
  }
}

Execute::Execute(const sc_module_name& name, ContextRef context)
    : sc_module(name), context_(context) {
  SC_METHOD(evaluate);
  sensitive << hazards;
  dont_initialize();
  SC_METHOD(latch);
  sensitive << commit;
  dont_initialize();
}

void Execute::evaluate() {
  work();
  if (context_->watched()) context_->view.executed = executed_;
}

void Execute::work() {
  const IdEx& in = id_ex.read();
  if (!in.slot.valid) {
    executed_ = {};
    redirect.write({});
    return;
  }
  const Hazards& orders = hazards.read();
  const Stage resolver = context_->timing.resolve;
  const Word a = operand(orders.ex_a, in.slot.use.a, in.a);
  const Word b = operand(orders.ex_b, in.slot.use.b, in.b);
  executed_ = {.slot = in.slot,
               .result = alu(in.slot, a, b),
               .store_data = b,
               .next_pc = resolver == Stage::id ? in.slot.predicted_pc : next_pc_of(in.slot, a)};
  redirect.write(resolver == Stage::ex ? resolve(executed_.slot, executed_.next_pc) : Redirect{});
}

Word Execute::operand(Stage path, std::uint8_t source, Word latched) const {
  if (path == Stage::none) return latched;
  return forwarded(source, path == Stage::mem ? ex_mem.read().result : mem_wb.read().result);
}

void Execute::latch() {
  const Commit& committed = commit.read();
  executed_.slot = committed.checked(executed_.slot);
  ex_mem.write(committed.redirect.valid ? ExMem{} : executed_);
}

}  // namespace lc3
