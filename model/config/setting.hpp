// One named setting of a Config. Flags, help and statistics are all made from the table of them.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <string_view>
#include <variant>

#include "model/config/config.hpp"

namespace lc3 {

/// Empty where a setting is left open.
using SettingValue = std::variant<std::monostate, bool, std::uint64_t, std::string>;

struct Setting {
  std::string name;
  std::string value_name;  ///< Empty for a switch, which takes "true" or "false".
  std::string help;
  /// Throws UsageError, with a message that leaves the setting's name to the caller.
  std::function<void(Config&, std::string_view text)> parse;
  std::function<SettingValue(const Config&)> get;
  std::string group;

  /// The value as `set` takes it; none where the setting is left open.
  std::optional<std::string> text(const Config& config) const;
  /// Throws a UsageError that names the flag and what it allows.
  void set(Config& config, std::string_view text) const;
};

std::span<const Setting> settings();

/// A number in any LC-3 spelling, or as `1e6` or `1_000_000`. Throws UsageError, like `parse`.
std::uint64_t parse_count(std::string_view text, std::uint64_t min, std::uint64_t max);

/// The index of `text` among `names`, in any letter case. Throws UsageError, like `parse`.
std::size_t parse_choice(std::string_view text, std::span<const std::string> names);

}  // namespace lc3
