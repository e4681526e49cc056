// Runs a timeline, either way, to where a breakpoint holds.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/expression.hpp"

namespace lc3 {

struct Breakpoint {
  enum class Kind : std::uint8_t {
    address,
    watch,
    write,
    event,
    cycle,
    interrupt,
    stall,
    misprediction,
    miss
  };

  Kind kind = Kind::address;
  unsigned number = 0;
  std::string text;         ///< For the list of them.
  std::uint64_t where = 0;  ///< The address or cycle.
  std::optional<Expression> watched;
  Storage storage;  ///< That is written.
  std::optional<Expression> condition;
  bool temporary = false;
  bool enabled = true;
};

struct Hit {
  std::uint64_t cycle = 0;
  unsigned number = 0;
  std::string text;
  Word pc = 0;  ///< Of the last event.
};

struct SearchResult {
  Stop stop = Stop::none;
  std::vector<Hit> hits;  ///< All in the cycle at which the timeline now stands.
};

/// The cycle that it starts in is never a hit. `done`, if given, is asked after each event.
SearchResult search_forward(Timeline& run, const std::vector<Breakpoint>& points,
                            const std::function<bool()>& done = {});
/// Finds the last hit before cycle `before`. Without one, it ends in cycle 1.
SearchResult search_backward(Timeline& run, const std::vector<Breakpoint>& points,
                             std::uint64_t before);
/// The breakpoints on the instruction that is next.
SearchResult search_here(const Timeline& run, const std::vector<Breakpoint>& points);

}  // namespace lc3
