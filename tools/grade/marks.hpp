// What grading found: all that its table, its files and a merge need.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "testbench/workers/shard.hpp"

namespace lc3::grade {

struct Mark {
  double score = 0;
  std::vector<std::string> feedback;  ///< Lines; the first is the reason for any loss.
  std::string replay;
  std::map<std::string, std::uint64_t> measures;  ///< The worst of its runs, if all passed.
};

struct Heading {
  std::string name;
  double points = 0;
  bool hidden = false;
};

struct Marked {
  std::size_t index = 0;  ///< In the whole class.
  std::string file;
  std::vector<Mark> marks;  ///< One for each test.

  double score() const {
    double sum = 0;
    for (const Mark& mark : marks) sum += mark.score;
    return sum;
  }
};

struct Markbook {
  std::string fingerprint;  ///< Of the test file and the submissions' names.
  Shard shard;
  std::size_t total = 0;  ///< Submissions in all shards.
  std::vector<Heading> tests;
  std::vector<Marked> submissions;  ///< By index.

  double points() const {
    double sum = 0;
    for (const Heading& test : tests) sum += test.points;
    return sum;
  }
};

}  // namespace lc3::grade
