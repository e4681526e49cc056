// From a failing case to the few instructions that show its fault.
#pragma once

#include <filesystem>

#include "testbench/exam/results.hpp"
#include "testbench/exam/runner.hpp"

namespace lc3 {

struct Reduced {
  std::string source;
  Failure failure;
};

/// `finding` is that of `test` as it stands.
Reduced reduce(const Runner& runner, const TestCase& test, const Finding& finding, unsigned spacing,
               const Forms& allowed);

/// Writes the program and its waveform beside `stem`. Throws FileError.
void save(const Runner& runner, const Forms& allowed, std::filesystem::path stem, Failure& failure);

}  // namespace lc3
