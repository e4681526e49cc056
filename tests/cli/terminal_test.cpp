// The command at a terminal, as a person meets it.
#include <gmock/gmock.h>

#include <csignal>
#include <string>
#include <vector>

#include "tests/support/command.hpp"
#include "tests/support/pty.hpp"

namespace lc3 {
namespace {

using testing::HasSubstr;
using testing::Not;

constexpr const char* ctrl_c = "\x03";
constexpr const char* ctrl_z = "\x1a";

constexpr const char* by_trap = "GETC";
constexpr const char* by_polling = R"(
POLL    LDI R0, KBSR
        BRzp POLL
        LDI R0, KBDR)";
constexpr const char* never = "SPIN BRnzp SPIN";

/// Its parameter is the engine.
class Terminal : public testing::TestWithParam<std::string> {
 protected:
  /// Runs a program that prompts "key?", gets a key, prints the letter after it and halts.
  std::vector<std::string> command(const std::string& get_key,
                                   const std::vector<std::string>& options = {}) const {
    const std::string source = R"(
        .ORIG x3000
        LEA R0, PROMPT
        PUTS
)" + get_key + R"(
        ADD R0, R0, #1
        OUT
        HALT
KBSR    .FILL xFE00
KBDR    .FILL xFE02
PROMPT  .STRINGZ "key?"
        .END
)";
    std::vector<std::string> words{build_path("lc3"), "--engine", GetParam(),
                                   folder.write("key.asm", source)};
    words.insert(words.end(), options.begin(), options.end());
    return words;
  }

  /// Runs `script` in a shell with job control, where "$@" is the command.
  static std::vector<std::string> in_shell(const std::string& script,
                                           std::vector<std::string> words) {
    words.insert(words.begin(), {"sh", "-mc", script, "sh"});
    return words;
  }

  TempDir folder;
};

TEST_P(Terminal, a_waiting_program_sleeps_then_gets_a_key_without_enter_or_echo) {
  for (const char* get_key : {by_trap, by_polling}) {
    Pty pty(command(get_key));
    ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
    EXPECT_TRUE(pty.wait_until_asleep()) << get_key;
    pty.type("a");
    const CommandResult result = pty.finish();
    EXPECT_EQ(result.status, 0);
    EXPECT_EQ(result.out, "key?bHALT\n");
    EXPECT_TRUE(pty.has_first_settings());
  }
}

TEST_P(Terminal, ctrl_c_restores_the_terminal_and_prints_the_profile) {
  for (const char* get_key : {by_trap, by_polling, never}) {
    Pty pty(command(get_key, {"--profile"}));
    ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
    EXPECT_TRUE(pty.is_raw());
    pty.type(ctrl_c);
    const CommandResult result = pty.finish();
    EXPECT_EQ(result.status, 130) << get_key;
    EXPECT_THAT(result.out, HasSubstr("\nprofile:\ntotal instructions: "));
    EXPECT_TRUE(pty.has_first_settings());
  }
}

TEST_P(Terminal, termination_and_hangup_still_write_the_statistics) {
  for (const int signal : {SIGTERM, SIGHUP}) {
    const std::string stats = std::to_string(signal) + ".json";
    Pty pty(command(by_trap, {"--stats", folder.path(stats)}));
    ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
    pty.send_signal(signal);
    EXPECT_EQ(pty.finish().status, 130);
    EXPECT_THAT(folder.read(stats), HasSubstr("\"interrupted\""));
    EXPECT_TRUE(pty.has_first_settings());
  }
}

TEST_P(Terminal, a_fatal_signal_restores_the_terminal) {
  Pty pty(command(by_trap));
  ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
  pty.send_signal(SIGPIPE);
  EXPECT_EQ(pty.finish().status, -SIGPIPE);
  EXPECT_TRUE(pty.has_first_settings());
}

TEST_P(Terminal, a_fault_restores_the_terminal) {
  Pty pty(command(".FILL xD000"));
  EXPECT_EQ(pty.finish().status, 5);
  EXPECT_TRUE(pty.has_first_settings());
}

TEST_P(Terminal, ctrl_z_gives_the_terminal_back_until_the_job_resumes) {
  Pty pty(in_shell(R"("$@"; echo paused; read line; fg)", command(by_trap)));
  ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
  pty.type(ctrl_z);
  ASSERT_TRUE(pty.wait_for("paused")) << pty.screen();
  EXPECT_TRUE(pty.has_first_settings());
  pty.type("\n");
  ASSERT_TRUE(pty.wait_until([&] { return pty.is_raw(); }));
  pty.type("a");
  EXPECT_THAT(pty.finish().out, HasSubstr("bHALT\n"));
  EXPECT_TRUE(pty.has_first_settings());
}

TEST_P(Terminal, a_background_job_leaves_the_terminal_and_its_keys_alone) {
  Pty pty(in_shell(R"("$@" & read line; echo "got $line"; fg)", command(by_polling)));
  ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
  EXPECT_TRUE(pty.has_first_settings());
  pty.type("mine\n");
  ASSERT_TRUE(pty.wait_for("got mine")) << pty.screen();
  ASSERT_TRUE(pty.wait_until([&] { return pty.is_raw(); }));
  pty.type("a");
  EXPECT_THAT(pty.finish().out, HasSubstr("bHALT\n"));
}

TEST_P(Terminal, the_prompt_reaches_a_pipe_before_the_wait) {
  for (const char* get_key : {by_trap, by_polling}) {
    Pty pty(in_shell(R"("$@" | cat)", command(get_key)));
    ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
    pty.type("a");
    EXPECT_EQ(pty.finish().out, "key?bHALT\n");
  }
}

TEST_P(Terminal, a_slow_pipe_is_waited_for_and_costs_no_polls) {
  const std::vector<std::string> words = command(by_polling, {"--profile"});
  const CommandResult at_once = run_command(words, "a");
  Pty pty(in_shell(R"(head -n 1 | "$@")", words));
  ASSERT_TRUE(pty.wait_for("key?")) << pty.screen();
  pty.type("a\n");
  const std::string report = at_once.out.substr(at_once.out.find("bHALT"));
  EXPECT_THAT(pty.finish().out, HasSubstr(report));
}

TEST_P(Terminal, step_waits_for_enter_and_ctrl_c_ends_it) {
  const std::string keys = folder.write("keys", "a");
  for (const std::vector<std::string>& options :
       {std::vector<std::string>{"--step"}, {"--step", "--input", keys}}) {
    Pty pty(command(by_trap, options));
    ASSERT_TRUE(pty.wait_for("step> ")) << pty.screen();
    pty.type("\n");
    ASSERT_TRUE(pty.wait_for("PC=3002 COND=P\n\nstep> ")) << pty.screen();
    EXPECT_TRUE(pty.wait_until_asleep());
    pty.type(ctrl_c);
    const CommandResult result = pty.finish();
    EXPECT_EQ(result.status, 130);
    EXPECT_THAT(result.out, Not(HasSubstr("TRAP GETC")));
    EXPECT_TRUE(pty.has_first_settings());
  }
}

TEST_P(Terminal, a_long_file_of_keys_arrives_whole) {
  std::string keys;
  for (int i = 0; i < 10'000; ++i) keys += static_cast<char>(i % 251);
  const std::string echo = "ECHO GETC\nOUT\nBRnzp ECHO";
  const CommandResult result = run_command(command(echo, {"--input", folder.write("keys", keys)}));
  EXPECT_EQ(result.status, 4);
  EXPECT_EQ(result.out, "key?" + keys);
}

TEST_P(Terminal, keys_that_cannot_be_read_are_named) {
  for (const std::string& path : {folder.path("missing"), folder.path()}) {
    const CommandResult result = run_command(command(by_trap, {"--input", path}));
    EXPECT_EQ(result.status, 1);
    EXPECT_THAT(result.err, HasSubstr(path + ": error: cannot read"));
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, Terminal, testing::Values("pipeline", "functional"),
                         [](const auto& test) { return test.param; });

}  // namespace
}  // namespace lc3
