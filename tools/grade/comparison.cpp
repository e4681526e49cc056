#include "tools/grade/comparison.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <nlohmann/json.hpp>

namespace lc3::grade {

std::string number_text(Word word) {
  return fmt::format("{} (x{:04X})", static_cast<std::int16_t>(word), word);
}

std::string in_quotes(std::string_view text, std::size_t from) {
  constexpr std::size_t before = 60;
  constexpr std::size_t longest = 160;
  const std::size_t start = std::min(from - std::min(from, before), text.size());
  const nlohmann::json shown = std::string(text.substr(start, longest));
  return fmt::format("{}{}{}", start > 0 ? "..." : "",
                     shown.dump(-1, ' ', true, nlohmann::json::error_handler_t::replace),
                     text.size() > start + longest ? "..." : "");
}

Difference compare_text(const std::string& what, std::string_view expected,
                        std::string_view found) {
  if (expected == found) return std::nullopt;
  const std::size_t same = std::ranges::mismatch(expected, found).in1 - expected.begin();
  return fmt::format("{}: expected {}, found {}", what, in_quotes(expected, same),
                     in_quotes(found, same));
}

Location Comparison::locate(std::string_view place) const {
  return Locator{[this](const std::string& name) { return loaded.address_of(name); },
                 [this](Location location) { return read(location); }}
      .locate(place);
}

Difference Comparison::words(const std::string& what, Location first,
                             const std::vector<Value>& expected) const {
  std::vector<Word> all(expected.size());
  std::ranges::transform(expected, all.begin(),
                         [this](const Value& each) { return loaded.word_of(each); });
  for (std::size_t n = 0; n < all.size(); ++n) {
    const Word wanted = all[n];
    const Word found = read({first.is_register, static_cast<Word>(first.place + n)});
    if (found == wanted) continue;
    return fmt::format("{}{}: expected {}, found {}", what,
                       expected.size() > 1 ? fmt::format("[{}]", n) : "", number_text(wanted),
                       number_text(found));
  }
  return std::nullopt;
}

Difference Comparison::binding(const Binding& expected) const {
  const Location first = locate(expected.place);
  Difference by_words = words(expected.place, first, expected.words);
  if (!by_words || !expected.is_text) return by_words;
  constexpr std::size_t overrun = 20;
  std::string wanted;
  std::string found;
  for (const Value& letter : expected.words) wanted += static_cast<char>(letter.number);
  wanted.pop_back();
  for (Word at = first.place; memory[at] != 0 && found.size() < wanted.size() + overrun; ++at)
    found += static_cast<char>(memory[at]);
  return compare_text(expected.place, wanted, found).value_or(*by_words);
}

}  // namespace lc3::grade
