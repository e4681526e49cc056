#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lc3 {

/// The candidate that `typed` is most likely a slip for, ignoring case; none if all are far off.
std::optional<std::string> nearest(std::string_view typed, std::span<const std::string> candidates);

/// "; did you mean NEAREST?", to end a message, or else `otherwise`.
std::string did_you_mean(std::string_view typed, std::span<const std::string> candidates,
                         std::string_view otherwise = {});

}  // namespace lc3
