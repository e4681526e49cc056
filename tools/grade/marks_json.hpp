// Marks as JSON: the format lc3-grades, version 1, and Gradescope's.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "tools/grade/marks.hpp"

namespace lc3::grade {

std::string markbook_json(const Markbook& book);
/// Joins the files of several shards, as `merge_parts` does for a sweep.
Markbook merge_markbooks(std::span<const std::string> paths, std::vector<std::string>& gaps);

/// The results.json of the first submission.
std::string gradescope_json(const Markbook& book);

/// From a worker to its parent.
std::string marks_json(const std::vector<Mark>& marks);
std::vector<Mark> read_marks(const std::string& text);

}  // namespace lc3::grade
