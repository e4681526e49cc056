// The operating system that lies under a program when the host does not serve its traps.
#pragma once

#include <string>
#include <vector>

#include "model/image/image.hpp"

namespace lc3 {

/// The system in the file at `path`, or the bundled one for `edition` if `path` is empty. The image
/// is marked as a system and tells no edition. Appends each warning, and throws FileError.
Image load_system(const std::string& path, Edition edition, std::vector<std::string>& warnings);

}  // namespace lc3
