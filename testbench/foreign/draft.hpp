#pragma once

#include <string>
#include <vector>

namespace lc3 {

/// A description of the design in `sources`, guessed from its names. What could not be told is
/// "?", or a comment. Throws SetupError.
std::string draft_description(const std::vector<std::string>& sources);

}  // namespace lc3
