// The datapath's wires that are in use in a cycle. page/figure.js draws them under these names.
#pragma once

#include "tools/view/story.hpp"

namespace lc3 {

/// Each name with what it carries, which may be nothing to show.
using Wires = std::vector<std::pair<std::string_view, std::string>>;

Wires wires_in_use(const Step& step, std::uint32_t at, const Wording& words);

/// The optional parts and paths that this machine has.
std::vector<std::string> datapath_features(const Timing& timing);

}  // namespace lc3
