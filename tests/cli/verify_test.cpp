// The options of lc3 verify. They run on the SystemC pipeline, which every build has.
#include <gmock/gmock.h>

#include "model/support/text.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using testing::HasSubstr;

CommandResult verify(std::vector<std::string> arguments, const TempDir& dir) {
  arguments.insert(arguments.begin(), {"verify", "--engine", "pipeline"});
  return run_lc3(arguments, "", dir.path());
}

TEST(VerifyOptions, the_summary_depends_on_the_seed_and_not_on_the_jobs) {
  const TempDir dir;
  const CommandResult one = verify({"--random", "30", "--jobs", "1"}, dir);
  EXPECT_EQ(one.status, 0);
  EXPECT_EQ(verify({"--random", "30", "--jobs", "2"}, dir).out, one.out);
  EXPECT_NE(verify({"--random", "30", "--seed", "2"}, dir).out, one.out);
}

TEST(VerifyOptions, the_cycle_counter_can_be_pinned) {
  EXPECT_EQ(verify({"--random", "3", "--pcc-divider", "3", "--pcc-start", "xFFFF"}, {}).status, 0);
}

TEST(VerifyOptions, an_empty_shard_fails) {
  const CommandResult result = verify({"--random", "2", "--shard", "3/3"}, {});
  EXPECT_EQ(result.status, 3);
  EXPECT_EQ(result.out, "0 programs, 0 instructions, 0 cycles\nFAILED: nothing was compared\n");
}

TEST(VerifyOptions, a_failure_that_cannot_be_saved_is_still_reported) {
  const TempDir dir;
  dir.write("file", "");
  const CommandResult result = verify({"--random", "1", "--no-interlock", "--out", "file/x"}, dir);
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out, HasSubstr("stale read"));
  EXPECT_THAT(result.err, HasSubstr("file/x: error: cannot make this folder"));
}

TEST(VerifyOptions, the_command_repeats_a_failure_in_a_folder_that_starts_with_a_dash) {
  const TempDir dir;
  const std::string out = verify({"--random", "1", "--no-interlock", "--out=-a $b"}, dir).out;
  const std::string command(split_lines(out.substr(out.find("lc3 --check"))).front());
  const CommandResult again = run_command(
      {"sh", "-c", "PATH=" + shell_quoted(build_path("")) + ":$PATH; " + command}, "", dir.path());
  EXPECT_EQ(again.status, 3) << command;
  EXPECT_THAT(again.err, HasSubstr("stale read"));
}

}  // namespace
}  // namespace lc3
