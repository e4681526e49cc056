#pragma once

#include <string>

#include "model/run/session.hpp"
#include "tools/profile/statistics.hpp"

namespace lc3 {

/// The text of --profile: the tutorial VM's block, then the cycles, branches and caches.
std::string summary_text(const Statistics& statistics, const Outcome& outcome,
                         const Config& config);

}  // namespace lc3
