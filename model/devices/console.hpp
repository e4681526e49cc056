// The keys and the screen, as the machine sees them. The model never touches a real terminal.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>

namespace lc3 {

struct Key {
  enum class State : std::uint8_t { pressed, not_yet, ended, interrupted };
  State state = State::not_yet;
  std::uint8_t code = 0;
};

/// How much a caller needs a key. Only a person's keys can be `not_yet`: a file or a pipe is
/// always waited for, so that a scripted run does not depend on when its bytes arrive.
enum class Need : std::uint8_t {
  glance,  ///< The program has other work: answer at once. May be asked at every instruction.
  idle,    ///< The program does nothing but poll: the console may rest a little first.
  wait,    ///< The program cannot go on without one.
};

class Console {
 public:
  virtual ~Console() = default;
  /// Takes the next key, if there is one.
  virtual Key take_key(Need need) = 0;
  virtual void print(std::string_view bytes) = 0;
};

/// Keys from one string, output into another.
class ScriptedConsole : public Console {
 public:
  explicit ScriptedConsole(std::string keys = {}) : keys_(std::move(keys)) {}

  Key take_key(Need /*need*/) override {
    if (taken_ == keys_.size()) return {Key::State::ended};
    return {Key::State::pressed, static_cast<std::uint8_t>(keys_[taken_++])};
  }
  void print(std::string_view bytes) override { output_ += bytes; }

  void add_keys(std::string_view keys) { keys_ += keys; }
  const std::string& output() const { return output_; }

 private:
  std::string keys_;
  std::size_t taken_ = 0;
  std::string output_;
};

}  // namespace lc3
