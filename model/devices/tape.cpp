#include "model/devices/tape.hpp"

#include <algorithm>

namespace lc3 {

std::optional<Key> Tape::replay(std::size_t& next, std::uint64_t now, Need need) const {
  const auto due = [&](std::size_t n) {
    return n < keys_.size() && (need == Need::wait || keys_[n].at <= now);
  };
  if (due(next) && keys_[next].key.state == Key::State::ended) {
    if (!due(next + 1)) return keys_[next].key;
    ++next;
  }
  if (due(next)) return keys_[next++].key;
  if (next < keys_.size() || (need != Need::wait && now < frontier_)) return Key{};
  return std::nullopt;
}

Key Tape::take_key(Need need) {
  if (!clock_) return console_->take_key(need);
  const std::uint64_t now = clock_();
  if (const auto key = replay(position.keys, now, need)) return *key;
  const Key key = console_->take_key(need);
  if (key.state == Key::State::pressed || key.state == Key::State::ended) {
    append(std::max(now, frontier_), key);
    if (key.state == Key::State::pressed) ++position.keys;
  } else {
    // One instruction may poll twice, and must be told the same.
    passed(now + 1);
  }
  return key;
}

void Tape::append(std::uint64_t at, Key key) {
  keys_.push_back({keys_.empty() ? at : std::max(at, keys_.back().at), key});
}

void Tape::print(std::string_view bytes) {
  const std::uint64_t seen = printed_ - std::min(printed_, position.printed);
  if (seen < bytes.size()) console_->print(bytes.substr(seen));
  position.printed += bytes.size();
  printed_ = std::max(printed_, position.printed);
}

void Tape::passed(std::uint64_t instructions) { frontier_ = std::max(frontier_, instructions); }

std::uint64_t Tape::next_key_at() const {
  for (std::size_t n = position.keys; n < keys_.size(); ++n) {
    if (keys_[n].key.state == Key::State::pressed) return keys_[n].at;
  }
  return never;
}

std::uint64_t Tape::next_key_after(std::uint64_t instructions) const {
  const auto later = std::ranges::upper_bound(keys_, instructions, {}, &Keystroke::at);
  return later == keys_.end() ? never : later->at;
}

Stop Tape::await_key() {
  if (next_key_at() != never) return Stop::none;
  if (position.keys < keys_.size()) return Stop::end_of_input;
  const Key key = console_->take_key(Need::wait);
  if (key.state == Key::State::interrupted) return Stop::interrupted;
  append(frontier_ + 1, key);
  return key.state == Key::State::pressed ? Stop::none : Stop::end_of_input;
}

void Tape::type(std::string_view keys) {
  for (const std::uint8_t code : keys) append(frontier_ + 1, {Key::State::pressed, code});
}

void Tape::diverge(std::uint64_t instructions) {
  printed_ = position.printed;
  frontier_ = std::min(frontier_, instructions);
  for (std::size_t n = position.keys; n < keys_.size(); ++n)
    keys_[n].at = std::min(keys_[n].at, instructions);
}

void Tape::forget_keys() { keys_.resize(position.keys); }

}  // namespace lc3
