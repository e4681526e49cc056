// The values that pass between the stages. A latch's default value is a bubble.
#pragma once

#include <cstdint>

#include "model/isa/encoding.hpp"
#include "model/isa/retirement.hpp"
#include "model/timing/ledger.hpp"
#include "model/timing/signature.hpp"

namespace lc3 {

/// The part of an instruction that every latch holds.
struct Slot {
  bool valid = false;
  bool stale = false;   ///< An older store has overwritten its word.
  bool parked = false;  ///< Fetch is waiting for its next PC, under --branch stall.
  Word pc = 0;
  Instruction instruction;
  Word followed = 0;  ///< The PC that fetch went on to; once resolved, the true next PC.
  Signature signature;
};

struct FetchState {
  Word pc = 0;
  bool parked = false;
};

using IfId = Slot;

struct IdEx {
  Slot slot;
  Word a = 0;
  Word b = 0;
};

struct ExMem {
  Slot slot;
  Word result = 0;  ///< The ALU's result, a link, or the address to access.
  Word store_data = 0;
  Word next_pc = 0;
};

struct MemWb {
  Slot slot;
  Word result = 0;
  Word saved_sp = 0;
  Effect effect;
};

/// The register file on either side of this cycle's write.
struct Registers {
  CpuState before;
  CpuState after;
};

struct Latches {
  FetchState fetch;
  IfId if_id;
  IdEx id_ex;
  ExMem ex_mem;
  MemWb mem_wb;
  Registers registers;
};

/// The hazard unit's orders for one cycle. Each path names the stage that a value comes from.
struct Hazards {
  bool stall = false;
  Stage blocker = Stage::none;  ///< Where the producer is that ID needs to wait for.
  std::uint8_t waited_for = 0;
  Word producer_pc = 0;
  Stage id_a = Stage::none;
  Stage ex_a = Stage::none;
  Stage ex_b = Stage::none;
  Stage mem_b = Stage::none;
};

struct Redirect {
  bool valid = false;
  Cause cause = Cause::control;
  Word target = 0;
};

/// What MEM did in this cycle that younger slots must heed.
struct Commit {
  Redirect redirect;
  bool stored = false;
  Word store_address = 0;

  /// `slot` as it moves on: marked, if the store overwrote its word.
  Slot checked(Slot slot) const {
    slot.stale = slot.stale || (stored && slot.valid && slot.pc == store_address);
    return slot;
  }
};

/// What a consumer of `source` gets from a producer's `result`.
constexpr Word forwarded(std::uint8_t source, Word result) {
  return source == nzp_source ? nzp_of(result) : result;
}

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
  if (!slot.valid || (next_pc == slot.followed && !slot.parked)) return {};
  slot.followed = next_pc;
  slot.parked = false;
  return {.valid = true, .target = next_pc};
}

}  // namespace lc3
