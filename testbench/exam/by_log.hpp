// For simulators that lc3 does not drive: test programs go out as $readmemh images, and the logs
// of lc3_monitor come back.
#pragma once

#include <cstddef>
#include <filesystem>

#include "testbench/exam/exam.hpp"

namespace lc3 {

/// Writes the monitor, the programs and their list, and returns how many there are.
std::size_t export_tests(CoreDescription& core, const ExamOptions& options,
                         const std::filesystem::path& folder);

/// Judges NAME.log for each NAME in the folder's list. Throws FileError.
ExamResults check_logs(CoreDescription& core, const std::filesystem::path& folder);

}  // namespace lc3
