#include "tools/grade/toml_values.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/config/setting.hpp"
#include "model/config/toml_file.hpp"
#include "model/support/errors.hpp"
#include "tools/grade/place.hpp"

namespace lc3::grade {
namespace {

const toml::array& list_of(const toml::node& node, const char* example) {
  if (!node.is_array()) throw UsageError(fmt::format("expected a list, such as {}", example));
  return *node.as_array();
}

}  // namespace

std::vector<std::pair<const toml::key*, const toml::node*>> entries_of(const toml::node& node,
                                                                       const char* example) {
  if (!node.is_table()) throw UsageError(fmt::format("expected a table, such as {}", example));
  std::vector<std::pair<const toml::key*, const toml::node*>> entries;
  for (const auto& [key, value] : *node.as_table()) entries.emplace_back(&key, &value);
  std::ranges::sort(entries, {}, [](const auto& entry) {
    return std::pair(entry.first->source().begin.line, entry.first->source().begin.column);
  });
  return entries;
}

bool read_flag(const toml::node& node) {
  if (!node.is_boolean()) throw UsageError("expected true or false");
  return node.as_boolean()->get();
}

std::string read_text(const toml::node& node) {
  if (!node.is_string()) throw UsageError("expected text in quotes");
  return node.as_string()->get();
}

std::vector<std::string> read_texts(const toml::node& node) {
  if (!node.is_array()) return {read_text(node)};
  std::vector<std::string> texts;
  for (const toml::node& each : *node.as_array()) texts.push_back(read_text(each));
  return texts;
}

std::uint64_t read_count(const toml::node& node, std::uint64_t max) {
  return parse_count(flag_text(node), 0, max);
}

Value read_value(const toml::node& node) {
  if (const auto* table = node.as_table(); table != nullptr && table->size() == 1) {
    if (const toml::node* label = table->get("address")) return {0, read_text(*label)};
  }
  const std::int64_t number = node.is_integer() ? node.as_integer()->get() : 0x10000;
  if (number < -0x8000 || number > 0xFFFF)
    throw UsageError(R"(expected a number from -32768 to 0xFFFF, or { address = "LABEL" })");
  return {static_cast<Word>(number)};
}

/// Text is a word for each byte, and then a zero.
std::vector<Value> read_values(const toml::node& node) {
  if (!node.is_string() && !node.is_array()) return {read_value(node)};
  std::vector<Value> words;
  if (node.is_string()) {
    for (const unsigned char byte : read_text(node) + '\0') words.push_back({byte});
    return words;
  }
  for (const toml::node& each : *node.as_array()) {
    const std::vector<Value> more = read_values(each);
    words.insert(words.end(), more.begin(), more.end());
  }
  return words;
}

std::vector<Binding> read_bindings(const toml::node& node) {
  const Locator syntax{[](auto&) { return 0; }, [](auto) { return 0; }};
  std::vector<Binding> bindings;
  for (const auto& [key, value] : entries_of(node, "{ R1 = 5, x4000 = [1, 2] }")) {
    const Binding& added = bindings.emplace_back(
        Binding{std::string(key->str()), read_values(*value), value->is_string()});
    if (syntax.locate(added.place).is_register && (added.words.size() != 1 || added.is_text)) {
      throw UsageError(fmt::format(
          R"({0} holds one number, such as 0x4000; for the words that it points at, write "*{0}")",
          added.place));
    }
  }
  return bindings;
}

std::vector<Exchange> read_dialogue(const toml::node& node) {
  constexpr const char* example = R"({ expect = "Name? ", reply = "Al\n" })";
  std::vector<Exchange> dialogue;
  for (const toml::node& each : list_of(node, example)) {
    Exchange& exchange = dialogue.emplace_back();
    for (const auto& [key, value] : entries_of(each, example)) {
      const std::vector<std::string> keys{"expect", "reply"};
      (parse_choice(key->str(), keys) == 0 ? exchange.expect : exchange.reply) = read_text(*value);
    }
  }
  return dialogue;
}

std::vector<ExpectedCalls> read_calls(const toml::node& node) {
  std::vector<ExpectedCalls> all;
  for (const auto& [key, value] : entries_of(node, "{ FACT = 3, GCD = [{ R0 = 6 }] }")) {
    ExpectedCalls& calls = all.emplace_back(ExpectedCalls{std::string(key->str())});
    calls.count = value->is_array() ? value->as_array()->size() : read_count(*value, 1'000'000'000);
    if (!value->is_array()) continue;
    for (const toml::node& each : *value->as_array()) {
      calls.each.push_back(each.is_table() ? ExpectedCall{.holds = read_bindings(each)}
                                           : ExpectedCall{.arguments = read_values(each)});
    }
  }
  return all;
}

std::vector<Scale> read_scales(const toml::node& node) {
  const std::vector<std::string> measures{"cycles", "instructions", "stalls", "misses", "size"};
  std::vector<Scale> scales;
  for (const auto& [key, value] : entries_of(node, "{ cycles = [60, 100] }")) {
    const toml::array& ends = list_of(*value, "[60, 100]");
    Scale& scale = scales.emplace_back(Scale{measures[parse_choice(key->str(), measures)]});
    if (ends.size() == 2) {
      scale.best = read_count(ends[0], Limits::none);
      scale.worst = read_count(ends[1], Limits::none);
    }
    if (scale.best >= scale.worst)
      throw UsageError(
          "a scale is the count that earns all the points, and a higher one that earns none");
  }
  return scales;
}

}  // namespace lc3::grade
