// The values that pass between the stages. A latch's default value is a bubble.
#pragma once

#include <cstdint>

#include "model/isa/encoding.hpp"
#include "model/isa/retirement.hpp"
#include "model/timing/ledger.hpp"
#include "model/timing/slot.hpp"

namespace lc3 {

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

/// What MEM did in this cycle that younger slots must heed.
struct Commit {
  Redirect redirect;
  bool stored = false;
  Word store_address = 0;

  /// `slot` as it moves on: marked, if the store overwrote its word.
  Slot checked(Slot slot) const {
    slot.overwritten = slot.overwritten || (stored && slot.valid && slot.pc == store_address);
    return slot;
  }
};

/// A source as the register file has it.
constexpr Word operand(const CpuState& file, std::uint8_t source) {
  if (source == no_source) return 0;
  return source == nzp_source ? file.psr & psr_nzp : file.r[source];
}

/// What EX makes of a slot's operands: a result, a link or an address.
Word alu(const Slot& slot, Word a, Word b);

/// What a consumer of `source` gets from a producer's `result`.
constexpr Word forwarded(std::uint8_t source, Word result) {
  return source == nzp_source ? nzp_of(result) : result;
}

}  // namespace lc3
