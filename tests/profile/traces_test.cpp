// --annotate, --cfg, --retire-log and trace-diff, as a user runs them.
#include <gmock/gmock.h>

#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using testing::AllOf;
using testing::ContainsRegex;
using testing::EndsWith;
using testing::HasSubstr;
using testing::Not;
using testing::StartsWith;

class Traces : public testing::Test {
 protected:
  Traces() {
    dir.write("p.asm",
              ".ORIG x3000\nGETC\nAND R1, R0, #7\nLOOP JSR SUB\nADD R1, R1, #-1\nBRp LOOP\nHALT\n"
              "SUB LD R2, V\nADD R3, R3, R2\nRET\nV .FILL 1\n.END\n");
  }
  CommandResult lc3(const std::vector<std::string>& arguments, std::string_view keys = "2") const {
    return run_lc3(arguments, keys, dir.path());
  }
  CommandResult diff_with(const std::string& log) const {
    dir.write("a", "lc3-retire-log 1\nins 5 3000 1021 3001 8001 reg 0 0001\nend\n");
    dir.write("b", log);
    return lc3({"trace-diff", "a", "b"});
  }

  TempDir dir;
};

TEST_F(Traces, annotate_names_blocks_loops_and_stalls) {
  EXPECT_THAT(
      lc3({"--annotate", "p.asm"}).out,
      AllOf(HasSubstr("-- block 3, loop LOOP iteration 2\n"),
            HasSubstr("-- loop LOOP ends after 2 trips\n"),
            HasSubstr("taken to block 3 (LOOP) [+2 control]"),
            HasSubstr("not taken, on to block 5"),
            ContainsRegex("line 9 +ADD R3, R3, R2 +R3=x0002 P +.\\+1 data: R2 from line 8")));
}

TEST_F(Traces, annotate_marks_an_interrupt_and_where_it_resumes) {
  EXPECT_THAT(lc3({"--annotate", "--max-instructions", "200",
                   source_path("programs/interrupts/keyboard.asm")})
                  .out,
              AllOf(ContainsRegex("interrupt x80.*enters the handler"),
                    ContainsRegex("RTI.*resumes at line")));
}

TEST_F(Traces, annotate_shows_no_penalty_that_the_run_did_not_wait_out) {
  dir.write("in.asm", ".ORIG x3000\nJSR ASK\nHALT\nASK IN\n.END\n");
  dir.write("fault.asm", ".ORIG x3000\nJSR BAD\nHALT\nBAD .FILL xD000\n.END\n");
  for (const char* engine : {"--engine=pipeline", "--engine=fast"}) {
    EXPECT_THAT(lc3({"--annotate", engine, "--max-instructions=3", "p.asm"}).out,
                HasSubstr("(SUB)\n"));
    EXPECT_THAT(lc3({"--annotate", engine, "--max-instructions=4", "p.asm"}).out,
                HasSubstr("(SUB) [+2 control]\n"));
    EXPECT_THAT(lc3({"--annotate", engine, "fault.asm"}).out, EndsWith("(BAD) [+4 fill]\n"));
    EXPECT_THAT(lc3({"--annotate", engine, "in.asm"}, "").out, HasSubstr("(ASK) [+4 fill]\n"));
  }
}

TEST_F(Traces, annotate_keeps_output_between_the_lines_around_it) {
  dir.write("out.asm", ".ORIG x3000\nLD R0, C\nOUT\nHALT\nC .FILL x21\n.END\n");
  EXPECT_THAT(lc3({"--annotate", "out.asm"}).out, ContainsRegex("LD R0.*fill.\n!\n.*OUT"));
}

TEST_F(Traces, annotate_corrects_a_line_that_a_breakpoint_made_it_show) {
  EXPECT_THAT(lc3({"--annotate", "--break=SUB", "--max-instructions=3", "p.asm"}).out,
              AllOf(HasSubstr("(SUB) [+2 control]\nbreakpoint hit"),
                    HasSubstr("-- the run ends, so the last event loses no cycles\n")));
}

TEST_F(Traces, annotate_shows_the_codes_of_a_lea_only_in_the_second_edition) {
  dir.write("lea.asm", ".ORIG x3000\nLEA R1, END\nEND HALT\n.END\n");
  EXPECT_THAT(lc3({"--annotate", "--isa=2", "lea.asm"}).out, HasSubstr("R1=x3001 P "));
  EXPECT_THAT(lc3({"--annotate", "--isa=3", "lea.asm"}).out, HasSubstr("R1=x3001   "));
}

TEST_F(Traces, annotate_can_be_limited) {
  EXPECT_THAT(lc3({"--annotate", "--routine", "sub", "p.asm"}).out,
              AllOf(HasSubstr("RET"), Not(HasSubstr("BRp"))));
  EXPECT_THAT(lc3({"--annotate", "--addresses", "LOOP:x3003", "p.asm"}).out,
              AllOf(HasSubstr("JSR"), Not(HasSubstr("BRp"))));
  EXPECT_THAT(lc3({"--annotate", "--cycles", ":5", "p.asm"}).out,
              AllOf(HasSubstr("GETC"), Not(HasSubstr("AND"))));
  EXPECT_THAT(lc3({"--annotate", "--routine", "LOPP", "p.asm"}).err,
              HasSubstr("did you mean LOOP?"));
}

TEST_F(Traces, the_graph_has_the_same_blocks_and_counts_its_edges) {
  lc3({"--cfg", "g", "p.asm"}, "3");
  EXPECT_THAT(dir.read("g"),
              AllOf(HasSubstr("b2 -> b3 [label=\"1\"]"), HasSubstr("b4 -> b3 [label=\"2\"]"),
                    HasSubstr("b3 -> b6 [label=\"3\"]"), Not(HasSubstr("b5 ->"))));
}

TEST_F(Traces, engines_agree_in_all_but_cycles) {
  lc3({"--retire-log", "a", "--interrupt-storm", "5", "p.asm"});
  lc3({"--retire-log", "b", "--engine", "functional", "p.asm"});
  EXPECT_EQ(lc3({"trace-diff", "a", "b"}).status, 0);
  EXPECT_EQ(lc3({"trace-diff", "--cycles", "a", "b"}).status, 3);
}

TEST_F(Traces, a_difference_comes_with_its_line_and_the_loop_that_it_changed) {
  lc3({"--retire-log", "a", "p.asm"}, "2");
  lc3({"--retire-log", "b", "p.asm"}, "5");
  const CommandResult result = lc3({"trace-diff", "a", "b", "p.asm"});
  EXPECT_EQ(result.status, 3);
  EXPECT_THAT(result.out,
              AllOf(HasSubstr("event 1, line 2"), HasSubstr("R0: x0032 in A, x0035 in B"),
                    HasSubstr("loop LOOP (line 4) makes 2 trips in A, and makes 5 trips in B")));
}

TEST_F(Traces, a_log_is_read_as_a_testbench_writes_it) {
  EXPECT_EQ(
      diff_with(
          "\xEF\xBB\xBFlc3-retire-log 1\r\n\r\n# mine\r\nINS   -\t3000 1021 3001 - reg 0 1\r\nend")
          .status,
      0);
  EXPECT_EQ(diff_with("lc3-retire-log 1\nend\n").status, 3);
}

TEST_F(Traces, a_bad_log_is_refused_with_its_line) {
  const std::string start = "lc3-retire-log 1\nins 5 3000 1021 3001 8001";
  EXPECT_THAT(diff_with(start + " reg 0 0001\n").err,
              StartsWith("b:2: error: the log is cut short"));
  EXPECT_THAT(diff_with(start + " reg 0 00").err, StartsWith("b:2: error: the log is cut short"));
  EXPECT_THAT(diff_with(start + " reg 0 xxxx\nend\n").err,
              StartsWith("b:2: error: expected a hex"));
  EXPECT_THAT(diff_with(start + " reg 9 1\nend\n").err, StartsWith("b:2: error: expected"));
  EXPECT_THAT(diff_with(start + std::string(5000, ' ')).err,
              StartsWith("b:2: error: cannot be read"));
  EXPECT_EQ(diff_with("lc3-retire-log 2\nend\n").status, 1);
}

}  // namespace
}  // namespace lc3
