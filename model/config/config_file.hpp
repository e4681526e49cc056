// A machine as a TOML file, whose keys are the names of the settings.
#pragma once

#include <string>

#include "model/config/config.hpp"

namespace lc3 {

/// Applies the preset that the file names, if `takes_preset`, and then the file's settings.
/// Throws FileError if the file cannot be read as TOML, and UsageError for a wrong key or value.
void apply_config_file(const std::string& path, Config& config, bool takes_preset);

}  // namespace lc3
