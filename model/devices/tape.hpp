// A console that can be wound back. A run that goes over old ground again gets the same keys at the
// same polls, and what it prints there is not shown twice.
#pragma once

#include <algorithm>
#include <cstdint>
#include <vector>

#include "model/devices/console.hpp"

namespace lc3 {

class Tape final : public Console {
 public:
  struct Position {
    std::size_t keys = 0;
    std::uint64_t misses = 0;  ///< Polls that found no key.
    std::uint64_t printed = 0;
  };

  explicit Tape(Console& console) : console_(&console) {}

  Key take_key(Need need) override {
    if (position.keys < keys_.size()) {
      const Keystroke next = keys_[position.keys];
      if (need == Need::wait || next.after_misses <= position.misses) {
        ++position.keys;
        return {Key::State::pressed, next.code};
      }
      ++position.misses;
      return {Key::State::not_yet};
    }
    if (need != Need::wait && position.misses < misses_) {
      ++position.misses;
      return {Key::State::not_yet};
    }
    const Key key = console_->take_key(need);
    if (key.state == Key::State::pressed && recording) {
      keys_.push_back({position.misses, key.code});
      ++position.keys;
    } else if (key.state != Key::State::ended && key.state != Key::State::pressed &&
               need != Need::wait) {
      misses_ = ++position.misses;
    }
    return key;
  }

  void print(std::string_view bytes) override {
    const std::uint64_t seen = printed_ - std::min(printed_, position.printed);
    if (seen < bytes.size()) console_->print(bytes.substr(seen));
    position.printed += bytes.size();
    printed_ = std::max(printed_, position.printed);
  }

  /// The run takes another course from here: all that it prints is new. Its keys stay typed ahead.
  void diverge() {
    printed_ = position.printed;
    misses_ = position.misses;
  }

  Position position;
  bool recording = false;

 private:
  struct Keystroke {
    std::uint64_t after_misses = 0;
    std::uint8_t code = 0;
  };

  Console* console_;
  std::vector<Keystroke> keys_;
  std::uint64_t misses_ = 0;
  std::uint64_t printed_ = 0;
};

}  // namespace lc3
