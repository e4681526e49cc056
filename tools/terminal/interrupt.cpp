#include "tools/terminal/interrupt.hpp"

#include <sys/select.h>

#include <array>
#include <cerrno>

#include "model/support/signals.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace lc3 {
namespace {

constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP, SIGXCPU, SIGPIPE};

volatile std::sig_atomic_t interrupt_flag = 0;
volatile std::sig_atomic_t broken_pipe = 0;

}  // namespace

void catch_interrupts() {
  for (const int signal : interrupt_signals) handle_signal(signal, [](int) { interrupt_flag = 1; });
  handle_signal(SIGPIPE, [](int) { broken_pipe = 1; });
  handle_signal(SIGXFSZ, [](int) {});
}

void die_of_broken_pipe() {
  if (broken_pipe == 0) return;
  handle_signal(SIGPIPE, SIG_DFL);
  raise(SIGPIPE);
}

void catch_ctrl_c() {
  handle_signal(SIGINT, [](int) { interrupt_flag = 1; });
}

bool interrupted() { return interrupt_flag != 0 || broken_pipe != 0 || stdout_error() != 0; }

void clear_interrupt() { interrupt_flag = 0; }

bool sleep_until_readable(std::optional<int> fd, std::optional<std::chrono::microseconds> timeout) {
  fd_set readable;
  FD_ZERO(&readable);
  if (fd) FD_SET(*fd, &readable);
  timespec limit{};
  if (timeout) {
    limit.tv_sec = timeout->count() / 1'000'000;
    limit.tv_nsec = timeout->count() % 1'000'000 * 1000;
  }

  // pselect lets the signals in and sleeps in one step, so none slips in behind the test.
  const BlockedSignals blocked(interrupt_signals);
  if (interrupted()) return false;
  const int ready = pselect(fd.value_or(-1) + 1, &readable, nullptr, nullptr,
                            timeout ? &limit : nullptr, &blocked.outer_mask());
  // A descriptor that cannot be waited for counts as readable: the read then reports its end.
  return ready > 0 || (ready < 0 && errno != EINTR);
}

}  // namespace lc3
