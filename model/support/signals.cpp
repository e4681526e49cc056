#include "model/support/signals.hpp"

namespace lc3 {

struct sigaction handle_signal(int signal, void (*handler)(int)) {
  struct sigaction before = {};
  sigaction(signal, nullptr, &before);
  if (before.sa_handler == SIG_IGN) return before;
  struct sigaction action = {};
  action.sa_handler = handler;
  action.sa_flags = SA_RESTART | SA_NODEFER;  // A handler may raise its own signal.
  sigemptyset(&action.sa_mask);
  sigaction(signal, &action, nullptr);
  return before;
}

BlockedSignals::BlockedSignals() {
  sigset_t mask;
  sigfillset(&mask);
  pthread_sigmask(SIG_BLOCK, &mask, &outer_mask_);
}

BlockedSignals::BlockedSignals(std::span<const int> signals) {
  sigset_t mask;
  sigemptyset(&mask);
  for (const int signal : signals) sigaddset(&mask, signal);
  pthread_sigmask(SIG_BLOCK, &mask, &outer_mask_);
}

BlockedSignals::~BlockedSignals() { pthread_sigmask(SIG_SETMASK, &outer_mask_, nullptr); }

}  // namespace lc3
