// The tables that homework on caches and prediction asks for. Each starts with its heading.
#pragma once

#include <vector>

#include "model/timing/timed_state.hpp"
#include "tools/escape/tables.hpp"
#include "tools/flow/source_map.hpp"
#include "tools/view/recording.hpp"

namespace lc3 {

/// A row for each access to a cache, in the order in which they are made.
std::vector<Cells> access_table(const Recording& recording, const Timing& timing);
/// A row for each branch, jump or call that is fetched and commits.
std::vector<Cells> branch_table(const Recording& recording, const Timing& timing,
                                const SourceMap& names);

/// The lines that the caches hold.
std::vector<Cells> cache_contents(const MemoryTiming& memory, const Timing& timing);
/// All that the predictor has learnt.
std::vector<Cells> predictor_contents(const Predictor& predictor, const Timing& timing);

}  // namespace lc3
