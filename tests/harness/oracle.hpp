// The timing rules as a student applies them: one event at a time, in program order, with no
// latches. It shares no code with any engine's timing.
#pragma once

#include <string>

#include "tests/harness/harness.hpp"

namespace lc3 {

/// Works out every event's charge, cycle and producer, and which words go stale, from the effects
/// in `result`. Returns the first disagreement with what the engine reported, or "".
/// It knows the second edition, every forwarding and resolve stage, the not-taken and stall
/// policies, and memory that takes one cycle.
std::string timing_error(const Program& program, const Timing& timing, const Result& result);

}  // namespace lc3
