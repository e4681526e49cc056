// lc3 asm, as a user runs it.
#include <gmock/gmock.h>

#include <filesystem>

#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using namespace std::string_literals;
using testing::HasSubstr;
using testing::StartsWith;

class Asm : public testing::Test {
 protected:
  Asm() {
    dir.write("one.asm", ".ORIG x3000\nSTART HALT\n.END\n");
    dir.write("two.asm",
              ".ORIG x3000\nLD R0, P\nPUTS\nHALT\nP .FILL TEXT\n.END\n"
              ".ORIG x4000\nTEXT .STRINGZ \"far\"\n.END\n");
  }

  CommandResult lc3(const std::vector<std::string>& arguments) const {
    return run_lc3(arguments, "", dir.path());
  }
  bool exists(std::string_view name) const { return std::filesystem::exists(dir.path(name)); }

  TempDir dir;
  std::string halt_object = "\x30\x00\xF0\x25"s;
};

TEST_F(Asm, warnings_are_shown_beside_errors_by_run_too) {
  dir.write("both.asm", ".ORIG x3000\nADD R0, R0, #20\nBR NOWHERE\n.END\n");
  for (const char* command : {"asm", "run"}) {
    const CommandResult result = lc3({command, "both.asm"});
    EXPECT_THAT(result.err, HasSubstr("warning")) << command;
    EXPECT_THAT(result.err, HasSubstr("NOWHERE")) << command;
  }
}

TEST_F(Asm, quietly_writes_a_classic_object_and_its_symbols) {
  const CommandResult result = lc3({"asm", "one.asm"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out + result.err, "");
  EXPECT_EQ(dir.read("one.obj"), halt_object);
  EXPECT_THAT(dir.read("one.sym"), HasSubstr("//\tSTART             3000\n"));
}

TEST_F(Asm, symbols_follow_the_output_and_record_the_edition) {
  EXPECT_EQ(lc3({"asm", "one.asm", "-o", "other.obj", "--isa", "3"}).status, 0);
  EXPECT_EQ(dir.read("other.obj"), halt_object);
  EXPECT_THAT(dir.read("other.sym"), HasSubstr("--isa 3"));
  EXPECT_FALSE(exists("one.obj"));
}

TEST_F(Asm, standard_output_gets_the_object_alone) {
  const CommandResult result = lc3({"asm", "one.asm", "-o", "/dev/stdout"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, halt_object);
  EXPECT_FALSE(std::filesystem::exists("/dev/stdout.sym"));
}

TEST_F(Asm, several_blocks_make_an_lc3tools_object_that_runs) {
  EXPECT_EQ(lc3({"asm", "two.asm"}).status, 0);
  EXPECT_THAT(dir.read("two.obj"), StartsWith("\x1C\x30\x15\xC0\x01"));
  EXPECT_EQ(lc3({"--engine", "functional", "two.obj"}).out, "farHALT\n");
}

TEST_F(Asm, the_classic_format_refuses_several_blocks) {
  const CommandResult result = lc3({"asm", "two.asm", "--format", "classic"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("two.asm: error: it has 2 blocks"));
  EXPECT_FALSE(exists("two.obj"));
}

TEST_F(Asm, an_error_leaves_the_old_files_and_still_shows_warnings) {
  dir.write("bad.asm", ".ORIG x3000\nHLT\nBR NOWHERE\n");
  dir.write("bad.obj", "old");
  const CommandResult result = lc3({"asm", "bad.asm"});
  EXPECT_EQ(result.status, 1);
  EXPECT_THAT(result.err, HasSubstr("bad.asm:2:1: warning:"));
  EXPECT_THAT(result.err, HasSubstr("bad.asm:3:4: error:"));
  EXPECT_EQ(dir.read("bad.obj"), "old");
  EXPECT_FALSE(exists("bad.sym"));
}

TEST_F(Asm, no_object_is_written_if_its_symbols_cannot_be) {
  std::filesystem::create_directory(dir.path("one.sym"));
  EXPECT_EQ(lc3({"asm", "one.asm"}).status, 1);
  EXPECT_FALSE(exists("one.obj"));
}

TEST_F(Asm, wrong_usage_exits_2_and_spares_the_source) {
  const std::string source = dir.read("one.asm");
  for (const std::vector<std::string>& arguments :
       std::vector<std::vector<std::string>>{{"asm"},
                                             {"asm", "one.asm", "two.asm"},
                                             {"asm", "one.asm", "--format", "elf"},
                                             {"asm", "one.asm", "--isa", "4"},
                                             {"asm", "one.asm", "-o", "./one.asm"},
                                             {"asm", "one.asm", "-o", "one.sym"}}) {
    EXPECT_EQ(lc3(arguments).status, 2) << arguments.back();
  }
  EXPECT_EQ(dir.read("one.asm"), source);
}

}  // namespace
}  // namespace lc3
