// A machine as a TOML file, whose keys are the names of the settings.
#pragma once

#include <optional>
#include <string>

#include "model/config/config.hpp"

namespace lc3 {

/// The file's settings over `preset`, or without one over the preset that the file names.
/// Throws FileError if the file cannot be read as TOML, and UsageError for a wrong key or value.
Config read_config_file(const std::string& path, const std::optional<Config>& preset);

}  // namespace lc3
