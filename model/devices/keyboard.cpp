#include "model/devices/keyboard.hpp"

#include "model/isa/memory_map.hpp"

namespace lc3 {
namespace {

/// Polls this few instructions apart leave no room for other work.
constexpr std::uint64_t idle_loop_length = 16;

}  // namespace

Word Keyboard::read(Word address, Moment now, Line& line) {
  if (address == reg::kbdr) return ready(now, line, Need::glance) ? consume(now) : key_;
  const bool idle = now.instructions - last_poll_ <= idle_loop_length;
  last_poll_ = now.instructions;
  if (!ready(now, line, idle ? Need::idle : Need::glance) && ended_) ++line.polls_after_end;
  return peek(address, now);
}

void Keyboard::write(Word address, Word value) {
  if (address != reg::kbsr) return;
  interrupt_enabled_ = (value & status_interrupt_enable) != 0;
  missed_at_.reset();
}

Service Keyboard::take(Moment now, Line& line) {
  if (const Stop refusal = await(line); refusal != Stop::none) return {.refusal = refusal};
  return {.value = consume(now)};
}

Stop Keyboard::await(Line& line) {
  switch (hold_key(line, Need::wait)) {
    case Key::State::pressed: return Stop::none;
    case Key::State::interrupted: return Stop::interrupted;
    default: return Stop::end_of_input;
  }
}

Word Keyboard::peek(Word address, Moment now) const {
  if (address == reg::kbdr) return key_;
  return (held_ && now.instructions >= ready_at_ ? status_ready : 0) |
         (interrupt_enabled_ ? status_interrupt_enable : 0);
}

bool Keyboard::ready(Moment now, Line& line, Need need) {
  if (now.instructions < ready_at_) return false;
  if (hold_key(line, need) != Key::State::pressed) missed_at_ = now.instructions;
  return held_;
}

Key::State Keyboard::hold_key(Line& line, Need need) {
  if (held_) return Key::State::pressed;
  const Key key = line.console->take_key(need);
  held_ = key.state == Key::State::pressed;
  ended_ = key.state == Key::State::ended;
  if (held_) key_ = key.code;
  missed_at_.reset();
  return key.state;
}

Word Keyboard::consume(Moment now) {
  held_ = false;
  ready_at_ = now.instructions + 1 + interval_;
  return key_;
}

}  // namespace lc3
