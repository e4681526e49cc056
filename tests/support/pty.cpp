#include "tests/support/pty.hpp"

#include <fmt/format.h>
#include <poll.h>
#include <sys/wait.h>
#include <termios.h>
#include <unistd.h>
#ifdef __APPLE__
#include <util.h>
#else
#include <pty.h>
#include <utmp.h>
#endif

#include <array>
#include <cerrno>
#include <chrono>
#include <csignal>
#include <system_error>

namespace lc3 {
namespace {

constexpr std::chrono::minutes patience{1};

void require(bool succeeded, const char* call) {
  if (!succeeded) throw std::system_error(errno, std::generic_category(), call);
}

tcflag_t local_modes(int terminal) {
  termios settings{};
  require(tcgetattr(terminal, &settings) == 0, "tcgetattr");
  return settings.c_lflag;
}

bool is_sleeping(pid_t process) {
  return run_command({"ps", "-o", "state=", "-p", std::to_string(process)}).out.starts_with('S');
}

}  // namespace

Pty::Pty(const std::vector<std::string>& command) {
  require(openpty(&keyboard_, &terminal_, nullptr, nullptr, nullptr) == 0, "openpty");
  first_modes_ = local_modes(terminal_);
  child_ = fork();
  require(child_ >= 0, "fork");
  if (child_ == 0) {
    close(keyboard_);
    login_tty(terminal_);
    become_command(command);
  }
}

Pty::~Pty() {
  if (child_ > 0) {
    kill(child_, SIGKILL);
    waitpid(child_, nullptr, 0);
  }
  close(terminal_);
  close(keyboard_);
}

void Pty::type(std::string_view keys) const {
  require(write(keyboard_, keys.data(), keys.size()) == std::ssize(keys), "write");
}

void Pty::send_signal(int signal) const {
  require(child_ > 0 && kill(child_, signal) == 0, "kill");
}

bool Pty::is_raw() const { return (local_modes(terminal_) & (ICANON | ECHO)) == 0; }

bool Pty::has_first_settings() const { return local_modes(terminal_) == first_modes_; }

bool Pty::wait_until(const std::function<bool()>& condition) {
  const auto deadline = std::chrono::steady_clock::now() + patience;
  while (!condition()) {
    const bool ended = has_ended();
    if (!read_screen(2) && ended) return condition();
    if (std::chrono::steady_clock::now() > deadline) return false;
  }
  return true;
}

bool Pty::wait_for(std::string_view text) {
  return wait_until([&] { return screen_.find(text) != std::string::npos; });
}

bool Pty::wait_until_asleep() {
  int streak = 0;
  return wait_until([&] {
    streak = is_sleeping(child_) ? streak + 1 : 0;
    return streak == 8;
  });
}

CommandResult Pty::finish() {
  if (!wait_until([this] { return has_ended(); })) send_signal(SIGKILL);
  CommandResult result = reap(child_);
  child_ = -1;
  while (read_screen(0)) {
  }
  result.out = screen_;
  return result;
}

bool Pty::read_screen(int milliseconds) {
  pollfd request{keyboard_, POLLIN, 0};
  if (poll(&request, 1, milliseconds) <= 0) return false;
  std::array<char, 4096> bytes{};
  const ssize_t count = read(keyboard_, bytes.data(), bytes.size());
  for (ssize_t i = 0; i < count; ++i) {
    if (bytes[i] != '\r') screen_ += bytes[i];
  }
  return count > 0;
}

bool Pty::has_ended() const {
  siginfo_t info{};
  return child_ < 0 || waitid(P_PID, child_, &info, WEXITED | WNOHANG | WNOWAIT) != 0 ||
         info.si_pid != 0;
}

}  // namespace lc3
