// What the programs that passed have covered, out of what the core's opcodes allow.
#pragma once

#include <cstddef>
#include <set>
#include <string>
#include <vector>

#include "testbench/exam/reference.hpp"

namespace lc3 {

struct CoverageGroup {
  std::string name;
  std::size_t bins = 0;
  std::vector<std::string> missed;
};

class CoverageTally {
 public:
  void add(const Expectation& passed);
  std::vector<CoverageGroup> groups(const Forms& forms) const;

 private:
  std::set<std::string> hit_;
};

}  // namespace lc3
