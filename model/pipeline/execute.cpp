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

Execute::Execute(const sc_module_name& name) : sc_module(name) {
  SC_METHOD(evaluate);
  sensitive << hazards;
  dont_initialize();
}

void Execute::evaluate() {
  const Slot& slot = id_ex.read().slot;
  const Hazards& orders = hazards.read();
  a = SourceValue::held(slot.uses.a, id_ex.read().a);
  b = SourceValue::held(slot.uses.b, id_ex.read().b);
  if (orders.ex_a_from_wb) a.forward(Stage::wb, mem_wb.read().result);
  if (orders.ex_a_from_mem) a.forward(Stage::mem, ex_mem.read().result);
  if (orders.ex_b_from_wb) b.forward(Stage::wb, mem_wb.read().result);
  if (orders.ex_b_from_mem) b.forward(Stage::mem, ex_mem.read().result);
  const Stage resolver = settings.read().resolve;
  executed = {.slot = slot,
              .result = alu(slot, a.value, b.value),
              .store_data = b.value,
              .next_pc = resolver == Stage::id ? slot.predicted_pc : next_pc_of(slot, a.value)};
  redirect.write(resolver == Stage::ex ? resolve(executed.slot, executed.next_pc) : Redirect{});
}

void Execute::latch() {
  if (commit.read().redirect.valid || !executed.slot.valid) {
    ex_mem.write({});
  } else {
    ex_mem.write({marked(executed.slot, commit.read()), executed.result, executed.store_data,
                  executed.next_pc});
  }
}

}  // namespace lc3
