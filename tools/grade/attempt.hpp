// One run of one test, and all that was wrong with it.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "tools/grade/staging.hpp"
#include "tools/mistakes/finder.hpp"

namespace lc3::grade {

struct Attempt {
  std::vector<std::string> faults;  ///< Empty for a pass.
  std::vector<std::string> notes;   ///< The warnings, and where it stopped.
  std::map<std::string, std::uint64_t> measures;
};

/// There are notes only with some `scrutiny`, which takes time. Throws Unfit.
Attempt attempt(const Loaded& loaded, const Staged& staged, const GradedTest& test,
                Scrutiny scrutiny);

}  // namespace lc3::grade
