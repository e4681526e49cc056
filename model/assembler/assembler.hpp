#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/image/image.hpp"

namespace lc3 {

/// Assembles `source`, which messages call `path`. Appends each warning as a complete message.
/// Throws one FileError that holds every error.
Image assemble(std::string_view source, const std::string& path,
               std::vector<std::string>& warnings);

}  // namespace lc3
