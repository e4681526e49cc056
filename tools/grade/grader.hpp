#pragma once

#include <functional>
#include <vector>

#include "tools/grade/marks.hpp"
#include "tools/grade/submissions.hpp"
#include "tools/grade/test_file.hpp"

namespace lc3::grade {

std::vector<Heading> headings_of(const TestFile& tests);
/// One mark for each test, worked out in this process. Throws Unfit if there is no program.
std::vector<Mark> marks_of(const TestFile& tests, const Submission& submission);

/// Marks the shard's submissions, each in a process of its own. If stopped, it gives those that are
/// done.
Markbook grade_class(const TestFile& tests, const std::vector<Submission>& submissions, Shard shard,
                     unsigned workers, const std::function<bool()>& stop);

}  // namespace lc3::grade
