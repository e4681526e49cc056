#include "testbench/foreign/tristate.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <regex>
#include <set>
#include <vector>

namespace lc3 {
namespace {

/// std::regex recurses on each character.
constexpr std::size_t longest_statement = 2000;

const std::regex& z_literal() {
  static const std::regex pattern(R"(('[bhBH]?)[zZ]+\b)");
  return pattern;
}

/// The variable that a procedural statement assigns.
std::optional<std::ssub_match> target_of(const std::string& statement) {
  static const std::regex declares(R"(\b(assign|wire|tri|reg|logic|parameter|localparam)\b)");
  static const std::regex assigns(R"((?:^|[):]|\b(?:begin|else|end|endcase|always_comb)\b)\s*)"
                                  R"((?:`line[^\n]*\s*)*(\w+)\s*(?:\[[^\]=]*\]\s*)?<?=[^=])");
  std::smatch match;
  if (statement.size() > longest_statement || !std::regex_search(statement, match, assigns) ||
      std::regex_search(match.prefix().first, match[0].second, declares)) {
    return std::nullopt;
  }
  return match[1];
}

bool releases(const std::string& statement, const std::ssub_match& target) {
  return std::regex_search(target.second, statement.end(), z_literal());
}

}  // namespace

std::optional<std::size_t> drive_tristates_continuously(std::string& text) {
  if (!std::regex_search(text, z_literal())) return std::nullopt;
  std::optional<std::size_t> first;
  std::string rewritten;
  for (std::size_t start = 0; start < text.size();) {
    const std::size_t end = std::min(text.find("endmodule", start + 1), text.size());
    std::vector<std::string> statements;
    boost::split(statements, text.substr(start, end - start), [](char c) { return c == ';'; });
    std::set<std::string> names;
    for (const std::string& statement : statements) {
      if (const auto target = target_of(statement); target && releases(statement, *target)) {
        names.insert(target->str());
      }
    }
    for (const std::string& statement : statements) {
      const auto target = names.empty() ? std::nullopt : target_of(statement);
      if (target && names.contains(target->str())) {
        rewritten.append(statement.begin(), target->second).append("_lc3_driven");
        if (!first && releases(statement, *target)) first = rewritten.size();
        rewritten +=
            std::regex_replace(std::string(target->second, statement.end()), z_literal(), "$010");
      } else {
        rewritten += statement;
      }
      rewritten += ';';
    }
    rewritten.pop_back();
    // Verilator resolves a bus as the OR of its drivers, so driving zero is the same as not.
    for (const std::string& name : names) {
      rewritten += fmt::format(
          "reg [$bits({0})-1:0] {0}_lc3_driven; "
          "assign {0} = {0}_lc3_driven != 0 ? {0}_lc3_driven : {{$bits({0}){{1'bz}}}}; ",
          name);
    }
    start = end;
  }
  text = rewritten;
  return first;
}

}  // namespace lc3
