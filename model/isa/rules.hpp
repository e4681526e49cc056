// Which LC-3 is meant, and what it starts with.
#pragma once

#include <cstdint>

#include "model/isa/host.hpp"
#include "model/isa/memory_map.hpp"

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

constexpr unsigned priority_of(Word psr) { return (psr & psr_priority) >> 8; }

/// A TRAP (of kind `instruction`), interrupt or exception that has no handler.
struct Fault {
  EventKind kind = EventKind::instruction;
  std::uint8_t vector = 0;
  Word pc = 0;
  Word address = 0;  ///< Of an access violation.
  bool operator==(const Fault&) const = default;
};

constexpr Fault fault_of(const HostRequest& request) {
  const bool denied =
      request.kind == EventKind::exception && request.vector == vectors::access_violation;
  return {request.kind, request.vector, request.pc, denied ? request.argument : Word{0}};
}

}  // namespace lc3
