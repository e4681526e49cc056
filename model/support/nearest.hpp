#pragma once

#include <optional>
#include <span>
#include <string>
#include <string_view>

namespace lc3 {

/// The candidate that `typed` is most likely a slip for, ignoring case; none if all are far off.
std::optional<std::string> nearest(std::string_view typed, std::span<const std::string> candidates);

}  // namespace lc3
