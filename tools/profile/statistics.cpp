#include "tools/profile/statistics.hpp"

#include <algorithm>
#include <tuple>

#include "model/isa/encoding.hpp"

namespace lc3 {
namespace {

BranchCounts& kind_of(Instruction i, Prediction& prediction) {
  if (i.conditional()) return prediction.conditional;
  return i.opcode() == Opcode::JMP && i.base() == 7 ? prediction.returns : prediction.jumps;
}

}  // namespace

double BranchCounts::accuracy() const {
  if (executions == 0) return 1;
  return static_cast<double>(executions - mispredicted) / static_cast<double>(executions);
}

void CacheCounts::add(const CacheUse& use) {
  hits += use.hits;
  if (use.misses() + use.memory_writes == 0) return;
  compulsory += use.compulsory;
  capacity += use.capacity;
  conflict += use.conflict;
  memory_writes += use.memory_writes;
}

double CacheCounts::hit_rate() const {
  return hits == 0 ? 0 : static_cast<double>(hits) / static_cast<double>(accesses());
}

void Statistics::count(const Retirement& event) {
  const std::uint64_t cost = event.cost();
  lost += event.lost;
  icache.add(event.icache);
  dcache.add(event.dcache);
  switch (event.kind) {
    case EventKind::instruction: break;
    case EventKind::interrupt: interrupts.add(cost); return;
    case EventKind::exception: exceptions.add(cost); return;
    case EventKind::refetch: refetches.add(cost); return;
  }
  const Instruction instruction{event.word};
  opcodes[event.word >> 12].add(cost);
  if (instruction.opcode() == Opcode::TRAP) traps[instruction.trapvect8()].add(cost);
  if (instruction.control()) {
    BranchCounts& branch = branches[std::uint32_t{event.pc} << 16 | event.word];
    ++branch.executions;
    branch.taken += event.next_pc != static_cast<Word>(event.pc + 1) ? 1 : 0;
    branch.mispredicted += event.mispredicted ? 1 : 0;
  }
}

Prediction prediction_of(const Statistics& statistics) {
  Prediction prediction;
  for (const auto& [key, counts] : statistics.branches) {
    const Branch branch{counts, static_cast<Word>(key >> 16), static_cast<Word>(key)};
    prediction.branches.push_back(branch);
    for (BranchCounts* sum : {&prediction.all, &kind_of({branch.word}, prediction)}) {
      sum->executions += counts.executions;
      sum->taken += counts.taken;
      sum->mispredicted += counts.mispredicted;
    }
  }
  std::ranges::sort(prediction.branches, [](const Branch& a, const Branch& b) {
    return std::tie(b.mispredicted, a.pc, a.word) < std::tie(a.mispredicted, b.pc, b.word);
  });
  return prediction;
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
