#include "testbench/foreign/file_writes.hpp"

#include <algorithm>
#include <optional>

#include "testbench/foreign/source_file.hpp"
#include "testbench/foreign/tokens.hpp"

namespace lc3 {
namespace {

/// `stand_in` gets each call's name and arguments, and may give a text that is no longer than the
/// name.
std::string replace_calls(const std::string& verilog, const auto& stand_in) {
  std::string edited = verilog;
  const auto tokens = split_verilog(verilog);
  for (TokenReader reader(tokens); !reader.done();) {
    const std::string_view name = reader.take().text;
    if (!name.starts_with('$')) continue;
    TokenReader rest = reader;
    const std::optional<std::string_view> text =
        stand_in(name, rest.peek() == "(" ? rest.group() : VerilogTokens());
    if (!text || rest.done()) continue;
    reader = rest;
    const auto first = edited.begin() + (name.data() - verilog.data());
    const auto end = edited.begin() + (reader.peek().text.data() - verilog.data());
    std::replace_if(first, end, [](char c) { return c != '\n'; }, ' ');
    std::ranges::copy(*text, first);
  }
  return edited;
}

}  // namespace

std::string without_file_writes(const std::string& verilog) {
  return replace_calls(
      verilog,
      [](std::string_view name, VerilogTokens arguments) -> std::optional<std::string_view> {
        // A task becomes one that prints nothing, and no file has the descriptor 0.
        if (name_matches(name, "^.(dump.|writemem)")) return "$write";
        const bool reads = arguments.size() > 2 && name_matches(arguments.back().text, "^\"rb?\"$");
        return name == "$fopen" && !reads ? std::optional("0") : std::nullopt;
      });
}

std::string without_messages(const std::string& verilog) {
  return replace_calls(verilog, [](std::string_view name, VerilogTokens /*arguments*/) {
    constexpr const char* tasks =
        "^.(f?(display|write|strobe|monitor)[bho]?|fclose|finish|stop|info|warning|error|fatal)$";
    return name_matches(name, tasks) ? std::optional<std::string_view>("") : std::nullopt;
  });
}

}  // namespace lc3
