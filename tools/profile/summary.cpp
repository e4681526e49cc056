#include "tools/profile/summary.hpp"

#include <fmt/core.h>

#include "model/isa/describe.hpp"
#include "model/isa/encoding.hpp"

namespace lc3 {
namespace {

/// Our rows are indented, so that a script that picks out the VM's rows finds no others.
std::string cycles_row(std::string_view name, std::uint64_t cycles, const Outcome& outcome) {
  const double share = 100 * cycles_per_instruction(cycles, outcome.cycles);
  return fmt::format("  {:<10} {:>10} {:>6.1f}%\n", name, cycles, share);
}

std::string section(std::string_view title, const std::string& rows) {
  return rows.empty() ? "" : fmt::format("\n{}:\n{}", title, rows);
}

std::string opcode_counts(const Statistics& statistics) {
  std::string rows;
  for (std::size_t opcode = 0; opcode < opcode_names.size(); ++opcode) {
    const std::uint64_t count = statistics.opcodes[opcode].count;
    if (count != 0) rows += fmt::format("{:<6} {:>10}\n", opcode_names[opcode], count);
  }
  return rows;
}

std::string lost_cycles(const Statistics& statistics, const Outcome& outcome) {
  std::string rows;
  for (const auto& [cause, cycles] : by_cause(statistics.lost)) {
    rows += cycles_row(cause, cycles, outcome);
  }
  return rows;
}

std::string opcode_cycles(const Statistics& statistics, const Outcome& outcome) {
  std::string rows;
  const auto add = [&](std::string_view name, const Usage& usage) {
    if (usage.count != 0) rows += cycles_row(name, usage.cycles, outcome);
  };
  for (std::size_t opcode = 0; opcode < opcode_names.size(); ++opcode) {
    add(opcode_names[opcode], statistics.opcodes[opcode]);
  }
  add("interrupts", statistics.interrupts);
  add("exceptions", statistics.exceptions);
  add("refetches", statistics.refetches);
  return rows;
}

std::string trap_counts(const Statistics& statistics) {
  std::string rows;
  for (std::size_t vector = 0; vector < statistics.traps.size(); ++vector) {
    const std::uint64_t count = statistics.traps[vector].count;
    if (count != 0)
      rows += fmt::format("  x{:02X} {:<6} {:>10}\n", vector, trap_name(vector), count);
  }
  return rows;
}

}  // namespace

std::string summary_text(const Statistics& statistics, const Outcome& outcome) {
  return fmt::format("\nprofile:\ntotal instructions: {}\n\n", outcome.instructions) +
         opcode_counts(statistics) +
         fmt::format("\ntotal cycles: {}\nCPI: {:.4f}\n", outcome.cycles,
                     cycles_per_instruction(outcome.cycles, outcome.instructions)) +
         (outcome.nanoseconds ? fmt::format("time: {:.3f} ns\n", *outcome.nanoseconds) : "") +
         section("lost cycles by cause", lost_cycles(statistics, outcome)) +
         section("cycles by opcode", opcode_cycles(statistics, outcome)) +
         section("traps by vector", trap_counts(statistics));
}

}  // namespace lc3
