// The cases of a random campaign: a program and a machine, both fixed by one number.
#pragma once

#include <cstdint>
#include <functional>

#include "testbench/coverage/coverage.hpp"
#include "testbench/generator/generator.hpp"
#include "testbench/session/session.hpp"

namespace lc3 {

struct Case {
  TestProgram program;
  Config config;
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
  Outcome run(const Case& test, Coverage* coverage = nullptr) const;
  /// The fewest lines and settings found that still give a mismatch.
  Case shrunk(Case failure) const;
};

}  // namespace lc3
