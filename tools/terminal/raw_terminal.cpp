#include "tools/terminal/raw_terminal.hpp"

#include <termios.h>
#include <unistd.h>

#include <array>
#include <cerrno>

#include "model/support/signals.hpp"

namespace lc3 {
namespace {

constexpr std::array job_signals{SIGTSTP, SIGCONT};
constexpr std::array fatal_signals{SIGINT,  SIGTERM, SIGHUP, SIGQUIT, SIGPIPE, SIGABRT,
                                   SIGSEGV, SIGBUS,  SIGILL, SIGFPE,  SIGXCPU, SIGXFSZ};

// Signal handlers share these, and so everything in this namespace is async-signal-safe.
termios cooked_settings;
volatile std::sig_atomic_t is_raw = 0;

bool in_foreground() {
  const pid_t group = tcgetpgrp(STDIN_FILENO);
  return group < 0 || group == getpgrp();  // Without job control there is no background.
}

void make_raw() {
  if (is_raw == 0 && tcgetattr(STDIN_FILENO, &cooked_settings) != 0) return;
  termios settings = cooked_settings;
  settings.c_lflag &= ~(ICANON | ECHO);
  settings.c_cc[VMIN] = 1;
  settings.c_cc[VTIME] = 0;
  is_raw = 1;
  tcsetattr(STDIN_FILENO, TCSANOW, &settings);
}

void restore() {
  if (is_raw != 0 && in_foreground()) tcsetattr(STDIN_FILENO, TCSANOW, &cooked_settings);
  is_raw = 0;
}

void on_continue(int /*signal*/) {
  const int saved_errno = errno;
  if (in_foreground()) {
    make_raw();
  } else {
    is_raw = 0;
  }
  errno = saved_errno;
}

/// Lets the signal do what it does by default, with the terminal as it was found. Only a stop
/// comes back from that.
void on_stop_or_death(int signal) {
  const int saved_errno = errno;
  restore();
  handle_signal(signal, SIG_DFL);
  raise(signal);
  handle_signal(signal, on_stop_or_death);
  on_continue(signal);  // An orphaned job is not stopped, and so gets no SIGCONT.
  errno = saved_errno;
}

}  // namespace

RawTerminal::RawTerminal() {
  outer_actions_.emplace_back(SIGCONT, handle_signal(SIGCONT, on_continue));
  outer_actions_.emplace_back(SIGTSTP, handle_signal(SIGTSTP, on_stop_or_death));
  for (const int signal : fatal_signals) {
    struct sigaction outer = {};
    sigaction(signal, nullptr, &outer);
    if (outer.sa_handler != SIG_DFL) continue;
    outer_actions_.emplace_back(signal, handle_signal(signal, on_stop_or_death));
  }
  claim();
}

RawTerminal::~RawTerminal() {
  const BlockedSignals blocked(job_signals);
  restore();
  for (const auto& [signal, outer] : outer_actions_) {
    // A handler that someone has installed over ours stays.
    struct sigaction current = {};
    sigaction(signal, nullptr, &current);
    if (current.sa_handler == on_stop_or_death || current.sa_handler == on_continue) {
      sigaction(signal, &outer, nullptr);
    }
  }
}

bool RawTerminal::claim() {
  const BlockedSignals blocked(job_signals);
  if (!in_foreground()) return false;
  if (is_raw == 0) make_raw();
  return true;
}

}  // namespace lc3
