#pragma once

#include <csignal>
#include <span>

namespace lc3 {

/// Installs `handler` unless the signal is being ignored, and returns the action that it had.
/// System calls resume after the handler, so no output is lost to it.
struct sigaction handle_signal(int signal, void (*handler)(int));

/// Holds signals back while it lives.
class BlockedSignals {
 public:
  /// All that can be held.
  BlockedSignals();
  explicit BlockedSignals(std::span<const int> signals);
  BlockedSignals(const BlockedSignals&) = delete;
  BlockedSignals& operator=(const BlockedSignals&) = delete;
  ~BlockedSignals();

  const sigset_t& outer_mask() const { return outer_mask_; }

 private:
  sigset_t outer_mask_{};
};

}  // namespace lc3
