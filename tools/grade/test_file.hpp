// An instructor's tests, as docs/grading.md describes them.
#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "model/config/config.hpp"

namespace lc3::grade {

/// A number, to which the address of a label may be added.
struct Value {
  Word number = 0;
  std::string label;
};

/// A register's word, or the words from an address on.
struct Binding {
  std::string place;
  std::vector<Value> words;
  bool is_text = false;  ///< The last word is then its zero.
};

struct Exchange {
  std::string expect, reply;
};

struct ExpectedCall {
  std::vector<Value> arguments;  ///< From the top of the stack.
  std::vector<Binding> holds;
};

struct ExpectedCalls {
  std::string routine;
  std::size_t count = 0;
  std::vector<ExpectedCall> each;  ///< Empty if only the count matters.
};

/// All the points at `best` or below, and none from `worst` on.
struct Scale {
  std::string measure;
  std::uint64_t best = 0;
  std::uint64_t worst = 0;
};

struct GradedTest {
  std::string name;
  double points = 1;
  bool hidden = false;

  Config config{.engine = EngineKind::fast, .limits = {.cycles = 1'000'000}};
  unsigned fills = 3;
  std::vector<std::string> load;
  std::vector<Binding> set;
  std::vector<Exchange> dialogue;  ///< Plain keys are one that expects nothing.
  std::string call;
  std::vector<Value> arguments;

  std::vector<Binding> expect;
  std::optional<Value> result;
  std::vector<std::string> unchanged;
  std::optional<std::string> output;
  std::vector<std::string> output_contains;
  bool ignore_spacing = false;
  std::vector<ExpectedCalls> calls;
  std::size_t depth = 0;
  bool allow_warnings = true;
  bool strict = false;
  std::vector<Scale> scales;
};

struct TestFile {
  std::string path;
  std::vector<std::string> files;  ///< Those that make a submission that is a folder.
  std::vector<GradedTest> tests;
};

/// Throws FileError if it is not TOML, and UsageError, with the line, for a wrong key or value.
TestFile read_test_file(const std::string& path);

}  // namespace lc3::grade
