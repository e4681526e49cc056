// lc3 grade gives full marks to right programs only, and says why the others lost theirs.
#include <fmt/format.h>
#include <gmock/gmock.h>

#include <filesystem>
#include <nlohmann/json.hpp>

#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using testing::HasSubstr;
using testing::Not;

const std::string double_n =
    "LD R0, N / ADD R0, R0, R0 / ST R0, TWICE / HALT / N .BLKW 1 / TWICE .BLKW 1";
const std::string double_test = "[[test]]\nset = { N = 3 }\nexpect = { TWICE = 6 }\n";

/// SUM(n) = n + SUM(n - 1), with its argument and its result on the stack.
const std::string recursive_sum =
    "HALT / SUM ADD R6, R6, #-2 / STR R7, R6, #0 / LDR R0, R6, #2 / BRz OUT0 / ADD R0, R0, #-1 / "
    "ADD R6, R6, #-1 / STR R0, R6, #0 / JSR SUM / LDR R0, R6, #0 / ADD R6, R6, #2 / LDR R7, R6, #2 "
    "/ "
    "ADD R0, R0, R7 / OUT0 STR R0, R6, #1 / LDR R7, R6, #0 / ADD R6, R6, #1 / RET";
const std::string looping_sum =
    "HALT / SUM AND R0, R0, #0 / LDR R1, R6, #0 / L ADD R0, R0, R1 / ADD R1, R1, #-1 / BRp L / "
    "ADD R6, R6, #-1 / STR R0, R6, #0 / RET";

class Grade : public testing::Test {
 protected:
  void submit(const std::string& name, std::string body, const char* origin = "x3000") const {
    for (std::size_t at = 0; (at = body.find(" / ")) != std::string::npos;)
      body.replace(at, 3, "\n");
    folder.write(name, fmt::format(".ORIG {}\n{}\n.END\n", origin, body));
  }

  CommandResult grade(const std::string& tests, std::vector<std::string> arguments) const {
    folder.write("tests.toml", tests);
    arguments.insert(arguments.begin(), {"grade", "tests.toml", "--json", "marks.json"});
    return run_lc3(arguments, "", folder.path());
  }

  nlohmann::json submissions() const {
    return nlohmann::json::parse(folder.read("marks.json")).at("submissions");
  }

  /// The feedback, which starts with the score.
  std::string mark(const std::string& tests, const std::string& body) const {
    submit("a.asm", body);
    const CommandResult result = grade(tests, {"a.asm"});
    EXPECT_EQ(result.status, 0) << result.err;
    return result.out;
  }

  TempDir folder;
};

const auto full_marks = testing::StartsWith("a.asm: 1 of 1\n");
auto loses(const std::string& reason) {
  return testing::AllOf(testing::StartsWith("a.asm: 0 of 1\n"), HasSubstr(reason));
}

TEST_F(Grade, feedback_has_both_values_the_line_and_a_command_that_replays_the_test) {
  EXPECT_THAT(mark(double_test, double_n), full_marks);
  const std::string text =
      mark(double_test, "LD R0, N / ST R0, TWICE / HALT / N .BLKW 1 / TWICE .BLKW 1");
  EXPECT_THAT(text, loses("TWICE: expected 6 (x0006), found 3 (x0003)"));
  EXPECT_THAT(text, HasSubstr("a.asm:4: note: it ends here"));
  EXPECT_THAT(text, HasSubstr("replay: lc3 debug a.asm --test tests.toml:1\n"));
  EXPECT_THAT(
      run_lc3({"debug", "a.asm", "--test", "tests.toml:1"}, "continue\nx TWICE\n", folder.path())
          .out,
      HasSubstr("x0003"));
}

TEST_F(Grade, a_program_that_counts_on_zeros_fails_and_is_told_where) {
  const std::string lucky =
      "LD R1, N / ADD R0, R0, R1 / ADD R0, R0, R1 / ST R0, TWICE / HALT / N .BLKW 1 / TWICE .BLKW "
      "1";
  EXPECT_THAT(mark(double_test, lucky), loses("a.asm:3: error: this ADD uses R0"));
  EXPECT_THAT(mark(double_test + "fills = 0", lucky), full_marks);
}

TEST_F(Grade, strings_pointers_and_further_files_are_set_and_expected) {
  submit("list.asm", "HEAD .FILL NODE / NODE .FILL 0 / .FILL 7", "x5000");
  const std::string copy =
      "L LDR R2, R0, #0 / STR R2, R1, #0 / ADD R0, R0, #1 / ADD R1, R1, #1 / ADD R2, R2, #0 / BRp "
      "L / HALT / TO .BLKW 9";
  const std::string test = R"x([[test]]
    load = "list.asm"
    set = { R0 = 0x4000, "*R0" = "ab", R1 = { address = "TO" } }
    expect = { "*HEAD+1" = 7, R0 = 0x4003, TO = )x";
  EXPECT_THAT(mark(test + "\"ab\" }", copy), full_marks);
  EXPECT_THAT(mark(test + "\"a\" }", copy), loses(R"(TO: expected "a", found "ab")"));
  EXPECT_THAT(mark(test + "[97, 99] }", copy), loses("TO[1]: expected 99"));
}

TEST_F(Grade, registers_and_output_are_those_before_HALT_under_either_kind_of_trap) {
  for (const char* traps : {"host", "os"}) {
    EXPECT_THAT(
        mark(fmt::format("traps = '{}'\n[[test]]\nexpect = {{ R0 = 5, R7 = 5 }}\noutput = 'a b'",
                         traps),
             "LEA R0, M / PUTS / AND R0, R0, #0 / ADD R0, R0, #5 / ADD R7, R0, #0 / HALT / M "
             ".STRINGZ \"a b\""),
        full_marks);
  }
  const std::string prints = "LEA R0, M / PUTS / HALT / M .STRINGZ \"a  b\\n\"";
  EXPECT_THAT(mark("[[test]]\noutput = 'a b'", prints), loses(R"(found "a  b\n")"));
  EXPECT_THAT(mark("[[test]]\noutput = 'a b'\nignore-spacing = true", prints), full_marks);
  EXPECT_THAT(mark("[[test]]\noutput = ''\nignore-spacing = true", "AND R0, R0, #0 / OUT / HALT"),
              full_marks);
  EXPECT_THAT(mark("[[test]]\noutput-contains = ['b', 'c']", prints), loses("to hold \"c\""));
}

TEST_F(Grade, a_reply_waits_for_its_prompt_and_keys_may_come_late) {
  const std::string test =
      "[[test]]\ndialogue = [{ expect = '?', reply = 'y' }]\nexpect = { R0 = 121 }";
  EXPECT_THAT(mark(test, "LD R0, Q / OUT / GETC / HALT / Q .FILL '?'"), full_marks);
  EXPECT_THAT(mark(test, "GETC / HALT"), loses("waits for a key before it has printed \"?\""));
  const std::string hasty = "LDI R0, K / HALT / K .FILL xFE02";
  EXPECT_THAT(mark("[[test]]\nkeys = 'y'\nexpect = { R0 = 121 }", hasty), full_marks);
  EXPECT_THAT(mark("[[test]]\nkeys = 'y'\nkey-interval = 50\nexpect = { R0 = 121 }", hasty),
              loses("R0"));
}

TEST_F(Grade, a_call_checks_the_result_the_stack_the_registers_and_the_recursion) {
  const std::string call = "[[test]]\ncall = 'SUM'\narguments = [3]\nresult = 6\n";
  EXPECT_THAT(mark(call, looping_sum), full_marks);
  for (const char* demand : {"calls = { SUM = [[2], [1], [0]] }", "calls = { SUM = 3 }",
                             "depth = 4", "unchanged = ['R1']"}) {
    EXPECT_THAT(mark(call + demand, recursive_sum), full_marks) << demand;
    EXPECT_THAT(mark(call + demand, looping_sum), loses("replay")) << demand;
  }
  EXPECT_THAT(mark(call + "calls = { SUM = [{ R0 = 2 }, { R0 = 5 }, {}] }", recursive_sum),
              loses("call 2 of SUM, on line 10: R0: expected 5"));
  EXPECT_THAT(
      run_lc3({"a.asm", "--test", "tests.toml:1", "--dump-registers"}, "", folder.path()).out,
      HasSubstr("R0=0006"));
  EXPECT_THAT(mark(call, "SUM RET"), loses("the stack is unbalanced"));
  EXPECT_THAT(mark(call, "SUM HALT"), loses("SUM halts instead of returning"));
  EXPECT_THAT(mark("[[test]]\ncalls = { OUT = 0 }", "OUT / HALT"),
              loses("calls of OUT: expected 0, found 1"));
}

TEST_F(Grade, warnings_can_cost_the_points) {
  const std::string stray = "AND R0, R0, #0 / .STRINGZ \"a\" / HALT";
  EXPECT_THAT(mark("[[test]]", stray), full_marks);
  EXPECT_THAT(mark("[[test]]\nallow-warnings = false", stray), loses("into the string"));
  EXPECT_THAT(mark("[[test]]\nstrict = true", "ADD R0, R0, #1 / HALT"), loses("uses R0"));
}

TEST_F(Grade, cycles_earn_points_on_a_scale_and_within_a_limit) {
  // 4 instructions, the fill of 4, and a stall behind the load: 9 cycles, in 6 words.
  EXPECT_THAT(
      mark(double_test + "scale = { cycles = [9, 20], stalls = [1, 2], size = [6, 7] }", double_n),
      full_marks);
  EXPECT_THAT(mark(double_test + "points = 4\nscale = { cycles = [8, 12] }", double_n),
              HasSubstr("a.asm: 3 of 4"));
  EXPECT_THAT(mark(double_test + "dcache = '8:1:1'\nscale = { misses = [0, 4] }", double_n),
              HasSubstr("0.5 of 1"));
  EXPECT_THAT(mark(double_test + "max-cycles = 9", double_n), full_marks);
  EXPECT_THAT(mark(double_test + "max-cycles = 8", double_n), loses("limit of 8 cycles"));
}

TEST_F(Grade, a_bad_submission_loses_only_its_own_marks) {
  submit("class/a.asm", "ADDD");
  submit("class/b.asm", "HALT");
  submit("class/c.asm", "L BR L / N .BLKW 1");
  submit("class/d.asm", "L LEA R0, M / PUTS / BR L / N .BLKW 1 / M .STRINGZ \"0123456789\"");
  submit("class/e.asm", ".FILL xD000 / N .BLKW 1");
  submit("class/f.asm", double_n);
  const CommandResult result = grade(double_test, {"class", "absent.asm"});
  EXPECT_EQ(result.status, 0);
  const auto marked = submissions();
  const std::vector<std::string> reasons{
      "error",         "no label N", "does not halt", "prints without end",
      "does not halt", "",           "cannot read"};
  ASSERT_EQ(marked.size(), reasons.size());
  for (std::size_t n = 0; n < reasons.size(); ++n) {
    EXPECT_EQ(marked[n].at("score"), reasons[n].empty() ? 1 : 0);
    EXPECT_THAT(marked[n].at("tests").dump(), HasSubstr(reasons[n]));
  }
}

TEST_F(Grade, a_folder_is_one_submission_if_its_files_are_one_program) {
  submit("class/al/main.asm", "JSR F / HALT");
  submit("class/al/f.asm", "F RET", "x3100");
  submit("class/bo/main.asm", "HALT");
  folder.write("class/cy/notes.txt", "");
  const auto names = [this](const std::string& tests) {
    grade(tests + "[[test]]", {"class"});
    std::string text;
    for (const auto& each : submissions())
      text +=
          fmt::format("{} {}; ", each.at("file").get<std::string>(), each.at("score").get<int>());
    return text;
  };
  EXPECT_EQ(names(""), "class/al 1; class/bo/main.asm 1; class/cy 0; ");
  EXPECT_EQ(names("files = ['MAIN.asm', 'f.asm']\n"), "class/al 1; class/bo 0; class/cy 0; ");
}

TEST_F(Grade, a_wrong_key_or_value_is_refused_with_its_line) {
  for (const char* line :
       {"max-cycle = 5", "set = { R1 = 'ab' }", "expect = { N = 70000 }", "points = -1",
        "branch = 'psychic'", "scale = { cycle = [1, 2] }", "load = 'none.asm'",
        "dialogue = [{ expct = 'a' }]", "expect = { 'R1+1' = 0 }"}) {
    const CommandResult result =
        grade(fmt::format("\xEF\xBB\xBF[[test]]\r\n\r\n{}\r\n", line), {"a.asm"});
    EXPECT_EQ(result.status, 2) << line;
    EXPECT_THAT(result.err, HasSubstr("tests.toml:3: ")) << line;
  }
  EXPECT_THAT(grade("version = 2\nnew = 1", {"a.asm"}).err, HasSubstr("reads version 1"));
}

TEST_F(Grade, hidden_tests_and_students_text_stay_where_they_belong) {
  submit("=<b>.asm", "LEA R0, M / PUTS / HALT / M .STRINGZ \"<i>\\e\\xFF\"");
  const CommandResult result =
      grade("[[test]]\noutput = ''\n[[test]]\nname = 'secret'\nhidden = true\noutput = 'answer'",
            {"=<b>.asm", "--csv", "m.csv", "--junit", "m.xml", "--gradescope", "g.json",
             "--feedback", "out"});
  for (const std::string& shown : {result.out, folder.read("out/=<b>.asm.txt")}) {
    EXPECT_THAT(shown, HasSubstr("a hidden test: 0 of 1"));
    EXPECT_THAT(shown, Not(testing::ContainsRegex("secret|answer|\x1B")));
  }
  EXPECT_THAT(folder.read("m.csv"), HasSubstr("\n'=<b>.asm,0,2,0,0,"));
  EXPECT_THAT(folder.read("m.xml"), testing::AllOf(HasSubstr("&lt;i&gt;"), Not(HasSubstr("<b>"))));
  const auto tests = nlohmann::json::parse(folder.read("g.json")).at("tests");
  EXPECT_EQ(tests[0].at("output_format"), "text");
  EXPECT_EQ(tests[0].at("visibility"), "visible");
  EXPECT_EQ(tests[1].at("visibility"), "hidden");
}

TEST_F(Grade, merged_shards_are_the_whole) {
  for (const char* name : {"s/a.asm", "s/b.asm"}) submit(name, double_n);
  submit("s/c.asm", "HALT");
  for (const char* part : {"1", "2"}) {
    grade(double_test, {"s", "--shard", fmt::format("{}/2", part)});
    std::filesystem::rename(folder.path("marks.json"), folder.path(part));
  }
  const CommandResult whole = grade(double_test, {"s"});
  const auto merge = [this](std::vector<std::string> parts) {
    parts.insert(parts.begin(), {"grade", "--merge", "--json", "merged.json"});
    return run_lc3(parts, "", folder.path());
  };
  EXPECT_EQ(merge({"2", "1"}).out, whole.out);
  EXPECT_EQ(folder.read("merged.json"), folder.read("marks.json"));
  EXPECT_THAT(merge({"1"}).err, HasSubstr("missing: 2"));
  EXPECT_THAT(merge({"1", "1"}).err, HasSubstr("is also in"));
  EXPECT_THAT(merge({"tests.toml"}).err, HasSubstr("not a file from lc3 grade"));
}

TEST(GradeLabs, the_first_program_of_each_lab_loses_points_and_its_answer_none) {
  for (const std::string lab : {"hazards", "loop", "branches", "caches", "multiply"}) {
    const auto score = [&](const std::string& program) {
      const CommandResult result =
          run_lc3({"grade", lab + "_tests.toml", program, "--json", "/dev/stdout"}, "",
                  source_path("programs/labs"));
      return nlohmann::json::parse(result.out).at("submissions").at(0).at("score").get<double>();
    };
    const std::string answer = lab == "hazards" ? "_nop" : lab == "loop" ? "_reordered" : "_faster";
    EXPECT_EQ(score(lab + answer + ".asm"), 10) << lab;
    EXPECT_THAT(score(lab + ".asm"), testing::AllOf(testing::Gt(0), testing::Lt(10))) << lab;
  }
}

}  // namespace
}  // namespace lc3
