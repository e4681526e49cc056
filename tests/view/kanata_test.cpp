// The log as Konata reads it: its clock starts at 0, and only `C` moves it.
#include <gmock/gmock.h>

#include <cstdint>
#include <map>
#include <string>
#include <vector>

#include "model/support/text.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

struct KanataLog {
  /// Of programs/sum.asm, from that cycle or address on.
  explicit KanataLog(const std::string& from) {
    const std::string log =
        run_lc3({"--kanata", "/dev/stdout", "--from", from, source_path("programs/sum.asm")}).out;
    for (const std::string_view line : split_lines(log)) {
      const auto fields = split_words(line);
      if (fields[0] == "C") clock += std::stoul(std::string(fields[1]));
      if (fields[0] == "I") fetches.push_back(clock);
      if (fields[0] == "S" && fields[3] == "WB") writebacks.push_back(clock);
      if (fields[0] == "R") ++ends[fields[3] == "0" ? "retired" : "flushed"];
    }
  }

  std::uint64_t clock = 0;
  std::vector<std::uint64_t> fetches;
  std::vector<std::uint64_t> writebacks;
  std::map<std::string, unsigned> ends;
};

TEST(Kanata, has_every_cycle_and_an_end_for_every_fetch) {
  const KanataLog log("1");
  ASSERT_EQ(log.fetches.size(), 27);
  EXPECT_EQ(log.fetches.front(), 1);
  EXPECT_EQ(log.clock, 1 + 32);
  // Two slots behind each taken branch, and three behind the HALT.
  EXPECT_EQ(log.ends, (decltype(log.ends){{"retired", 20}, {"flushed", 7}}));
}

TEST(Kanata, a_window_keeps_the_cycles_of_the_run) {
  // The last trip of the loop but its load, then the STI and the HALT.
  EXPECT_THAT(KanataLog("26").writebacks, testing::ElementsAre(26, 27, 28, 29, 31, 32));
}

}  // namespace
}  // namespace lc3
