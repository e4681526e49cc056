// The lines of Verilog to look at first: those that failing tests use and passing ones do not.
#pragma once

#include <vector>

#include "testbench/exam/marker.hpp"

namespace lc3 {

/// Builds the core again, with counters, and gives each failure its `lines`.
void name_suspects(CoreDescription core, const ExamOptions& options,
                   const std::vector<Witness>& witnesses, ExamResults& results);

}  // namespace lc3
