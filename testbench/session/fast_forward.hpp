#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "model/devices/tape.hpp"
#include "testbench/session/session.hpp"

namespace lc3 {

/// A cycle, or the first run of the instruction at an address.
struct RunPoint {
  std::uint64_t cycle = 1;
  std::optional<Word> address;
};

/// Sets up `session`, whose console is `tape`, to fast-forward to `point`. An address is known to
/// be on the right path only after its fetch, so a first run finds its cycle, and the tape is
/// rewound.
void fast_forward(Session& session, RunPoint point, Tape& tape,
                  const std::function<bool()>& interrupted);

}  // namespace lc3
