// Where the editions differ, and privilege. Every case runs on every engine.
#include <gmock/gmock.h>

#include "tests/harness/harness.hpp"

namespace lc3 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

class Editions : public testing::TestWithParam<EngineKind> {
 protected:
  Result run(Edition edition, const std::string& source, const std::string& keys = {}) {
    config.engine = GetParam();
    config.edition = edition;
    return simulate(from_source(source), config, keys);
  }
  /// `user` at x3000, with `handler` at x1000 for the vector at `entry`.
  static std::string with_handler(const std::string& entry, const std::string& handler,
                                  const std::string& user) {
    return ".ORIG x3000\n" + user + "\n.ORIG " + entry + "\n.FILL x1000\n.ORIG x1000\n" + handler +
           "\n.END\n";
  }

  Config config;
};

constexpr Edition second = Edition::second;
constexpr Edition third = Edition::third;

Access wrote(Word address, Word value) { return {AccessKind::write, address, value}; }
Access got(Word address, Word value) { return {AccessKind::read, address, value}; }

TEST_P(Editions, lea_sets_the_codes_only_in_the_second) {
  EXPECT_EQ(run(second, "LEA R0, #0\nHALT").state.psr, 0x8001);
  EXPECT_EQ(run(third, "LEA R0, #0\nHALT").state.psr, 0x8002);
}

TEST_P(Editions, a_host_trap_leaves_r7_and_the_codes_alone_in_the_third) {
  const Result result = run(third, "ADD R7, R7, #-5\nGETC\nHALT", "k");
  EXPECT_EQ(result.state.r[0], 'k');
  EXPECT_EQ(result.state.r[7], 0xFFFB);
  EXPECT_EQ(result.state.psr, 0x8004);
}

TEST_P(Editions, a_third_edition_trap_and_rti_go_through_the_supervisor_stack) {
  const Result result =
      run(third, with_handler("x30", "AND R1, R1, #0\nRTI", "ADD R6, R6, #9\nTRAP x30\nHALT"));
  ASSERT_EQ(result.events.size(), 5);
  const Retirement& trap = result.events[1];
  EXPECT_THAT(trap.accesses,
              ElementsAre(wrote(0x2FFF, 0x8001), wrote(0x2FFE, 0x3002), got(0x30, 0x1000)));
  EXPECT_THAT(trap.writes, ElementsAre(RegisterWrite{6, 0x2FFE}));
  EXPECT_EQ(trap.psr, 0x0001);
  EXPECT_THAT(result.events[3].accesses, ElementsAre(got(0x2FFE, 0x3002), got(0x2FFF, 0x8001)));
  EXPECT_EQ(result.state, (CpuState{{0, 0, 0, 0, 0, 0, 9, 0}, 0x3003, 0x8001, 0x3000}));
}

TEST_P(Editions, a_trap_from_supervisor_mode_stays_on_its_stack) {
  config.pc = 0x3000;
  const Result nested = run(third,
                            ".ORIG x30\n.FILL x1000\n.FILL x1100\n.ORIG x1000\nTRAP x31\nRTI\n"
                            ".ORIG x1100\nRTI\n.ORIG x3000\nTRAP x30\nHALT\n.END");
  EXPECT_THAT(nested.events[1].accesses,
              ElementsAre(wrote(0x2FFD, 0x0002), wrote(0x2FFC, 0x1001), got(0x31, 0x1100)));
  EXPECT_THAT(nested.events[2].writes, ElementsAre(RegisterWrite{6, 0x2FFE}));
  EXPECT_EQ(nested.state.r[6], 0);
}

TEST_P(Editions, exceptions_push_the_address_of_the_instruction_in_both) {
  for (const Edition edition : {second, third}) {
    for (const auto& [entry, word] : {std::pair{"x100", "RTI"}, {"x101", ".FILL xD000"}}) {
      const Result result = run(edition, with_handler(entry, "HALT", std::string("NOP\n") + word));
      ASSERT_EQ(result.events.size(), 3);
      EXPECT_EQ(result.events[1].kind, EventKind::exception);
      EXPECT_EQ(result.instructions, 2);
      EXPECT_EQ(result.memory[0x2FFE], 0x3001);
      EXPECT_EQ(result.memory[0x2FFF], 0x8002);
    }
  }
}

TEST_P(Editions, user_code_is_kept_from_system_memory_only_in_the_third) {
  for (const char* address : {"x0000", "x2FFF", "xFE00", "xFFFF"}) {
    for (const char* access : {"LDI R1, P", "STI R1, P", "LDR R1, R0, #0", "STR R1, R0, #0"}) {
      const std::string source = std::string("LD R0, P\n") + access + "\nHALT\nP .FILL " + address;
      SCOPED_TRACE(source);
      config.ignore_privilege = false;
      EXPECT_EQ(run(second, source).stop, Stop::halt);
      const Result denied = run(third, source);
      EXPECT_EQ(denied.stop, Stop::fault);
      EXPECT_THAT(denied.message, HasSubstr(std::string("access violation (") + address));
      config.ignore_privilege = true;
      EXPECT_EQ(run(third, source).stop, Stop::halt);
    }
  }
}

TEST_P(Editions, a_denied_store_changes_nothing_but_the_stack) {
  const Result result =
      run(third, with_handler("x102", "HALT", "NOT R1, R1\nSTI R1, P\nP .FILL x2000"));
  EXPECT_THAT(result.events[1].accesses, ElementsAre(got(0x3002, 0x2000), wrote(0x2FFF, 0x8004),
                                                     wrote(0x2FFE, 0x3001), got(0x102, 0x1000)));
  EXPECT_EQ(result.memory[0x2000], 0);
}

TEST_P(Editions, a_denied_fetch_pushes_the_forbidden_address) {
  const Result result = run(third, with_handler("x102", "HALT", "ADD R1, R1, #5\nJMP R1"));
  EXPECT_EQ(result.memory[0x2FFE], 5);
}

TEST_P(Editions, user_code_may_read_the_counters_but_not_write_them) {
  EXPECT_EQ(run(third, "NOP\nLDI R1, P\nHALT\nP .FILL xFE28").state.r[1], 1);
  EXPECT_EQ(run(third, "STI R1, P\nHALT\nP .FILL xFE24").stop, Stop::fault);
}

TEST_P(Editions, a_store_to_the_psr_sets_the_codes_for_the_next_branch) {
  const std::string source =
      ".ORIG x0800\nLD R0, NEW\nSTI R0, P\nBRn DONE\nADD R1, R1, #1\nDONE LDI R2, P\nHALT\n"
      "NEW .FILL x0304\nP .FILL xFFFC\n.END";
  const Result result = run(third, source);
  EXPECT_EQ(result.state.r[1], 0);
  EXPECT_EQ(result.state.r[2], 0x0304);
  EXPECT_EQ(run(second, source).state.r[1], 1);
}

TEST_P(Editions, code_in_system_space_starts_as_the_supervisor) {
  const Result result = run(third, ".ORIG x0800\nHALT\n.END");
  EXPECT_EQ(result.state.psr, 0x0002);
  EXPECT_EQ(result.state.r[6], 0x3000);
}

TEST_P(Editions, an_illegal_handler_for_illegal_words_is_a_fault) {
  EXPECT_EQ(run(second, with_handler("x101", ".FILL xD000", ".FILL xD000")).stop, Stop::fault);
}

INSTANTIATE_TEST_SUITE_P(On, Editions, testing::ValuesIn(all_engines),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace lc3
