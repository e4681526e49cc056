#include "tools/terminal/host_console.hpp"

#include <unistd.h>

#include <algorithm>

#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace lc3 {
namespace {

using std::chrono::microseconds;

/// Looks are spaced by time rather than by count, so a game that polls once a frame misses none.
constexpr microseconds time_between_looks{2'000};
constexpr std::int64_t polls_between_rests = 256;
constexpr microseconds longest_rest{50'000};

/// Short at first, since programs count polls to time a delay: 30,000 of them rest for 0.4 s in
/// all. A program that goes on waiting soon sleeps nearly all the time.
microseconds nth_rest(std::int64_t n) {
  n = std::min<std::int64_t>(n, 1000);
  return std::min(microseconds(n * n * 3 / 4), longest_rest);
}

}  // namespace

HostConsole::HostConsole(const std::optional<std::string>& input_file)
    : keys_(input_file),
      keys_from_file_(input_file.has_value()),
      screen_is_terminal_(isatty(STDOUT_FILENO) != 0) {}

Key HostConsole::take_key(Need need) {
  const bool must_wait = need == Need::wait || !keys_.is_terminal() || keys_.has_answer();
  const Key key = must_wait ? keys_.wait() : poll_person(need);
  if (key.state == Key::State::pressed) idle_polls_ = 0;
  return key;
}

Key HostConsole::poll_person(Need need) {
  if (need == Need::idle && ++idle_polls_ % polls_between_rests == 0) {
    return keys_.take(nth_rest(idle_polls_ / polls_between_rests));
  }
  const auto now = std::chrono::steady_clock::now();
  if (now < next_look_) return {Key::State::not_yet};
  next_look_ = now + time_between_looks;
  return keys_.take(microseconds::zero());
}

void HostConsole::print(std::string_view bytes) {
  if (bytes.empty()) return;
  idle_polls_ = 0;
  write_stdout(bytes);
  if (screen_is_terminal_) flush_stdout();
}

bool HostConsole::wait_for_line() {
  if (keys_from_file_ && !lines_) lines_.emplace(std::nullopt);
  KeySource& source = lines_ ? *lines_ : keys_;
  Key key;
  do {
    key = source.wait();
  } while (key.state == Key::State::pressed && key.code != '\n');
  return !interrupted();
}

}  // namespace lc3
