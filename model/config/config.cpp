#include "model/config/config.hpp"

#include <algorithm>
#include <numeric>

#include "model/support/errors.hpp"

namespace lc3 {

void validate(const Config& config) {
  if (!config.timing.interlock && !is_pipelined(config.engine)) {
    throw UsageError("--no-interlock needs a pipeline to go wrong; use --engine pipeline");
  }
}

std::optional<double> nanoseconds(const Config& config, std::uint64_t cycles) {
  const auto& delays = config.stage_delays;
  if (delays.empty()) return std::nullopt;
  const double period = config.engine == EngineKind::functional
                            ? std::accumulate(delays.begin(), delays.end(), 0.0)
                            : std::ranges::max(delays);
  return period * static_cast<double>(cycles) / 1000;
}

}  // namespace lc3
