// Rows of cells, of which the first is the heading, as text.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

namespace lc3 {

using Cells = std::vector<std::string>;

/// A line for each row, without its end. The first `left` columns are flush left, and the rest
/// flush right. An empty cell is a dash.
std::vector<std::string> aligned_lines(std::vector<Cells> rows, std::size_t left);
std::string aligned_text(std::vector<Cells> rows, std::size_t left);

std::string csv_text(std::vector<Cells> rows);

}  // namespace lc3
