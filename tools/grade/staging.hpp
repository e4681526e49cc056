// A submission's files and a test, made into a program and a machine that are ready to run.
#pragma once

#include <stdexcept>
#include <string>
#include <vector>

#include "tools/flow/source_map.hpp"
#include "tools/grade/place.hpp"
#include "tools/grade/test_file.hpp"

namespace lc3::grade {

/// The submission lacks something that the test needs.
class Unfit : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// The submission with the test's own files. Tests that load the same share one.
struct Loaded {
  /// Throws FileError.
  Loaded(const std::vector<std::string>& submission, const GradedTest& test);
  Loaded(const Loaded&) = delete;
  Loaded& operator=(const Loaded&) = delete;

  /// Of a label or a number. Throws Unfit.
  Word address_of(const std::string& name) const;
  Word word_of(const Value& value) const;

  std::vector<std::string> warnings;
  std::vector<std::string> paths;
  Program program;
  SourceMap names;
  Word start = 0;
  std::size_t size = 0;  ///< The submission's own words.
};

struct Staged {
  Program program;
  Config config;
  /// For a test that calls a routine: the source of the call and a HALT, which `program` ends with.
  std::string caller;
};

/// Throws Unfit.
Staged stage(const Loaded& loaded, const GradedTest& test);

}  // namespace lc3::grade
