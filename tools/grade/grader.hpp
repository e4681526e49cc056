#pragma once

#include <functional>
#include <vector>

#include "tools/grade/marks.hpp"
#include "tools/grade/submissions.hpp"
#include "tools/grade/test_file.hpp"

namespace lc3::grade {

/// Marks the shard's submissions, each in a process of its own. If stopped, it gives those that are
/// done.
Markbook grade_class(const TestFile& tests, const std::vector<Submission>& submissions, Shard shard,
                     unsigned workers, const std::function<bool()>& stop);

}  // namespace lc3::grade
