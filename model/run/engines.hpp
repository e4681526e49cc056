#pragma once

#include <functional>
#include <memory>

#include "model/config/config.hpp"
#include "model/verilated/rtl_engine.hpp"

namespace lc3 {

/// The engine that `config` names, ready to run the program on `board` from `start`.
std::unique_ptr<Engine> make_engine(const Config& config, Rules rules, const CpuState& start,
                                    Board& board);

using EngineFactory = std::function<decltype(make_engine)>;

/// The waveform is complete once the session has gone.
EngineFactory rtl_with_waveform(std::ostream& vcd);

}  // namespace lc3
