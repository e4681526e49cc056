#include "model/assembler/labels.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/support/nearest.hpp"
#include "model/support/number.hpp"
#include "model/support/text.hpp"

namespace lc3::assembler {

void Labels::define(const Token& label, Word address) {
  const auto [entry, added] =
      by_upper_name_.try_emplace(to_upper(label.text), Definition{address, label.place.line});
  if (added) {
    symbols_.push_back({std::string(label.text), address});
  } else {
    diagnostics_.error(
        label.place, fmt::format("label {} is defined twice", quote(label.text)),
        fmt::format("the first is on line {}; case does not matter", entry->second.line));
  }
}

std::optional<Word> Labels::find(std::string_view text) const {
  // A name may hold a hyphen, so the whole text comes first.
  auto found = by_upper_name_.find(to_upper(text));
  if (found != by_upper_name_.end()) return found->second.address;

  const std::size_t sign = text.find_last_of("+-");
  // x-30 is a number even where X is a label.
  if (sign == std::string_view::npos || parse_number(text)) return {};
  found = by_upper_name_.find(to_upper(text.substr(0, sign)));
  const auto distance = parse_address(text.substr(sign + 1));
  if (found == by_upper_name_.end() || !distance) return {};
  return found->second.address + (text[sign] == '+' ? *distance : -*distance);
}

void Labels::report_undefined(const Token& use) const {
  // Bounds the search for a hint, which costs the square of the length for each label.
  constexpr std::size_t longest_hinted = 40;
  std::optional<std::string> meant;
  if (!diagnostics_.full() && use.text.size() <= longest_hinted) {
    std::vector<std::string> names(symbols_.size());
    std::ranges::transform(symbols_, names.begin(), &Symbol::name);
    meant = nearest(use.text, names);
  }
  diagnostics_.error(use.place, fmt::format("undefined label {}", quote(use.text)),
                     meant ? fmt::format("did you mean {}?", quote(*meant)) : "");
}

}  // namespace lc3::assembler
