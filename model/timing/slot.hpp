// An instruction in flight, as far as timing goes.
#pragma once

#include "model/isa/encoding.hpp"
#include "model/isa/register_use.hpp"
#include "model/timing/ledger.hpp"

namespace lc3 {

/// The part of an instruction that every latch holds.
struct Slot {
  bool valid = false;
  bool overwritten = false;  ///< An older store has overwritten its word.
  bool parked = false;       ///< Fetch is waiting for its next PC, under --branch stall.
  RegisterUse uses;
  Word pc = 0;
  Instruction instruction;
  Word predicted_pc = 0;  ///< The PC that fetch went on to; once resolved, the true next PC.
  // The RTL has no need of these.
  std::int8_t bus_status =
      1;               ///< TLM's response to its fetch. An error matters only if it commits.
  bool ahead = false;  ///< The fast engine has executed it already, ahead of its commit.

  bool operator==(const Slot&) const = default;
};

struct FetchState {
  Word pc = 0;
  bool parked = false;
  bool operator==(const FetchState&) const = default;
};

/// The latches without their values.
struct Slots {
  FetchState fetch;
  Slot id, ex, mem, wb;
  bool operator==(const Slots&) const = default;
};

struct Redirect {
  bool valid = false;
  Cause cause = Cause::control;
  Word target = 0;
};

/// The next PC of a slot whose first operand is `a`.
constexpr Word next_pc_of(const Slot& slot, Word a) {
  const Instruction i = slot.instruction;
  const Word pc = slot.pc + 1;
  switch (i.opcode()) {
    case Opcode::BR: return i.nzp() == 7 || (i.nzp() & a) != 0 ? pc + i.pc_offset9() : pc;
    case Opcode::JMP: return a;
    case Opcode::JSR: return i.pc_relative() ? pc + i.pc_offset11() : a;
    default: return pc;
  }
}

/// Settles where `slot` goes next, and redirects fetch unless it went there already.
constexpr Redirect resolve(Slot& slot, Word next_pc) {
  if (!slot.valid || (next_pc == slot.predicted_pc && !slot.parked)) return {};
  slot.predicted_pc = next_pc;
  slot.parked = false;
  return {.valid = true, .target = next_pc};
}

}  // namespace lc3
