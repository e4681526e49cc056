// KBSR and KBDR. A key is taken from the console only when the program could notice it.
#pragma once

#include <cstdint>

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
  /// No key is ready before so many instructions have retired.
  std::uint64_t ready_at() const { return ready_at_; }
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
  bool held_ = false;
  bool ended_ = false;
  bool interrupt_enabled_ = false;
};

}  // namespace lc3
