// Files that other tools write, or that lack something, are read rightly or draw a message.
#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;

class Misread : public testing::Test {
 protected:
  CommandResult run(std::vector<std::string> arguments) const {
    arguments.insert(arguments.end(), {"--dump-registers", "--max-instructions", "100"});
    return run_lc3(arguments, "", folder.path());
  }

  TempDir folder;
};

TEST_F(Misread, an_object_from_lc3tools_before_its_heading) {
  folder.write("old.obj", "\0\x30\1\x0B\0\0\0.ORIG x3000\x65\x12\0\0\0\0\0\x25\xF0\0\0\0\0\0"s);
  const CommandResult result = run({"old.obj"});
  EXPECT_THAT(result.out, HasSubstr("R1=0005"));
  EXPECT_EQ(result.err, "");
}

TEST_F(Misread, files_from_complx_are_warned_of_and_read_when_named) {
  // LDI R1, #1; HALT; .FILL x4000, and a 7 there.
  folder.write("a.obj", "\x30\0\0\3\xA2\1\xF0\x25\x40\0\x40\0\0\1\0\7"s);
  folder.write("a.hex", "x3000\n3\nxA201\nxF025\nx4000\n\nx4000\n1\nx0007\n");
  for (const char* name : {"a.obj", "a.hex"}) {
    EXPECT_THAT(run({name}).err, HasSubstr("--format complx"));
    EXPECT_THAT(run({name, "--format", "classic"}).err, testing::Not(HasSubstr("complx")));
    const CommandResult result = run({name, "--format", "complx"});
    EXPECT_THAT(result.out, HasSubstr("R1=0007"));
    EXPECT_EQ(result.err, "");
  }
  folder.write("short.hex", "x3000\n10\nxF025\n");
  EXPECT_THAT(run({"short.hex", "--format", "complx"}).err, HasSubstr("fewer words"));
}

TEST_F(Misread, a_list_of_words_without_its_origin) {
  folder.write("a.hex", "14A1\n14A1\nF025\n");
  EXPECT_THAT(run({"a.hex"}).err, HasSubstr("looks like the instruction ADD R2, R2, #1"));
  const CommandResult result = run({"a.hex", "--origin", "x3000"});
  EXPECT_THAT(result.out, HasSubstr("R2=0002"));
  EXPECT_EQ(result.err, "");
}

TEST_F(Misread, a_start_in_a_handler_is_told_but_not_one_in_code_that_boots) {
  folder.write("main.asm", ".ORIG x4000\nHALT\n.END\n");
  folder.write("handler.asm", ".ORIG x2600\nRTI\n.END\n");
  folder.write("boot.asm", ".ORIG x0800\nLD R0, A\nJMP R0\nA .FILL x4000\n.END\n");
  EXPECT_THAT(run({"main.asm", "handler.asm"}).err,
              testing::AllOf(HasSubstr("starts at x2600"), HasSubstr("--pc x4000")));
  EXPECT_EQ(run({"main.asm", "handler.asm", "--pc", "x4000"}).err, "");
  EXPECT_EQ(run({"main.asm", "boot.asm"}).err, "");
}

TEST_F(Misread, UTF_16_is_named_by_every_reader_with_or_without_its_mark) {
  for (const std::string mark : {"", "\xFF\xFE"}) {
    std::string wide = mark;
    for (const char c : "; a comment\n.ORIG x3000\nHALT\n"s) wide += {c, '\0'};
    for (const char* name : {"wide", "wide.asm", "wide.obj", "wide.hex"}) folder.write(name, wide);
    folder.write("a.asm", ".ORIG x3000\nHALT\n");
    for (const auto& command :
         std::vector<std::vector<std::string>>{{"wide"},
                                               {"wide.asm"},
                                               {"wide.obj"},
                                               {"wide.hex"},
                                               {"--config", "wide", "a.asm"},
                                               {"debug", "-x", "wide", "a.asm"},
                                               {"trace-diff", "wide", "wide"},
                                               {"sweep", "--merge", "wide"}}) {
      EXPECT_THAT(run_lc3(command, "", folder.path()).err, HasSubstr("UTF-16")) << command[0];
    }
  }
}

TEST_F(Misread, files_share_labels_and_a_file_s_own_wins) {
  folder.write("test.asm", ".ORIG x3000\nJSR WORK\nLD R2, N\nLD R3, b1\nHALT\nN .FILL 2\n.END\n");
  folder.write("work.asm", ".ORIG x3100\nWORK LD R1, N\nRET\nN .FILL 1\nb1 .FILL 9\n.END\n");
  EXPECT_THAT(run({"test.asm", "work.asm"}).out, HasSubstr("R1=0001 R2=0002 R3=0002"));
  folder.write("twin.asm", ".ORIG x3200\nWORK RET\n.END\n");
  EXPECT_THAT(run({"test.asm", "work.asm", "twin.asm"}).err,
              HasSubstr("test.asm:2:5: error: 'WORK' may be 'WORK' in 'work.asm' or"));
}

}  // namespace
}  // namespace lc3
