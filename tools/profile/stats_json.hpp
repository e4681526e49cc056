#pragma once

#include <optional>
#include <string>

#include "model/run/session.hpp"
#include "tools/profile/statistics.hpp"

namespace lc3 {

/// The text of --stats. `input` is the file that the keys came from.
std::string stats_json(const Statistics& statistics, const Outcome& outcome, const Session& session,
                       const std::optional<std::string>& input);

}  // namespace lc3
