// Numbers as LC-3 programmers write them, in source files and on the command line.
#pragma once

#include <cstdint>
#include <optional>
#include <string_view>

namespace lc3 {

struct Number {
  std::int64_t value = 0;  ///< Saturates, so a huge number is out of range rather than misread.
  int radix = 10;
};

/// Reads `10`, `#10`, `x3000`, `0x3000`, `b101` or `0b101`, in either case, with a sign before or
/// after the prefix. A leading zero does not mean octal.
std::optional<Number> parse_number(std::string_view text);

/// A number from 0 to xFFFF.
std::optional<std::uint16_t> parse_address(std::string_view text);

/// Bare digits, with no prefix or sign, that make a number from 0 to xFFFF.
std::optional<std::uint16_t> parse_digits(std::string_view digits, int radix);

}  // namespace lc3
