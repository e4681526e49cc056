// What the examination of a core found.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "testbench/exam/judge.hpp"
#include "testbench/exam/tally.hpp"

namespace lc3 {

struct Failure {
  std::string variant;
  Finding finding;
  std::string program;  ///< Assembly source; empty for a user's own file.
  std::size_t instructions = 0;
  std::string file, waveform;  ///< Where they were saved, if they were.
};

struct VerdictRow {
  std::string group;  ///< opcodes, hazards, system or programs.
  std::string name;
  std::size_t tests = 0;
  std::size_t failed = 0;
  std::string note;                    ///< With no tests, why.
  std::string sample;                  ///< A sequence of this row,
  std::optional<std::int64_t> cycles;  ///< and the cycles that it adds to a program.
  std::vector<Failure> failures;
};

struct ExamResults {
  Tier tier = Tier::bus;
  std::vector<VerdictRow> rows;
  std::uint64_t instructions = 0;
  std::uint64_t compared = 0;  ///< Events and stores.
  CoverageTally tally;
  std::vector<CoverageGroup> coverage;
  std::vector<std::string> unchecked;
  std::vector<std::string> warnings;

  void count(const Judgement& judgement, VerdictRow& row);
  bool passed() const {
    return compared > 0 &&
           std::ranges::all_of(rows, [](const VerdictRow& row) { return row.failed == 0; });
  }
};

/// Adds what a core described so, and watched on `results.tier`, cannot show.
void note_blind_spots(const CoreDescription& core, ExamResults& results);

}  // namespace lc3
