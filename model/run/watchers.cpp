#include "model/run/watchers.hpp"

namespace lc3 {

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
