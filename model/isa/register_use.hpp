// What an instruction reads and writes, as far as hazards go.
#pragma once

#include <cstdint>

#include "model/isa/encoding.hpp"
#include "model/isa/retirement.hpp"

namespace lc3 {

inline constexpr std::uint8_t no_source = 9;

/// The default value reads and writes nothing, like a bubble.
struct RegisterUse {
  std::uint8_t a = no_source;  ///< SR1, a base register, or `nzp_source`.
  std::uint8_t b = no_source;  ///< SR2, or the register that is stored.
  bool load = false;
  bool store = false;
  std::uint16_t results = 0;  ///< One bit for each source that it writes.

  constexpr bool writes(std::uint8_t source) const { return ((results >> source) & 1) != 0; }
  bool operator==(const RegisterUse&) const = default;
};

/// TRAP and RTI have none: they act in MEM, and squash every slot that could depend on them.
constexpr RegisterUse register_use_of(Instruction i, Edition edition) {
  const auto sr1 = static_cast<std::uint8_t>(i.sr1());
  const auto sr = static_cast<std::uint8_t>(i.sr());
  const auto dr = static_cast<std::uint16_t>(1 << i.dr());
  const auto dr_and_nzp = static_cast<std::uint16_t>(dr | (1 << nzp_source));
  switch (i.opcode()) {
    using enum Opcode;
    case ADD:
    case AND:
      return {.a = sr1,
              .b = i.immediate() ? no_source : static_cast<std::uint8_t>(i.sr2()),
              .results = dr_and_nzp};
    case NOT: return {.a = sr1, .results = dr_and_nzp};
    case LEA: return {.results = edition == Edition::second ? dr_and_nzp : dr};
    case LD:
    case LDI: return {.load = true, .results = dr_and_nzp};
    case LDR: return {.a = sr1, .load = true, .results = dr_and_nzp};
    case ST:
    case STI: return {.b = sr, .store = true};
    case STR: return {.a = sr1, .b = sr, .store = true};
    case BR: return {.a = i.conditional() ? nzp_source : no_source};
    case JMP: return {.a = sr1};
    case JSR: return {.a = i.pc_relative() ? no_source : sr1, .results = 1 << 7};
    default: return {};
  }
}

}  // namespace lc3
