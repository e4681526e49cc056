#include "model/config/setting.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <cstdlib>

#include "model/support/errors.hpp"
#include "model/support/nearest.hpp"
#include "model/support/number.hpp"
#include "model/support/text.hpp"

namespace lc3 {
namespace {

/// Doubles hold every whole number up to here.
constexpr double largest_count = 9e15;

std::optional<std::uint64_t> read_count(std::string text) {
  std::erase(text, '_');
  char* stop = nullptr;
  double value = std::strtod(text.c_str(), &stop);
  if (text.empty() || stop != text.data() + text.size()) {
    const auto number = parse_number(text);
    if (!number) return std::nullopt;
    value = static_cast<double>(number->value);
  }
  if (value < 0 || value > largest_count || value != std::floor(value)) return std::nullopt;
  return static_cast<std::uint64_t>(value);
}

}  // namespace

std::optional<std::string> Setting::text(const Config& config) const {
  return std::visit(
      []<class T>(const T& value) -> std::optional<std::string> {
        if constexpr (std::is_same_v<T, std::monostate>) {
          return std::nullopt;
        } else {
          return fmt::format("{}", value);
        }
      },
      get(config));
}

void Setting::set(Config& config, std::string_view text) const {
  reading_option(name, [&] { parse(config, text); });
}

std::uint64_t parse_count(std::string_view text, std::uint64_t min, std::uint64_t max) {
  const auto value = read_count(std::string(text));
  if (value && *value >= min && *value <= max) return *value;
  max = std::min(max, static_cast<std::uint64_t>(largest_count));
  throw UsageError(fmt::format("'{}' is not a whole number from {} to {}", text, min, max));
}

std::size_t parse_choice(std::string_view text, std::span<const std::string> names) {
  for (std::size_t index = 0; index < names.size(); ++index) {
    if (to_upper(names[index]) == to_upper(text)) return index;
  }
  throw UsageError(fmt::format("'{}' is not one of {}{}", text, fmt::join(names, ", "),
                               text.size() > 2 ? did_you_mean(text, names) : ""));
}

}  // namespace lc3
