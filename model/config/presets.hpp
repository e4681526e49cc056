// The pipelines of some well-known courses, as nearly as the settings give them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "model/config/config.hpp"

namespace lc3 {

std::vector<std::string> preset_names();

/// The defaults, changed as the preset says. Throws UsageError, like `Setting::parse`.
Config preset_config(std::string_view name);

}  // namespace lc3
