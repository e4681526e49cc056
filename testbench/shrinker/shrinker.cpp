#include "testbench/shrinker/shrinker.hpp"

#include <algorithm>
#include <string_view>
#include <vector>

#include "model/support/text.hpp"

namespace lc3 {
namespace {

using Lines = std::vector<std::string_view>;

/// A line that names a label can be deleted alone, but the label's own line cannot, and neither
/// can half of an .ORIG and .END. So a long run is tried with those left standing too.
bool is_structure(std::string_view line) {
  return line.ends_with(':') || line.find(".ORIG") != std::string_view::npos ||
         line.find(".END") != std::string_view::npos;
}

Lines without(const Lines& lines, std::size_t first, std::size_t count, bool keep_structure) {
  Lines rest;
  for (std::size_t n = 0; n < lines.size(); ++n) {
    const bool in_run = n >= first && n < first + count;
    if (!in_run || (keep_structure && is_structure(lines[n]))) rest.push_back(lines[n]);
  }
  return rest;
}

std::string joined(const Lines& lines) {
  std::string text;
  for (const std::string_view line : lines) text.append(line) += '\n';
  return text;
}

}  // namespace

std::string shrink(const std::string& source,
                   const std::function<bool(const std::string&)>& fails) {
  Lines lines = split_lines(source);
  const auto delete_run = [&](std::size_t first, std::size_t count) {
    for (const bool keep_structure : {false, true}) {
      Lines rest = without(lines, first, count, keep_structure);
      if (rest.size() < lines.size() && fails(joined(rest))) {
        lines = std::move(rest);
        return true;
      }
    }
    return false;
  };
  // Halving runs take out the bulk; then short runs are tried at every line.
  constexpr std::size_t short_run = 6;
  for (std::size_t before = lines.size() + 1; lines.size() < before;) {
    before = lines.size();
    for (std::size_t count = lines.size(); count > 0;
         count = count > short_run ? count / 2 : count - 1) {
      const std::size_t stride = count > short_run ? count : 1;
      for (std::size_t first = 0; first < lines.size();) {
        if (!delete_run(first, count)) first += stride;
      }
    }
  }
  return joined(lines);
}

}  // namespace lc3
