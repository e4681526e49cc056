#include "model/timing/foresight.hpp"

#include <map>

#include "model/isa/memory_map.hpp"

namespace lc3 {

Word foresee(CpuState cpu, const std::array<const Slot*, 3>& slots,
             const std::function<Word(Word address)>& peek) {
  std::map<Word, Word> stored;
  const auto read = [&](Word address) -> Word {
    if (is_device(address)) return status_ready;
    return stored.contains(address) ? stored[address] : peek(address);
  };
  for (const Slot* slot : {slots[0], slots[1]}) {
    if (!slot->valid) continue;
    const Instruction i = slot->instruction;
    const Word a = cpu.r[i.sr1()];
    const Word b = i.immediate() ? i.imm5() : cpu.r[i.sr2()];
    const Word near = slot->pc + 1 + i.pc_offset9();
    const bool based = i.opcode() == Opcode::LDR || i.opcode() == Opcode::STR;
    const Word address = based ? a + i.offset6() : i.indirect() ? read(near) : near;
    Word& result = cpu.r[i.dr()];
    switch (i.opcode()) {
      case Opcode::ADD: result = a + b; break;
      case Opcode::AND: result = a & b; break;
      case Opcode::NOT: result = ~a; break;
      case Opcode::LEA: result = near; break;
      case Opcode::JSR: cpu.r[7] = slot->pc + 1; break;
      default:
        if (slot->uses.load) result = read(address);
        if (slot->uses.store) stored[address] = result;
    }
    if (slot->uses.writes(nzp_source)) cpu.psr = nzp_of(result);
  }
  const Instruction last = slots[2]->instruction;
  return next_pc_of(*slots[2], last.opcode() == Opcode::BR ? cpu.psr : cpu.r[last.base()]);
}

}  // namespace lc3
