#include "tools/escape/tables.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

#include "tools/escape/escape.hpp"

namespace lc3 {

std::vector<std::string> aligned_lines(std::vector<Cells> rows, std::size_t left) {
  std::vector<std::size_t> widths(rows.front().size());
  for (Cells& cells : rows) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      cells[column] = cells[column].empty() ? "-" : printable(cells[column]);
      widths[column] = std::max(widths[column], cells[column].size());
    }
  }
  std::vector<std::string> lines;
  for (const Cells& cells : rows) {
    std::string& line = lines.emplace_back();
    for (std::size_t column = 0; column < cells.size(); ++column) {
      line += column < left ? fmt::format("{:<{}}  ", cells[column], widths[column])
                            : fmt::format("{:>{}}  ", cells[column], widths[column]);
    }
    line.erase(line.find_last_not_of(' ') + 1);
  }
  return lines;
}

std::string aligned_text(std::vector<Cells> rows, std::size_t left) {
  return fmt::format("{}\n", fmt::join(aligned_lines(std::move(rows), left), "\n"));
}

std::string csv_text(std::vector<Cells> rows) {
  std::string text;
  for (Cells& cells : rows) {
    std::ranges::transform(cells, cells.begin(), csv_field);
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

}  // namespace lc3
