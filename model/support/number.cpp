#include "model/support/number.hpp"

#include <algorithm>
#include <charconv>
#include <initializer_list>
#include <limits>

namespace lc3 {
namespace {

bool take(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* found =
      std::ranges::find_if(prefixes, [&](std::string_view p) { return text.starts_with(p); });
  if (found == prefixes.end()) return false;
  text.remove_prefix(found->size());
  return true;
}

std::optional<std::int64_t> magnitude(std::string_view digits, int radix) {
  constexpr std::uint64_t largest = std::numeric_limits<std::int64_t>::max();
  std::uint64_t value = largest;  // from_chars leaves it alone on overflow.
  const char* first = digits.data();
  const char* end = first + digits.size();
  if (digits.empty() || std::from_chars(first, end, value, radix).ptr != end) return {};
  return std::min(value, largest);
}

}  // namespace

std::optional<Number> parse_number(std::string_view text) {
  std::optional<int> sign;
  const auto take_sign = [&] {
    if (!sign && take(text, {"-"})) sign = -1;
    if (!sign && take(text, {"+"})) sign = 1;
  };
  take_sign();
  take(text, {"#"});
  take_sign();
  int radix = 10;
  if (take(text, {"x", "X", "0x", "0X"})) {
    radix = 16;
  } else if (take(text, {"b", "B", "0b", "0B"})) {
    radix = 2;
  }
  take_sign();
  const auto value = magnitude(text, radix);
  if (!value) return {};
  return Number{sign.value_or(1) * *value, radix};
}

std::optional<std::uint16_t> parse_address(std::string_view text) {
  const auto number = parse_number(text);
  if (!number || number->value < 0 || number->value > 0xFFFF) return {};
  return number->value;
}

std::optional<std::uint16_t> parse_digits(std::string_view digits, int radix) {
  const auto value = magnitude(digits, radix);
  if (!value || *value > 0xFFFF) return {};
  return *value;
}

}  // namespace lc3
