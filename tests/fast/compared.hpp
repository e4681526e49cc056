// Everything that a run reports, to hold the fast engine against the SystemC pipeline.
#pragma once

#include <string>
#include <vector>

#include "model/fast/fast_engine.hpp"
#include "tests/harness/harness.hpp"

namespace lc3 {

struct Reported : Result {
  std::string reports;  ///< The text of --profile, --hotspots, --callgrind, --folded and the JSON.
  JitCounts jit;
};

/// Its events have no values or cycles, since those of a batch have none.
Reported report(const Program& program, const Config& config, const std::string& keys = {},
                const Prepare& prepare = {}, const EngineFactory& factory = make_engine);

/// Empty if they agree.
std::string first_difference(const Reported& expected, const Reported& actual);

inline Config on_fast(Config config, JitMode jit = JitMode::always) {
  config.engine = EngineKind::fast;
  config.jit = jit;
  return config;
}

}  // namespace lc3
