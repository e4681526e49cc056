#pragma once

#include <span>
#include <string>
#include <vector>

namespace lc3::grade {

inline constexpr std::size_t max_submissions = 100'000;

struct Submission {
  std::string name;
  std::vector<std::string> files;
};

/// By the rules of docs/grading.md. `wanted` are the files that make a submission, if the tests
/// name them. Throws UsageError if there are too many.
std::vector<Submission> find_submissions(std::span<const std::string> paths,
                                         const std::vector<std::string>& wanted);

}  // namespace lc3::grade
