// The check of translated code can fail.
#include <gmock/gmock.h>

#include "testbench/lockstep/translation.hpp"
#include "tests/fast/compared.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using testing::HasSubstr;

constexpr const char* sums =
    "LD R1, N\nL ADD R2, R2, R1\nLD R3, K\nADD R1, R1, #-1\nBRp L\nHALT\nN .FILL 900\nK .FILL 5";

/// The fast engine gets another machine, or another program, than the pipeline does.
Outcome checked_with(const std::function<void(Config&)>& change, const Prepare& after = {}) {
  ScriptedConsole console;
  Session session(from_source(sums), on_fast({}), console, [&](Config config, auto&&... start) {
    change(config);
    return make_engine(config, start...);
  });
  TranslationChecker checker(session);
  if (after) after(session);
  return checker.run();
}

TEST(TranslationChecker, sees_a_wrong_cost_and_a_wrong_value) {
  EXPECT_EQ(checked_with([](Config&) {}).stop, Stop::halt);
  EXPECT_THAT(checked_with([](Config& config) { config.timing.resolve = Stage::mem; }).message,
              HasSubstr("instruction 5: x3004  BRp x3001\n  lost cycles"));
  EXPECT_THAT(
      checked_with([](Config&) {}, [](Session& session) { session.board().memory[0x3007] = 6; })
          .message,
      HasSubstr("the word at x3007: expected x0005, actual x0006"));
}

TEST(TranslationChecker, serves_the_command_line) {
  const std::string sieve = source_path("programs/benchmarks/sieve.asm");
  EXPECT_EQ(
      run_lc3({"--engine", "fast", "--check-jit", "--max-instructions", "50000", sieve}).status, 4);
  EXPECT_THAT(run_lc3({"--check-jit", sieve}).err, HasSubstr("needs --engine fast"));
  EXPECT_EQ(run_lc3({"verify", "--engine", "fast", "--random", "20"}).status, 0);
}

}  // namespace
}  // namespace lc3
