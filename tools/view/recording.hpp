// A window of what the SystemC pipeline did, step by step. Every view is drawn from one of these.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "model/pipeline/latches.hpp"

namespace lc3 {

inline constexpr std::array<const char*, 5> stage_names{"IF", "ID", "EX", "MEM", "WB"};

/// One fetch of one word: a row of the chart.
struct Flight {
  Word pc = 0;
  Word word = 0;
  std::uint32_t first_step = 0;
  std::uint32_t last_step = 0;
  std::optional<Word> squashed_by;
  std::optional<Retirement> event;  ///< What it became, if it committed.
};

inline constexpr std::uint32_t no_flight = UINT32_MAX;

struct Step {
  std::uint64_t cycle = 0;
  std::uint32_t cycles = 1;                ///< All after the first are frozen.
  std::array<std::uint32_t, 5> flights{};  ///< By stage.
  Hazards hazards;
  Stage redirect = Stage::none;
  Cause cause = Cause::control;
  std::uint32_t fetch_wait = 0;
  std::uint32_t data_wait = 0;
  Word a = 0;  ///< What ID read,
  Word b = 0;
  Word result = 0;  ///< and what EX made.

  bool stalls() const { return hazards.stall && redirect == Stage::none; }
  bool forwards_into(unsigned stage) const {
    if (stage == 1) return hazards.id_a != Stage::none;
    if (stage == 2) return hazards.ex_a != Stage::none || hazards.ex_b != Stage::none;
    return stage == 3 && hazards.mem_b != Stage::none;
  }
};

/// An entry of a predictor's or cache's table, from a step on.
struct TableChange {
  std::uint32_t step = 0;
  std::uint32_t index = 0;
  std::uint32_t value = 0;
};

struct Recording {
  std::vector<Step> steps;
  std::vector<Flight> flights;  ///< In order of fetch.
  CpuState start;               ///< As the first step sees it.
  std::vector<TableChange> counters;
  /// A way holds 0 if it is empty, else 2 * (line + 1) + dirty.
  std::vector<TableChange> icache;
  std::vector<TableChange> dcache;
  std::vector<std::pair<std::uint32_t, std::string>> output;  ///< By step.
  std::uint64_t run_cycles = 0;

  std::uint64_t first_cycle() const { return steps.front().cycle; }
  std::uint64_t last_cycle() const { return steps.back().cycle + steps.back().cycles - 1; }
};

}  // namespace lc3
