#include "model/assembler/diagnostics.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/support/errors.hpp"

namespace lc3::assembler {
namespace {

constexpr std::size_t context_bytes = 100;  // Shown on each side of the caret.

bool starts_character(char byte) { return (byte & 0xC0) != 0x80; }

std::size_t characters(std::string_view text) {
  return std::ranges::count_if(text, starts_character);
}

/// Control characters in a source file must not reach the terminal.
std::string printable(std::string_view text) {
  std::string shown(text);
  std::ranges::replace_if(
      shown, [](unsigned char c) { return (c < ' ' && c != '\t') || c == 0x7F; }, '?');
  return shown;
}

/// The line, and below it a caret. Tabs are copied so that the two align at any tab width.
std::string excerpt(std::string_view line, Place place) {
  const std::size_t first = place.offset - std::min<std::size_t>(place.offset, context_bytes);
  const std::string_view before = line.substr(first, place.offset - first);
  const std::string_view rest = line.substr(place.offset, context_bytes);
  std::string marks;
  for (const char byte : before) {
    if (starts_character(byte)) marks += byte == '\t' ? '\t' : ' ';
  }
  marks += '^';
  marks.append(std::max<std::size_t>(characters(rest.substr(0, place.size)), 1) - 1, '~');
  return fmt::format("{:5} | {}{}\n      | {}", place.line, printable(before), printable(rest),
                     marks);
}

}  // namespace

Diagnostics::Diagnostics(std::string path, std::span<const std::string_view> lines, bool strict)
    : path_(std::move(path)), lines_(lines), strict_(strict) {}

void Diagnostics::error(Place place, std::string_view cause, std::string_view hint) {
  add(errors_, place, cause, hint);
}

void Diagnostics::warning(Place place, std::string_view cause, std::string_view hint) {
  add(strict_ ? errors_ : warnings_, place, cause, hint);
}

void Diagnostics::add(List& list, Place place, std::string_view cause, std::string_view hint) {
  if (++list.count > max_shown) return;
  const std::string_view line = lines_[place.line - 1];
  const std::size_t column = characters(line.substr(0, place.offset)) + 1;
  std::string text = fmt::format("{}:{}:{}: {}: {}\n{}", path_, place.line, column, list.severity,
                                 cause, excerpt(line, place));
  if (!hint.empty()) text += fmt::format("\n      = hint: {}", hint);
  list.shown.emplace(std::pair(place.line, place.offset), std::move(text));
}

std::vector<std::string> Diagnostics::in_order(const List& list) const {
  std::vector<std::string> texts;
  texts.reserve(list.shown.size() + 1);
  for (const auto& entry : list.shown) texts.push_back(entry.second);
  if (list.count > max_shown) {
    texts.push_back(
        fmt::format("{}: {}: {} more not shown", path_, list.severity, list.count - max_shown));
  }
  return texts;
}

void Diagnostics::finish(std::vector<std::string>& warnings) const {
  for (std::string& text : in_order(warnings_)) warnings.push_back(std::move(text));
  std::string all;
  for (const std::string& text : in_order(errors_)) all += (all.empty() ? "" : "\n") + text;
  if (!all.empty()) throw FileError(all);
}

std::string quote(std::string_view text) {
  constexpr std::size_t longest = 60;
  return fmt::format("'{}{}'", printable(text.substr(0, longest)),
                     text.size() > longest ? "..." : "");
}

}  // namespace lc3::assembler
