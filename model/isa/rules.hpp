// Which LC-3 is meant, and what it starts with.
#pragma once

#include <cstdint>

#include "model/isa/memory_map.hpp"
#include "model/isa/retirement.hpp"

namespace lc3 {

struct Rules {
  Edition edition = Edition::second;
  bool host_traps = true;  ///< The simulator serves x20-x25 where their vectors are zero.
  bool ignore_privilege = false;

  constexpr bool third() const { return edition == Edition::third; }
  constexpr bool access_control() const { return third() && !ignore_privilege; }
};

/// Code below user space starts in supervisor mode; the third edition also hands it its stack.
constexpr CpuState initial_state(Word pc, Edition edition) {
  CpuState state{.pc = pc};
  if (pc < user_space) {
    state.psr = flag_z;
    state.saved_sp = 0;
    if (edition == Edition::third) state.r[6] = user_space;
  }
  return state;
}

struct Interrupt {
  std::uint8_t vector = 0;
  std::uint8_t priority = 0;
};

constexpr unsigned priority_of(Word psr) { return (psr & psr_priority) >> 8; }

/// A TRAP (of kind `instruction`), interrupt or exception that has no handler.
struct Fault {
  EventKind kind = EventKind::instruction;
  std::uint8_t vector = 0;
  Word pc = 0;
  Word address = 0;  ///< Of an access violation.
  bool operator==(const Fault&) const = default;
};

}  // namespace lc3
