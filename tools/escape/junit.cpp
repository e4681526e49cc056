#include "tools/escape/junit.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/replace.hpp>

#include "model/support/text.hpp"
#include "tools/escape/escape.hpp"

namespace lc3 {
namespace {

std::string attribute(std::string_view text) {
  return boost::replace_all_copy(xml_text(text), "\"", "&quot;");
}

std::string element(std::string_view tag, std::string_view message, std::string_view body) {
  std::string lines;
  for (const std::string_view line : split_lines(body)) lines += xml_text(line) + '\n';
  return fmt::format("<{0} message=\"{1}\">{2}</{0}>", tag, attribute(message), lines);
}

}  // namespace

void JUnitSuite::add(std::string_view group, std::string_view name, const std::string& tag,
                     std::string_view message, std::string_view body) {
  ++counts_["all"];
  ++counts_[tag];
  cases_ +=
      fmt::format("  <testcase classname=\"{}\" name=\"{}\">{}</testcase>\n", attribute(group),
                  attribute(name), tag.empty() ? "" : element(tag, message, body));
}

std::string JUnitSuite::text(std::string_view name) {
  return fmt::format(
      "<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n"
      "<testsuite name=\"{}\" tests=\"{}\" failures=\"{}\" errors=\"{}\" "
      "skipped=\"{}\">\n{}</testsuite>\n",
      attribute(name), counts_["all"], counts_["failure"], counts_["error"], counts_["skipped"],
      cases_);
}

}  // namespace lc3
