#pragma once

#include "model/config/config.hpp"
#include "model/loader/program.hpp"

namespace lc3 {

/// Fills `memory` and gives the registers, as a run starts. `config` has its edition and start.
CpuState power_on(const Program& program, const Config& config, Memory& memory);

}  // namespace lc3
