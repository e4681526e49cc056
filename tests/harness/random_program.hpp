#pragma once

#include <cstdint>

#include "model/loader/program.hpp"

namespace lc3 {

/// Raw words in which nearly every instruction depends on its neighbours: few registers, short
/// jumps, devices, traps and exceptions. It need not halt, so run it with a limit. With
/// `self_modifying`, stores aim at the next few instructions.
Program random_program(std::uint64_t seed, bool self_modifying);

}  // namespace lc3
