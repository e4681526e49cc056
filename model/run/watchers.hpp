// Two observers that a session consults for a short while in each slice of a run, so that the
// rest of the slice can go unobserved, at the engine's full speed.
#pragma once

#include <optional>
#include <string>

#include "model/engine/engine.hpp"

namespace lc3 {

/// Finds a RET through an R7 that a host trap wrote: a third-edition habit, which loops for ever
/// in the second.
class LinkWatcher {
 public:
  void restart() { trap_pc_.reset(); }
  bool armed() const { return trap_pc_ && !said_; }
  /// Gives the hint, once in a run.
  std::optional<std::string> see(const Effect& event);

 private:
  std::optional<Word> trap_pc_;
  bool said_ = false;
};

/// Finds a loop that changes nothing and reads no device, which only an interrupt can end.
class IdleWatcher {
 public:
  void restart(const CpuState& cpu);
  void see(const Effect& event);
  bool idle() const { return looped_ && !disturbed_; }

 private:
  CpuState start_;
  CpuState cpu_;
  bool looped_ = false;
  bool disturbed_ = false;
};

}  // namespace lc3
