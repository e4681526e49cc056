#pragma once

#include <map>
#include <string>

#include "model/config/config.hpp"

namespace lc3 {

/// The settings that differ from their defaults and yet cannot do what they are for. Each name has
/// a sentence that says why.
std::map<std::string, std::string> idle_settings(const Config& config);

}  // namespace lc3
