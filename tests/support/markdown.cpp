#include "tests/support/markdown.hpp"

#include <sstream>

#include "model/support/files.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

std::string between(const std::string& text, const std::string& open, const std::string& close) {
  const std::string rest = text.substr(text.find(open)).substr(open.size());
  return rest.substr(0, rest.find(close));
}

std::vector<std::string> cells(std::string line) {
  std::erase(line, '`');
  std::istringstream stream(line.substr(line.starts_with('|') ? 1 : 0));
  std::vector<std::string> found;
  for (std::string cell; std::getline(stream >> std::ws, cell, '|');) {
    found.push_back(cell.substr(0, cell.find_last_not_of(' ') + 1));
  }
  return found;
}

}  // namespace

std::string manual_section(const std::string& page, const std::string& title) {
  return between(read_file(source_path("docs/" + page), 1 << 20), "\n## " + title, "\n## ");
}

std::string code_block(const std::string& text, const std::string& language) {
  return between(text, "\n\n```" + language + "\n", "```");
}

std::vector<TableRow> table_rows(const std::string& text) {
  std::istringstream table(between(text, "\n\n|", "\n\n"));
  std::string line;
  std::getline(table, line);
  const std::vector<std::string> headings = cells(line);
  std::getline(table, line);
  std::vector<TableRow> rows;
  while (std::getline(table, line)) {
    const std::vector<std::string> values = cells(line);
    TableRow& row = rows.emplace_back();
    for (std::size_t n = 0; n < headings.size(); ++n) row[headings[n]] = values.at(n);
  }
  return rows;
}

}  // namespace lc3
