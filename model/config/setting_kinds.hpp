// Builders for the table of settings. `field` gives the member of a Config, const or not.
#pragma once

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <type_traits>
#include <utility>
#include <vector>

#include "model/config/setting.hpp"

#define LC3_FIELD(member) ([](auto& config) -> auto& { return config.member; })

namespace lc3 {

template <class Field>
using FieldType = std::remove_reference_t<std::invoke_result_t<Field, Config&>>;

template <class Field>
Setting choice(std::string name, std::string help, Field field,
               const std::vector<std::pair<std::string, FieldType<Field>>>& values) {
  std::vector<std::string> names;
  names.reserve(values.size());
  for (const auto& value : values) names.push_back(value.first);
  return {std::move(name), fmt::format("{}", fmt::join(names, "|")), std::move(help),
          [=](Config& config, std::string_view text) {
            field(config) = values[parse_choice(text, names)].second;
          },
          [=](const Config& config) -> SettingValue {
            for (const auto& [text, value] : values) {
              if (value == field(config)) return text;
            }
            return {};
          }};
}

/// A switch that gives its field the value `when_on`.
template <class Field>
Setting toggle(std::string name, std::string help, Field field, bool when_on = true) {
  Setting setting =
      choice(std::move(name), std::move(help), field, {{"true", when_on}, {"false", !when_on}});
  setting.value_name.clear();
  setting.get = [=](const Config& config) -> SettingValue { return field(config) == when_on; };
  return setting;
}

template <class Field>
Setting count(std::string name, std::string help, Field field, std::uint64_t min,
              std::uint64_t max) {
  return {std::move(name), "N", std::move(help),
          [=](Config& config, std::string_view text) {
            field(config) = static_cast<FieldType<Field>>(parse_count(text, min, max));
          },
          [=](const Config& config) -> SettingValue {
            const std::uint64_t value = field(config);
            if (value == Limits::none) return {};
            return value;
          }};
}

}  // namespace lc3
