// KBSR and KBDR. A key is taken from the console only when the program could notice it.
#pragma once

#include <cstdint>
#include <optional>

#include "model/devices/io.hpp"
#include "model/devices/line.hpp"

namespace lc3 {

class Keyboard {
 public:
  /// Each key is ready `interval` instructions after the last was read.
  explicit Keyboard(std::uint32_t interval) : interval_(interval), ready_at_(interval) {}

  Word read(Word address, Moment now, Line& line);
  void write(Word address, Word value);

  /// For a host trap, which waits for its key in no simulated time.
  Service take(Moment now, Line& line);
  /// Blocks until a key is held for the program. Says why, if none will come.
  Stop await(Line& line);

  bool interrupt_enabled() const { return interrupt_enabled_; }
  bool found_no_key() const { return missed_at_.has_value(); }
  /// The instructions up to which it need not be asked. If it found no key, a person may type one
  /// at any time, so soon is soon enough.
  std::uint64_t quiet_until(Moment now) const {
    constexpr std::uint64_t a_moment = 1 << 18;
    return now.instructions >= ready_at_ && missed_at_ ? *missed_at_ + a_moment : ready_at_;
  }
  bool requests_interrupt(Moment now, Line& line) {
    return interrupt_enabled_ && ready(now, line, Need::glance);
  }

  /// A register's value, without the effects of reading it.
  Word peek(Word address, Moment now) const;

 private:
  bool ready(Moment now, Line& line, Need need);
  Key::State hold_key(Line& line, Need need);
  Word consume(Moment now);

  std::uint32_t interval_;
  std::uint64_t ready_at_;
  std::uint64_t last_poll_ = 0;
  std::uint8_t key_ = 0;
  std::optional<std::uint64_t> missed_at_;  ///< The last poll, if it found no key.
  bool held_ = false;
  bool ended_ = false;
  bool interrupt_enabled_ = false;
};

}  // namespace lc3
