#include "testbench/coverage/bins.hpp"

#include <stdexcept>

namespace lc3 {

const Crosses& pipeline_bins() {
  static const BinNames opcodes{"ADD",
                                "ADD imm",
                                "AND",
                                "AND imm",
                                "NOT",
                                "LEA",
                                "LD",
                                "LDR",
                                "LDI",
                                "ST",
                                "STR",
                                "STI",
                                "BR",
                                "JMP",
                                "RET",
                                "JSR",
                                "JSRR",
                                "RTI",
                                "TRAP",
                                "host TRAP",
                                "privilege exception",
                                "illegal opcode",
                                "access violation",
                                "keyboard interrupt",
                                "timer interrupt",
                                "refetch"};
  static const Crosses crosses{{
      {"opcode", {opcodes}, nullptr, "{}"},
      {"producer x consumer x distance",
       {{"ADD", "AND", "NOT", "LEA", "LD", "LDR", "LDI", "JSR"},
        {"ADD a", "ADD b", "AND a", "AND b", "NOT a", "LDR a", "STR a", "STR b", "ST b", "STI b",
         "JMP a", "JSR a", "BR a"},
        {"1", "2", "3"}},
       // A JSR does not set the condition codes.
       [](const BinNames& bin) { return bin[0] != "JSR" || bin[1] != "BR a"; }},
      {"branch x codes x guess",
       {{"BR-", "BRP", "BRZ", "BRZP", "BRN", "BRNP", "BRNZ", "BRNZP"},
        {"N", "Z", "P"},
        {"right", "wrong"}},
       [](const BinNames& bin) { return bin[0] != "BR-" || bin[2] == "right"; }},
      {"interrupt x stage x slot",
       {{"keyboard", "timer"},
        {"IF", "ID", "EX", "MEM", "WB"},
        {"bubble", "ALU", "load", "store", "control", "trap"}},
       // An interrupt takes an instruction's place, and only bubbles follow a trap.
       [](const BinNames& bin) {
         return !(bin[1] == "MEM" && bin[2] == "bubble") && !(bin[1] == "WB" && bin[2] == "trap");
       }},
  }};
  return crosses;
}

std::size_t bin_number(BinGroup group, std::initializer_list<std::string_view> names) {
  const auto number = pipeline_bins().find(static_cast<std::size_t>(group), names);
  if (!number) throw std::logic_error("no such coverage bin");
  return *number;
}

}  // namespace lc3
