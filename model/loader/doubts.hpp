// Files that load without an error, but likely not as they were meant to. Each gives its warning.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "model/loader/program.hpp"

namespace lc3 {

/// For a classic object, a .hex or a .bin, whose layout nothing in the file vouches for.
std::optional<std::string> doubt_layout(const Image& image, Format format, std::string_view bytes,
                                        const LoadOptions& options);

/// For a run that starts at `program.start()`.
std::optional<std::string> doubt_start(const Program& program);

}  // namespace lc3
