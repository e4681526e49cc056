#include "model/run/watchers.hpp"

#include <fmt/format.h>

#include "model/isa/encoding.hpp"

namespace lc3 {

std::optional<std::string> LinkWatcher::see(const Effect& event) {
  if (said_ || event.kind != EventKind::instruction) return std::nullopt;
  const Instruction instruction{event.word};
  if (trap_pc_ && instruction.opcode() == Opcode::JMP && instruction.base() == 7) {
    said_ = true;
    return fmt::format(
        "warning: the RET at x{:04X} uses the R7 that the TRAP at x{:04X} wrote. Save R7 around "
        "the TRAP, or run with --isa 3 if the program is for the third edition",
        event.pc, *trap_pc_);
  }
  for (const RegisterWrite& write : event.writes) {
    if (write.index != 7) continue;
    const bool host_trap = !event.accesses.empty() && event.accesses[0].kind == AccessKind::service;
    trap_pc_ = host_trap ? std::optional(event.pc) : std::nullopt;
  }
  return std::nullopt;
}

void IdleWatcher::restart(const CpuState& cpu) {
  start_ = cpu_ = cpu;
  looped_ = disturbed_ = false;
}

void IdleWatcher::see(const Effect& event) {
  if (event.kind == EventKind::refetch) return;
  for (const Access& access : event.accesses) {
    if (access.kind != AccessKind::read || is_device(access.address)) disturbed_ = true;
  }
  apply(event, cpu_);
  looped_ = looped_ || cpu_ == start_;
}

}  // namespace lc3
