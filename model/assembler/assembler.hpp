#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/image/image.hpp"

namespace lc3 {

inline constexpr std::size_t max_source_lines = 500'000;

/// Assembles `source`, which messages call `path`. Appends each warning as a complete message.
/// Throws one FileError that holds every error.
Image assemble(std::string_view source, const std::string& path,
               std::vector<std::string>& warnings);

}  // namespace lc3
