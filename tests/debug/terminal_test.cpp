// The debugger with a person at the keys.
#include <gmock/gmock.h>

#include <csignal>

#include "tests/support/pty.hpp"

namespace lc3 {
namespace {

class AtTheDebugger : public testing::Test {
 protected:
  /// Waits for a fresh prompt, with the editor listening.
  bool prompts() {
    const bool shown = terminal.wait_until([this] {
      return terminal.screen().size() > seen && terminal.screen().ends_with("(lc3) ") &&
             terminal.is_raw();
    });
    seen = terminal.screen().size();
    return shown;
  }
  std::string answer(std::string_view keys) {
    const std::size_t from = seen;
    terminal.type(keys);
    EXPECT_TRUE(prompts()) << terminal.screen();
    return terminal.screen().substr(from);
  }

  TempDir dir;
  Pty terminal{{build_path("lc3"), "debug", dir.write("t.asm", R"(.ORIG x3000
        LEA R0, ASK
        PUTS
        GETC
GOT_KEY GETC
        LEA R0, BUSY
        PUTS
SPIN    BR SPIN
ASK     .STRINGZ "Key?"
BUSY    .STRINGZ "Busy."
.END)")}};
  std::size_t seen = 0;
};

TEST_F(AtTheDebugger, completes_repeats_and_recalls) {
  ASSERT_TRUE(prompts());
  EXPECT_THAT(answer("tbr\tgot\t\n"), testing::HasSubstr("Breakpoint 1: x3003"));
  EXPECT_THAT(answer("step\n"), testing::HasSubstr("x3001"));
  EXPECT_THAT(answer("\n"), testing::HasSubstr("Key?\ncycle 6  x3002"));
  answer("rs\n");
  EXPECT_THAT(answer("\x10\n"), testing::HasSubstr("cycle 1  x3000"));
  terminal.type("\x04");
  EXPECT_EQ(terminal.finish().status, 0);
  EXPECT_TRUE(terminal.has_first_settings());
}

TEST_F(AtTheDebugger, keeps_keys_from_commands_and_comes_back_at_ctrl_c) {
  ASSERT_TRUE(prompts());
  answer("b GOT_KEY\n");
  terminal.type("c\n");
  ASSERT_TRUE(terminal.wait_for("Key?"));
  ASSERT_TRUE(terminal.wait_until_asleep());
  // The second key waits for the program, though it would be a command.
  answer("sq");
  EXPECT_THAT(answer("p R0\n"), testing::HasSubstr("'s'"));
  terminal.type("c\n");
  ASSERT_TRUE(terminal.wait_for("Busy."));
  EXPECT_THAT(answer("\x03"), testing::HasSubstr("interrupted at x3006"));
  answer("half a line\x03");
  answer("rc\n");
  answer("s\n");
  EXPECT_THAT(answer("p R0\n"), testing::HasSubstr("'q'"));
  // libedit notes that the terminal is raw only a moment after it has made it so.
  ASSERT_TRUE(terminal.wait_until_asleep());
  terminal.send_signal(SIGTERM);
  EXPECT_EQ(terminal.finish().status, -SIGTERM);
  EXPECT_TRUE(terminal.has_first_settings());
}

}  // namespace
}  // namespace lc3
