#include <gmock/gmock.h>

#include "tests/harness/harness.hpp"
#include "tests/harness/random_program.hpp"

namespace lc3 {
namespace {

// The golden model cannot judge a machine that is meant to go wrong, but the pipeline can.
TEST(NoInterlock, the_core_goes_wrong_exactly_as_the_pipeline_does) {
  if (!have_rtl()) GTEST_SKIP() << "needs Verilator";
  for (unsigned seed = 0; seed < 240; ++seed) {
    const Config config{.engine = EngineKind::rtl,
                        .edition = seed % 7 < 3 ? Edition::third : Edition::second,
                        .ignore_privilege = true,
                        .timing = {.forwarding = static_cast<Forwarding>(seed % 4),
                                   .resolve = static_cast<Stage>(1 + (seed % 3)),
                                   .interlock = false,
                                   .branch = static_cast<BranchPolicy>(seed % 5)},
                        .limits = {.instructions = 500}};
    ScriptedConsole console("keys");
    Session session(random_program(seed, true), config, console);
    struct Follower : Observer {
      Follower(Session& leader, const Timing& timing)
          : shadow(leader.rules(), timing, leader.engine().state(), leader.board()) {}
      bool retire(const Retirement& event) override { return shadow.follow(event).empty(); }
      Shadow shadow;
    } follower(session, config.timing);
    session.add(follower);
    const Outcome outcome = session.run();
    EXPECT_NE(outcome.stop, Stop::interrupted) << "seed " << seed << ", " << outcome.message;
  }
}

}  // namespace
}  // namespace lc3
