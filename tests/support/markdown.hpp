// Reading the manual, for tests that keep it true. What is missing throws.
#pragma once

#include <map>
#include <string>
#include <vector>

namespace lc3 {

/// The text of a page of docs/, from the `##` heading that starts with `title` to the next.
std::string manual_section(const std::string& page, const std::string& title);

/// The first fenced block in `language`.
std::string code_block(const std::string& text, const std::string& language);

/// Cells by their column's heading, without backquotes.
using TableRow = std::map<std::string, std::string>;

/// The rows of the first table.
std::vector<TableRow> table_rows(const std::string& text);

}  // namespace lc3
