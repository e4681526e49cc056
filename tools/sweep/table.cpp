// The table and the CSV file, which have the same columns but for the last.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "tools/sweep/reports.hpp"

namespace lc3 {
namespace {

using Cells = std::vector<std::string>;

/// The heading, then each row: its program, its varied settings and its figures.
std::vector<Cells> cells_of(const Results& results, int decimals) {
  const Cells causes = results.causes();
  const bool timed = results.has_times();
  const auto fixed = [](std::optional<double> value, int places) {
    return value ? fmt::format("{:.{}f}", *value, places) : "";
  };
  Cells heading{"program"};
  heading.insert(heading.end(), results.varied.begin(), results.varied.end());
  heading.insert(heading.end(), {"instructions", "cycles", "CPI"});
  heading.insert(heading.end(), causes.begin(), causes.end());
  if (timed) heading.emplace_back("ns");
  heading.emplace_back("speed-up");

  std::vector<Cells> lines{heading};
  for (const Row& row : results.rows) {
    Cells& cells = lines.emplace_back(1, row.program);
    cells.insert(cells.end(), row.values.begin(), row.values.end());
    if (const Measurement& run = row.run; run.ran()) {
      cells.insert(cells.end(), {fmt::to_string(run.instructions), fmt::to_string(run.cycles),
                                 run.instructions == 0 ? "" : fixed(run.cpi(), decimals)});
      for (const std::string& cause : causes) cells.push_back(fmt::to_string(run.lost_to(cause)));
      if (timed) cells.push_back(fixed(run.nanoseconds, 3));
      cells.push_back(fixed(row.speed_up(), decimals));
    }
    cells.resize(heading.size());
  }
  return lines;
}

std::string first_line(const std::string& text) { return text.substr(0, text.find('\n')); }

}  // namespace

std::string results_table(const Results& results) {
  std::vector<Cells> lines = cells_of(results, 3);
  std::vector<std::size_t> widths(lines.front().size());
  for (Cells& cells : lines) {
    for (std::size_t column = 0; column < cells.size(); ++column) {
      cells[column] = cells[column].empty() ? "-" : printable(cells[column]);
      widths[column] = std::max(widths[column], cells[column].size());
    }
  }
  std::string text;
  for (std::size_t line = 0; line < lines.size(); ++line) {
    for (std::size_t column = 0; column < widths.size(); ++column) {
      if (column != 0) text += "  ";
      text += column <= results.varied.size()
                  ? fmt::format("{:<{}}", lines[line][column], widths[column])
                  : fmt::format("{:>{}}", lines[line][column], widths[column]);
    }
    if (line != 0 && !results.rows[line - 1].ending().halted()) {
      const Measurement run = results.rows[line - 1].ending();
      text += printable(fmt::format("  [{}] {}", run.stop, first_line(run.message)));
    }
    text += '\n';
  }
  return text;
}

std::string results_csv(const Results& results) {
  std::vector<Cells> lines = cells_of(results, 4);
  lines.front().insert(lines.front().end(), {"stop", "message"});
  for (std::size_t index = 0; index < results.rows.size(); ++index) {
    const Measurement run = results.rows[index].ending();
    lines[index + 1].insert(lines[index + 1].end(), {run.stop, first_line(run.message)});
  }
  std::string text;
  for (Cells& cells : lines) {
    std::ranges::transform(cells, cells.begin(), csv_field);
    text += fmt::format("{}\n", fmt::join(cells, ","));
  }
  return text;
}

}  // namespace lc3
