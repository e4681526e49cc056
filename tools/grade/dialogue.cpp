#include "tools/grade/dialogue.hpp"

#include <algorithm>

namespace lc3::grade {

std::string Dialogue::plain(std::string_view text) const {
  std::string kept(text);
  if (ignore_spacing_)
    std::erase_if(kept, [](char c) { return c == ' ' || c == '\0' || (c >= '\t' && c <= '\r'); });
  return kept;
}

void Dialogue::print(std::string_view bytes) {
  if (flooded()) return;
  output_ += bytes;
  if (!rest_.empty()) unmatched_ += plain(bytes);
}

const std::string* Dialogue::awaited() {
  for (; !rest_.empty(); rest_ = rest_.subspan(1)) {
    const std::string wanted = plain(rest_.front().expect);
    const std::size_t at = unmatched_.find(wanted, searched_ - std::min(searched_, wanted.size()));
    searched_ = at == std::string::npos ? unmatched_.size() : 0;
    if (at == std::string::npos) return &rest_.front().expect;
    unmatched_.erase(0, at + wanted.size());
    keys_ += rest_.front().reply;
  }
  return nullptr;
}

Key Dialogue::take_key(Need /*need*/) {
  if (taken_ == keys_.size()) awaited();
  if (taken_ == keys_.size()) return {Key::State::ended};
  return {Key::State::pressed, static_cast<std::uint8_t>(keys_[taken_++])};
}

}  // namespace lc3::grade
