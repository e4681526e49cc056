#include "testbench/coverage/bins.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>

namespace lc3 {
namespace {

using Names = std::vector<std::string_view>;

struct Cross {
  std::string_view title;
  std::vector<Names> axes;
  bool (*reachable)(const Names&);
};

const std::array<Cross, 4>& crosses() {
  static const std::array<Cross, 4> all{{
      {"opcode",
       {{"ADD",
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
         "refetch"}},
       [](const Names& /*bin*/) { return true; }},
      {"producer x consumer x distance",
       {{"ADD", "AND", "NOT", "LEA", "LD", "LDR", "LDI", "JSR"},
        {"ADD a", "ADD b", "AND a", "AND b", "NOT a", "LDR a", "STR a", "STR b", "ST b", "STI b",
         "JMP a", "JSR a", "BR a"},
        {"1", "2", "3"}},
       // A JSR does not set the condition codes.
       [](const Names& bin) { return bin[0] != "JSR" || bin[1] != "BR a"; }},
      {"branch x codes x guess",
       {{"BR-", "BRP", "BRZ", "BRZP", "BRN", "BRNP", "BRNZ", "BRNZP"},
        {"N", "Z", "P"},
        {"right", "wrong"}},
       [](const Names& bin) { return bin[0] != "BR-" || bin[2] == "right"; }},
      {"interrupt x stage x slot",
       {{"keyboard", "timer"},
        {"IF", "ID", "EX", "MEM", "WB"},
        {"bubble", "ALU", "load", "store", "control", "trap"}},
       // An interrupt takes an instruction's place, and only bubbles follow a trap.
       [](const Names& bin) {
         return !(bin[1] == "MEM" && bin[2] == "bubble") && !(bin[1] == "WB" && bin[2] == "trap");
       }},
  }};
  return all;
}

std::size_t size_of(const Cross& cross) {
  std::size_t size = 1;
  for (const Names& axis : cross.axes) size *= axis.size();
  return size;
}

}  // namespace

const std::vector<Bin>& bins() {
  static const std::vector<Bin> all = [] {
    std::vector<Bin> made;
    for (const Cross& cross : crosses()) {
      for (std::size_t n = 0; n < size_of(cross); ++n) {
        Names names;
        std::size_t stride = size_of(cross);
        for (const Names& axis : cross.axes) {
          stride /= axis.size();
          names.push_back(axis[n / stride % axis.size()]);
        }
        made.push_back(
            {cross.title, fmt::format("{}", fmt::join(names, " / ")), cross.reachable(names)});
      }
    }
    return made;
  }();
  return all;
}

std::size_t bin_number(BinGroup group, std::initializer_list<std::string_view> names) {
  const auto index = static_cast<std::size_t>(group);
  std::size_t number = 0;
  const auto* name = names.begin();
  for (const Names& axis : crosses()[index].axes) {
    const auto found = std::ranges::find(axis, *name++);
    if (found == axis.end()) throw std::logic_error("no such coverage bin");
    number = (number * axis.size()) + (found - axis.begin());
  }
  for (std::size_t before = 0; before < index; ++before) number += size_of(crosses()[before]);
  return number;
}

}  // namespace lc3
