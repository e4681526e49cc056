// The programs that ship in programs/ do what their comments say.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <sstream>
#include <string>
#include <vector>

#include "model/support/files.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using testing::ContainsRegex;

std::string read_source(const std::string& path) { return read_file(path, 1 << 20); }

std::string program_name(const testing::TestParamInfo<std::string>& test) {
  return std::filesystem::path(test.param).stem();
}

class Example : public testing::TestWithParam<std::string> {};

// Each header holds a line such as "5 instructions + 4 fill + 6 trap = 15 cycles".
TEST_P(Example, passes_the_check_in_the_cycles_that_its_header_derives) {
  const TempDir folder;
  const CommandResult result = run_lc3({"--check", "--stats", folder.path("stats"), GetParam()});
  ASSERT_EQ(result.status, 0) << result.err;
  const std::string stats = folder.read("stats");

  const std::string source = read_source(GetParam());
  const std::size_t middle = source.find(" instructions + ");
  ASSERT_NE(middle, std::string::npos);
  std::istringstream terms(source.substr(source.rfind(' ', middle - 1)));
  const auto expect_count = [&](const std::string& name, int count) {
    EXPECT_THAT(stats, ContainsRegex(fmt::format("\"{}\": ?{}[^0-9]", name, count)));
  };
  int sum = 0;
  int count = 0;
  std::string name;
  std::string sign;
  while (sign != "=" && terms >> count >> name >> sign) {
    expect_count(name, count);
    sum += count;
  }
  terms >> count;
  EXPECT_EQ(count, sum);
  expect_count("cycles", count);
}

INSTANTIATE_TEST_SUITE_P(First, Example, testing::ValuesIn(programs_in("programs")), program_name);
INSTANTIATE_TEST_SUITE_P(Hazards, Example, testing::ValuesIn(programs_in("programs/hazards")),
                         program_name);

class Benchmark : public testing::TestWithParam<std::string> {
 protected:
  CommandResult run_with_word(const std::string& label, const std::string& value) const {
    std::string source = read_source(GetParam());
    source.insert(source.find(".FILL", source.find("\n" + label)), ".FILL " + value + " ; ");
    return run_lc3({"--engine", "functional", folder_.write("edited.asm", source)});
  }

 private:
  TempDir folder_;
};

TEST_P(Benchmark, passes_the_check_and_prints_ok) {
  const CommandResult result = run_lc3({"--check", GetParam()});
  EXPECT_EQ(result.status, 0) << result.err;
  EXPECT_THAT(result.out, testing::EndsWith("ok\nHALT\n"));
}

TEST_P(Benchmark, gets_the_same_result_in_later_rounds) {
  EXPECT_THAT(run_with_word("ROUNDS", "#3").out, testing::EndsWith("ok\nHALT\n"));
}

TEST_P(Benchmark, notices_a_wrong_result) {
  EXPECT_THAT(run_with_word("EXPECT", "#1").out, testing::EndsWith("FAILED\nHALT\n"));
}

INSTANTIATE_TEST_SUITE_P(Programs, Benchmark, testing::ValuesIn(programs_in("programs/benchmarks")),
                         program_name);
INSTANTIATE_TEST_SUITE_P(Workloads, Benchmark, testing::ValuesIn(programs_in("programs/workloads")),
                         program_name);

}  // namespace
}  // namespace lc3
