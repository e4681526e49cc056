// The coverage bins of the bundled pipeline.
#pragma once

#include "testbench/coverage/cross.hpp"

namespace lc3 {

/// In the order of pipeline_bins().
enum class BinGroup { opcode, dependence, branch, interrupt };

const Crosses& pipeline_bins();

/// A name that its axis lacks is a mistake in the caller.
std::size_t bin_number(BinGroup group, std::initializer_list<std::string_view> names);

}  // namespace lc3
