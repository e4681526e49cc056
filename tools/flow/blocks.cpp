#include "tools/flow/blocks.hpp"

#include <set>
#include <utility>

#include "model/isa/encoding.hpp"

namespace lc3 {
namespace {

bool falls_through(Instruction i) {
  if (i.opcode() == Opcode::TRAP) return i.trapvect8() != trap::halt;
  return i.opcode() != Opcode::JMP && i.opcode() != Opcode::RTI &&
         (i.opcode() != Opcode::BR || i.nzp() != 7);
}

}  // namespace

bool ends_block(Word word) {
  const Instruction i{word};
  return i.control() || i.opcode() == Opcode::TRAP || i.opcode() == Opcode::RTI ||
         i.opcode() == Opcode::RES;
}

Blocks::Blocks(const Memory& memory, Word start, std::function<void(Word, Word)> on_loop)
    : memory_(memory.begin(), memory.end()), on_loop_(std::move(on_loop)) {
  explore(start);
}

void Blocks::see(const Effect& event) {
  if (numbers_[event.next_pc] != 0 || event.kind == EventKind::refetch) return;
  const Instruction i{event.word};
  if (event.kind == EventKind::instruction) {
    const bool resumes = i.opcode() == Opcode::RTI && explored_[event.next_pc];
    const bool halts =
        i.opcode() == Opcode::TRAP && !falls_through(i) && event.next_pc == Word(event.pc + 1);
    if (!ends_block(event.word) || resumes || halts) return;
  }
  explore(event.next_pc);
}

void Blocks::explore(Word entry) {
  std::set<Word> leaders{entry};
  for (std::vector<Word> pending{entry}; !pending.empty();) {
    Word pc = pending.back();
    pending.pop_back();
    const auto lead = [&](Word address) {
      if (leaders.insert(address).second) pending.push_back(address);
    };
    for (; !explored_[pc]; ++pc) {
      explored_[pc] = true;
      const Instruction i{memory_[pc]};
      if (!ends_block(i.word)) continue;
      const Word next = pc + 1;
      if (i.opcode() == Opcode::JSR && i.pc_relative()) lead(next + i.pc_offset11());
      if (i.opcode() == Opcode::BR) {
        const Word target = next + i.pc_offset9();
        lead(target);
        if (target <= pc) on_loop_(target, pc);
      }
      if (falls_through(i)) lead(next);
      break;
    }
  }
  for (const Word leader : leaders) {
    if (numbers_[leader] == 0) numbers_[leader] = ++count_;
  }
}

}  // namespace lc3
