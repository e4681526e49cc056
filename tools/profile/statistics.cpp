#include "tools/profile/statistics.hpp"

#include "model/isa/encoding.hpp"

namespace lc3 {

void Statistics::count(const Retirement& event) {
  const std::uint64_t cost = event.cost();
  lost += event.lost;
  switch (event.kind) {
    case EventKind::instruction: break;
    case EventKind::interrupt: interrupts.add(cost); return;
    case EventKind::exception: exceptions.add(cost); return;
    case EventKind::refetch: refetches.add(cost); return;
  }
  const Instruction instruction{event.word};
  opcodes[event.word >> 12].add(cost);
  if (instruction.opcode() == Opcode::TRAP) traps[instruction.trapvect8()].add(cost);
}

std::vector<std::pair<std::string_view, std::uint64_t>> by_cause(const Lost& lost) {
  std::vector<std::pair<std::string_view, std::uint64_t>> causes{{"fill", lost.fill},
                                                                 {"data", lost.data},
                                                                 {"control", lost.control},
                                                                 {"memory", lost.memory},
                                                                 {"trap", lost.trap}};
  if (lost.states != 0) causes.emplace_back("states", lost.states);
  return causes;
}

double cycles_per_instruction(std::uint64_t cycles, std::uint64_t instructions) {
  return instructions == 0 ? 0 : static_cast<double>(cycles) / static_cast<double>(instructions);
}

}  // namespace lc3
