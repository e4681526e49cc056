// The cases of a random campaign: a program and a machine, both fixed by one number.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>

#include "testbench/coverage/coverage.hpp"
#include "testbench/generator/generator.hpp"
#include "testbench/lockstep/checker.hpp"

namespace lc3 {

struct Case {
  TestProgram program;
  Config config;
};

struct CaseOutcome : Outcome {
  std::optional<Mismatch> mismatch;
  bool translated = false;  ///< It is that of a second run, in translated code.
};

struct Campaign {
  std::uint32_t seed = 1;
  EngineKind engine = EngineKind::rtl;
  EngineFactory factory = make_engine;
  /// Overrides what was drawn, before the program is made for it.
  std::function<void(Config&)> pin;
  unsigned rounds = 3;

  Case make_case(std::uint64_t number) const;
  /// With every check. Throws FileError if the source does not assemble.
  CaseOutcome run(const Case& test, Coverage* coverage = nullptr) const;
  /// The fewest lines and settings found that still fail in the same way. `stop` ends the search
  /// with the best so far.
  Case shrunk(Case failure, const std::function<bool()>& stop = {}) const;
  /// The first of cases 0 to `count` - 1 that fails, run in this process.
  std::optional<std::uint64_t> first_failure(std::uint64_t count) const;
};

}  // namespace lc3
