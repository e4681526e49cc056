#include "tools/terminal/interrupt.hpp"

#include <sys/select.h>

#include <array>
#include <cerrno>

#include "tools/terminal/signals.hpp"

namespace lc3 {
namespace {

constexpr std::array interrupt_signals{SIGINT, SIGTERM, SIGHUP};

volatile std::sig_atomic_t interrupt_flag = 0;

}  // namespace

void catch_interrupts() {
  for (const int signal : interrupt_signals) handle_signal(signal, [](int) { interrupt_flag = 1; });
}

void catch_ctrl_c() {
  handle_signal(SIGINT, [](int) { interrupt_flag = 1; });
}

bool interrupted() { return interrupt_flag != 0; }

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
