// Counts of states, from the table in docs/timing.md.
#include <gmock/gmock.h>

#include "tests/harness/harness.hpp"

namespace lc3 {
namespace {

using testing::ElementsAre;

std::vector<std::uint64_t> costs(const std::string& source, Config config,
                                 const std::string& keys = {}) {
  config.engine = EngineKind::multicycle;
  std::vector<std::uint64_t> cycles;
  for (const Retirement& event : simulate(from_source(source), config, keys).events) {
    cycles.push_back(event.cost());
  }
  return cycles;
}

TEST(Multicycle, each_instruction_takes_its_states) {
  const std::string source =
      "LEA R1, P\nADD R2, R2, #1\nBRz #0\nBRp #0\nLD R0, P\nLDR R0, R1, #0\nLDI R0, P\nST R0, Q\n"
      "STR R0, R1, #1\nSTI R0, P\nJSR S\nHALT\nS RET\nP .FILL Q\nQ .FILL 0";
  EXPECT_THAT(costs(source, {}), ElementsAre(5, 5, 5, 6, 7, 7, 9, 7, 7, 9, 6, 5, 7));
  EXPECT_THAT(costs(source, {.edition = Edition::third}),
              ElementsAre(6, 6, 6, 7, 9, 9, 12, 8, 8, 11, 7, 6, 16));
}

TEST(Multicycle, entries_and_returns_take_theirs) {
  const std::string source =
      ".ORIG x3000\nLD R0, IE\nSTI R0, K\n.FILL xD000\nIE .FILL x4000\nK .FILL xFE00\n"
      ".ORIG x101\n.FILL DONE\n.ORIG x180\n.FILL KEY\n"
      ".ORIG x1000\nKEY GETC\nRTI\nDONE HALT\n.END";
  EXPECT_THAT(costs(source, {}, "k"), ElementsAre(7, 9, 11, 7, 12, 14, 7));
  EXPECT_THAT(costs(source, {.edition = Edition::third, .ignore_privilege = true}, "k"),
              ElementsAre(9, 11, 11, 15, 13, 15, 15));
}

TEST(Multicycle, an_access_violation_leaves_its_instruction_part_way) {
  const std::string handler = "\nP .FILL 0\n.ORIG x102\n.FILL x1000\n.ORIG x1000\nHALT\n.END";
  // Then state 45, and the eight that push and read the vector.
  EXPECT_EQ(costs(".ORIG x3000\nLDI R0, P" + handler, {.edition = Edition::third})[0],
            5 + 6 + 1 + 8);
  EXPECT_EQ(costs(".ORIG x3000\nSTR R0, R0, #0" + handler, {.edition = Edition::third})[0],
            5 + 3 + 1 + 8);
  EXPECT_EQ(costs(".ORIG x3000\nJMP R0" + handler, {.edition = Edition::third})[1], 3 + 1 + 8);
}

TEST(Multicycle, latency_repeats_each_state_that_waits_for_memory) {
  EXPECT_THAT(costs("NOP\nLDI R0, P\nHALT\nP .FILL P", {.timing = {.mem_latency = 4}}),
              ElementsAre(5 + 3, 9 + (3 * 3), 7 + 3));
}

TEST(Multicycle, the_counter_is_read_in_the_state_that_reads_memory) {
  const Program program = from_source("NOP\nLDI R0, P\nHALT\nP .FILL xFE20");
  Config config{.engine = EngineKind::multicycle};
  EXPECT_EQ(simulate(program, config).state.r[0], 5 + 8);
  config.timing.mem_latency = 4;  // Two fetches and the pointer wait first.
  EXPECT_EQ(simulate(program, config).state.r[0], 5 + 8 + (3 * 3));
}

}  // namespace
}  // namespace lc3
