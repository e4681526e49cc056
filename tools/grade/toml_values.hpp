// The kinds of value in a test file. Each reader throws UsageError, and leaves the line to its
// caller.
#pragma once

#include <toml++/toml.h>

#include <utility>
#include <vector>

#include "tools/grade/test_file.hpp"

namespace lc3::grade {

/// In the order of the file.
std::vector<std::pair<const toml::key*, const toml::node*>> entries_of(const toml::node& node,
                                                                       const char* example);

bool read_flag(const toml::node& node);
std::string read_text(const toml::node& node);
/// One text, or a list.
std::vector<std::string> read_texts(const toml::node& node);
std::uint64_t read_count(const toml::node& node, std::uint64_t max);
Value read_value(const toml::node& node);
std::vector<Value> read_values(const toml::node& node);
std::vector<Binding> read_bindings(const toml::node& node);
std::vector<Exchange> read_dialogue(const toml::node& node);
std::vector<ExpectedCalls> read_calls(const toml::node& node);
std::vector<Scale> read_scales(const toml::node& node);

}  // namespace lc3::grade
