// Random programs on random machines. It needs no SystemC, so a cross build can use it too.
#pragma once

#include <cstdint>
#include <string>

#include "model/config/config.hpp"
#include "model/loader/program.hpp"

namespace lc3 {

struct RandomCase {
  Program program;
  Config config;
  std::string keys;
};

/// Most have a limit that falls anywhere in the run.
RandomCase random_case(std::uint64_t seed);

/// LC3_RANDOM_CASES from the environment, or else `usual`.
std::uint64_t random_case_count(std::uint64_t usual);

}  // namespace lc3
