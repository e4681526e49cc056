#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using testing::AllOf;
using testing::HasSubstr;

CommandResult sum(std::vector<std::string> flags) {
  flags.push_back(source_path("programs/sum.asm"));
  return run_lc3(flags);
}

TEST(TimingOptions, check_names_the_stale_read_and_the_instruction_that_it_needed) {
  EXPECT_EQ(sum({"--no-interlock"}).status, 0);
  const CommandResult result = sum({"--no-interlock", "--check"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.err, AllOf(HasSubstr("x3004  ADD R0, R0, R3"), HasSubstr("stale read of R3"),
                                HasSubstr("result of x3003  LDR R3, R1, #0")));
}

TEST(TimingOptions, enough_nops_replace_the_interlock) {
  const TempDir dir;
  for (const auto& [forwarding, needed] : {std::pair{"none", 3}, {"regfile", 2}, {"ex", 1}}) {
    for (const int nops : {needed - 1, needed}) {
      std::string source = ".ORIG x3000\nLD R1, V\n";
      for (int n = 0; n < nops; ++n) source += "NOP\n";
      const auto path = dir.write("p.asm", source + "ADD R2, R1, #0\nHALT\nV .FILL 7\n.END\n");
      EXPECT_EQ(run_lc3({"--no-interlock", "--check", "--forwarding", forwarding, path}).status,
                nops == needed ? 0 : 3)
          << forwarding << nops;
    }
  }
}

TEST(TimingOptions, stage_delays_turn_cycles_into_time) {
  const auto profile = [](const char* engine) {
    return sum({"--profile", "--engine", engine, "--stage-delays", "200:100:250:200:100"}).out;
  };
  EXPECT_THAT(profile("pipeline"), HasSubstr("time: 8.000 ns"));     // 32 x 250 ps
  EXPECT_THAT(profile("multicycle"), HasSubstr("time: 29.000 ns"));  // 116 x 250 ps
  EXPECT_THAT(profile("functional"), HasSubstr("time: 17.000 ns"));  // 20 x 850 ps
}

TEST(TimingOptions, an_impossible_setting_is_refused_with_what_is_allowed) {
  const std::vector<std::array<const char*, 3>> cases{
      {"--dcache", "64:4:3", "a power of two from 1 to 16"},
      {"--dcache", "64:4:32", "a power of two from 1 to 16"},
      {"--icache", "100:4:1", "take 64 or 128"},
      {"--icache", "4:8:1", "larger than the cache"},
      {"--icache", "64", "WORDS:LINE:WAYS"},
      {"--btb-entries", "12", "take 8 or 16"},
      {"--mem-latency", "0", "from 1 to"},
      {"--branch", "gshar", "did you mean gshare"}};
  for (const auto& [flag, value, allowed] : cases) {
    const CommandResult result = sum({flag, value});
    EXPECT_EQ(result.status, 2) << value;
    EXPECT_THAT(result.err, AllOf(HasSubstr(flag), HasSubstr(allowed)));
    EXPECT_EQ(result.out, "");
  }
}

}  // namespace
}  // namespace lc3
