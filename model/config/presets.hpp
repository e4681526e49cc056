// The pipelines of some well-known courses, as nearly as the settings give them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/config/config.hpp"

namespace lc3 {

std::vector<std::string> preset_names();

/// The defaults, changed as the preset says. Throws UsageError, like `Setting::parse`.
void apply_preset(std::string_view name, Config& config);

}  // namespace lc3
