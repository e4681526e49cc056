// The check of another engine's cycles against the SystemC pipeline's can fail.
#include <gmock/gmock.h>

#include "testbench/lockstep/checker.hpp"
#include "tests/harness/harness.hpp"

namespace lc3 {
namespace {

using testing::AllOf;
using testing::HasSubstr;

class Shadowed : public testing::Test {
 protected:
  void SetUp() override {
    if (!have_rtl()) GTEST_SKIP() << "needs Verilator";
  }
};

/// The core claims the default timing, but has `actual`.
Outcome run_impostor(const Timing& actual, const std::string& source, Console& console) {
  Session session(from_source(source), {.engine = EngineKind::rtl}, console,
                  [&](const Config& /*config*/, Rules rules, const CpuState& start, Board& board) {
                    return make_rtl_engine({.timing = actual}, rules, start, board);
                  });
  check(session);
  return session.run();
}

TEST_F(Shadowed, right_results_in_the_wrong_cycle_are_a_mismatch) {
  const std::string source = "ADD R1, R1, #1\nADD R2, R1, R1\nHALT";
  ScriptedConsole console;
  EXPECT_EQ(run_impostor({}, source, console).stop, Stop::halt);
  const Outcome slow = run_impostor({.forwarding = Forwarding::regfile}, source, console);
  EXPECT_EQ(slow.stop, Stop::mismatch);
  EXPECT_THAT(slow.message, AllOf(HasSubstr("x3001"), HasSubstr("expected 6, actual 8")));
}

TEST_F(Shadowed, sees_a_persons_key_at_the_poll_at_which_it_came) {
  struct SlowTypist : ScriptedConsole {
    Key take_key(Need need) override {
      if (need != Need::wait && ++polls % 7 != 0) return {};
      return {Key::State::pressed, 'k'};
    }
    int polls = 0;
  } console;
  const Outcome outcome = run_impostor(
      {}, "GETC\nL ADD R1, R1, #1\nLDI R0, KBSR\nBRzp L\nGETC\nHALT\nKBSR .FILL xFE00", console);
  EXPECT_EQ(outcome.stop, Stop::halt) << outcome.message;
  EXPECT_EQ(outcome.state.r[1], 7);
}

}  // namespace
}  // namespace lc3
