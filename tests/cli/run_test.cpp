// `lc3 run` as a user meets it: its texts, statistics and exit codes.
#include <gmock/gmock.h>

#include <nlohmann/json.hpp>
#include <utility>

#include "model/support/text.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

using nlohmann::json;
using testing::AllOf;
using testing::HasSubstr;
using testing::StartsWith;

constexpr std::array hello_trace{
    "PC=3000 INSTR=E002 OP=LEA\n"
    "R0=3003 R1=0000 R2=0000 R3=0000 R4=0000 R5=0000 R6=0000 R7=0000 PC=3001 COND=P\n\n",
    "PC=3001 INSTR=F022 OP=TRAP PUTS\nHello, World!\n"
    "R0=3003 R1=0000 R2=0000 R3=0000 R4=0000 R5=0000 R6=0000 R7=3002 PC=3002 COND=P\n\n",
    "PC=3002 INSTR=F025 OP=TRAP HALT\nHALT\n"
    "R0=3003 R1=0000 R2=0000 R3=0000 R4=0000 R5=0000 R6=0000 R7=3003 PC=3003 COND=P\n"};
constexpr auto hello_profile =
    "\nprofile:\ntotal instructions: 3\n\nLEA             1\nTRAP            2\n";

std::string trace_with(const std::string& prompt) {
  return hello_trace[0] + prompt + hello_trace[1] + prompt + hello_trace[2];
}

class RunCommand : public testing::Test {
 protected:
  RunCommand() {
    source("hello.asm", "LEA R0, S\nPUTS\nHALT\nS .STRINGZ \"Hello, World!\\n\"");
    source("echo.asm", "AGAIN GETC\nOUT\nBRnzp AGAIN");
  }

  void source(const std::string& name, const std::string& lines) const {
    folder.write(name, ".ORIG x3000\n" + lines + "\n.END\n");
  }
  void object(const std::string& name, const std::vector<int>& words) const {
    std::string bytes;
    for (const int word : words) bytes += {static_cast<char>(word >> 8), static_cast<char>(word)};
    folder.write(name, bytes);
  }
  CommandResult lc3(std::vector<std::string> arguments, const std::string& input = {}) const {
    return run_lc3(std::move(arguments), input, folder.path());
  }
  void expect_refusal(std::vector<std::string> arguments, int status, const std::string& subject,
                      const std::string& cause) const {
    const CommandResult result = lc3(std::move(arguments));
    EXPECT_EQ(result.status, status) << subject;
    EXPECT_EQ(result.out, "") << subject;
    EXPECT_THAT(result.err, AllOf(HasSubstr(subject), HasSubstr(cause)));
  }

  TempDir folder;
};

class RunOnEngine : public RunCommand, public testing::WithParamInterface<std::string> {
 protected:
  CommandResult run(std::vector<std::string> arguments, const std::string& input = {}) const {
    arguments.insert(arguments.end(), {"--engine", GetParam(), "--stats", "stats.json"});
    return lc3(std::move(arguments), input);
  }
  /// Of the last run. The sum holds however that ended.
  json stats() const {
    json all = json::parse(folder.read("stats.json"));
    int cycles = all.at("instructions");
    for (const json& lost : all.at("lost")) cycles += lost.get<int>();
    EXPECT_EQ(all.at("cycles"), cycles);
    return all;
  }
};

TEST_P(RunOnEngine, a_plain_run_prints_the_output_and_no_banner) {
  const CommandResult result = lc3({"run", "--engine", GetParam(), "hello.asm"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.out, "Hello, World!\nHALT\n");
  EXPECT_EQ(result.err, "");
}

TEST_P(RunOnEngine, trace_and_profile_are_those_of_the_tutorial_vm) {
  EXPECT_EQ(run({"--trace", "--check", "hello.asm"}).out, trace_with(""));
  EXPECT_THAT(run({"--trace", "--profile", "hello.asm"}).out,
              StartsWith(trace_with("") + hello_profile));
  EXPECT_THAT(run({"--profile", "hello.asm"}).out,
              StartsWith(std::string("Hello, World!\nHALT\n") + hello_profile));
}

TEST_P(RunOnEngine, step_prompts_after_every_entry_but_halt_even_without_input) {
  EXPECT_EQ(run({"--step", "hello.asm"}, "\n\n").out, trace_with("step> \n"));
  EXPECT_EQ(run({"--step", "hello.asm"}).out, trace_with("step> \n"));
}

TEST_P(RunOnEngine, step_discards_a_line_of_the_input_that_the_program_shares) {
  source("key.asm", "NOP\nGETC\nHALT");
  EXPECT_EQ(run({"--step", "key.asm"}, "skipped\nx\n").status, 0);
  EXPECT_EQ(stats()["registers"][0], 'x');
}

TEST_P(RunOnEngine, keys_come_from_stdin_or_a_file_and_their_end_exits_4) {
  folder.write("keys", "file\r\n\xFF");
  EXPECT_EQ(run({"--input", "keys", "echo.asm"}, "pipe").out, "file\r\n\xFF");
  const CommandResult result = run({"--check", "echo.asm"}, "pipe");
  EXPECT_EQ(result.out, "pipe");
  EXPECT_EQ(result.status, 4);
  EXPECT_THAT(result.err, HasSubstr("input has ended"));
  EXPECT_EQ(stats()["stop"], "end-of-input");
}

TEST_P(RunOnEngine, a_limit_exits_4_and_still_writes_the_reports) {
  source("spin.asm", "SPIN BRnzp SPIN");
  for (const int limit : {1, 65535, 65536, 65537}) {
    const std::string count = std::to_string(limit);
    const CommandResult result = run({"--max-instructions", count, "--profile", "spin.asm"});
    EXPECT_EQ(result.status, 4);
    EXPECT_THAT(result.out, HasSubstr("total instructions: " + count + "\n"));
    EXPECT_EQ(stats()["stop"], "limit");
  }
  // On the pipeline, the BR is in WB in cycles 5, 8, ... 101.
  const CommandResult result = run({"--max-cycles", "101", "spin.asm"});
  EXPECT_EQ(result.status, 4);
  EXPECT_THAT(result.err, HasSubstr("101 cycles"));
  EXPECT_EQ(stats()["cycles"], 101);
}

TEST_P(RunOnEngine, a_halt_right_at_the_limit_is_a_halt) {
  EXPECT_EQ(run({"--max-instructions", "3", "hello.asm"}).status, 0);
}

TEST_P(RunOnEngine, a_fault_exits_5_with_its_address_and_cause) {
  for (const auto& [word, cause] :
       {std::pair{0xD000, "illegal opcode"}, {0xF077, "unknown trap x77"}}) {
    object("bad.obj", {0x3000, word});
    const CommandResult result = run({"--check", "--profile", "bad.obj"});
    EXPECT_EQ(result.status, 5);
    EXPECT_THAT(result.err, AllOf(HasSubstr(cause), HasSubstr("x3000")));
    EXPECT_THAT(result.out, AllOf(HasSubstr("total instructions: 0\n"), Not(HasSubstr("nan"))));
    EXPECT_EQ(stats()["stop"], "fault");
    EXPECT_TRUE(stats()["cpi"].is_number());
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, RunOnEngine, testing::Values("functional", "pipeline", "fast"),
                         [](const auto& test) { return test.param; });

TEST_F(RunCommand, the_statistics_and_profile_of_hello_count_10_cycles) {
  const CommandResult result = lc3({"--profile", "--stats", "stats.json", "hello.asm"});
  EXPECT_THAT(result.out, HasSubstr("\ntotal cycles: 10\n"));
  const json stats = json::parse(folder.read("stats.json"));
  const json expected = json::parse(R"({
    "schema": 1, "engine": "pipeline", "stop": "halt", "instructions": 3, "cycles": 10,
    "lost": {"fill": 4, "data": 0, "control": 0, "memory": 0, "trap": 3},
    "opcodes": {"LEA": 1, "TRAP": 2}, "registers": [12291, 0, 0, 0, 0, 0, 0, 12291], "pc": 12291})");
  for (const auto& item : expected.items()) EXPECT_EQ(stats.at(item.key()), item.value());
  EXPECT_NEAR(stats.at("cpi").get<double>(), 10.0 / 3, 1e-4);
  EXPECT_TRUE(stats.at("config").is_object());
}

TEST_F(RunCommand, several_files_start_in_the_one_that_loads_x3000_else_in_the_last) {
  object("main.obj", {0x3000, 0x48FF, 0xF025});            // JSR x3100; HALT
  object("a.obj", {0x3100, 0x2002, 0xF021, 0xF025, 'a'});  // LD R0; OUT; HALT
  object("b.obj", {0x4000, 0x2002, 0xF021, 0xF025, 'b'});
  EXPECT_EQ(lc3({"main.obj", "a.obj", "b.obj"}).out, "aHALT\n");
  EXPECT_EQ(lc3({"a.obj", "b.obj"}).out, "bHALT\n");
  EXPECT_EQ(lc3({"--pc", "x4000", "b.obj", "hello.asm"}).out, "bHALT\n");
}

TEST_F(RunCommand, a_bad_file_exits_1_with_its_name_and_the_cause) {
  folder.write("a.obj", "");
  folder.write("b.obj", "\x30\x01\xF0");
  object("c.obj", {0xFFFF, 1, 2});
  source("d.asm", "BRz NOWHERE");
  expect_refusal({"none.obj"}, 1, "none.obj", "No such file");
  expect_refusal({"a.obj"}, 1, "a.obj", "empty");
  expect_refusal({"b.obj"}, 1, "b.obj", "odd");
  expect_refusal({"hello.asm", "c.obj"}, 1, "c.obj", "xFFFF");
  expect_refusal({"d.asm"}, 1, "d.asm:2", "NOWHERE");
  expect_refusal({"--input", "keys", "hello.asm"}, 1, "keys", "No such file");
  expect_refusal({"--input", folder.path(), "echo.asm"}, 1, folder.path(), "directory");
}

TEST_F(RunCommand, an_unwritable_statistics_file_is_refused_before_the_run) {
  expect_refusal({"--stats", "none/s.json", "hello.asm"}, 1, "none/s.json", "No such file");
  expect_refusal({"--stats", folder.path(), "hello.asm"}, 1, folder.path(), "directory");
}

TEST_F(RunCommand, a_report_never_overwrites_a_program_or_the_keys) {
  folder.write("keys", "abc");
  expect_refusal({"--stats", "echo.asm", "hello.asm"}, 2, "--stats", "overwrite echo.asm");
  expect_refusal({"--stats", "./keys", "--input", "keys", "echo.asm"}, 2, "--stats", "overwrite");
  EXPECT_EQ(folder.read("keys"), "abc");
}

TEST_F(RunCommand, wrong_usage_exits_2_and_names_the_nearest_spelling) {
  expect_refusal({"--profiel", "hello.asm"}, 2, "--profiel", "--profile");
  expect_refusal({"--max-cycle=5", "hello.asm"}, 2, "--max-cycle", "--max-cycles");
  expect_refusal({"--engine", "pipelin", "hello.asm"}, 2, "--engine", "pipeline");
  expect_refusal({"--max-cycles", "lots", "hello.asm"}, 2, "--max-cycles", "lots");
  expect_refusal({"--max-cycles=-1", "hello.asm"}, 2, "--max-cycles", "-1");
  expect_refusal({"--stats", "--trace", "hello.asm"}, 2, "--stats", "value");
  expect_refusal({}, 2, "no program", "--help");
}

TEST_F(RunCommand, the_first_help_fits_on_a_screen_and_leads_to_the_rest) {
  const std::string help = lc3({"--help"}).out;
  EXPECT_LE(split_lines(help).size(), 23);
  for (const std::string_view line : split_lines(help)) EXPECT_LE(line.size(), 80) << line;
  EXPECT_THAT(help, HasSubstr("lc3 run --help"));
  expect_refusal({"grade", "--nonsense"}, 2, "--nonsense", "lc3 grade --help");
}

TEST_F(RunCommand, completion_offers_commands_flags_and_values) {
  const auto offered = [&](const std::string& words, int last) {
    return run_command({"bash"}, lc3({"--completion"}).out + "COMP_WORDS=(" + words +
                                     ") COMP_CWORD=" + std::to_string(last) +
                                     "; _lc3; echo ${COMPREPLY[@]}")
        .out;
  };
  EXPECT_EQ(offered("lc3 trace-d", 1), "trace-diff\n");
  EXPECT_EQ(offered("lc3 --forw", 1), "--forwarding\n");
  EXPECT_EQ(offered("lc3 p.asm --resolve ''", 3), "id ex mem\n");
  EXPECT_EQ(offered("lc3 grade --gradesc", 2), "--gradescope\n");
  EXPECT_EQ(offered("lc3 asm --forw", 2), "\n");
}

TEST_F(RunCommand, a_count_of_one_is_singular) {
  EXPECT_THAT(lc3({"--max-instructions", "1", "hello.asm"}).err, HasSubstr("of 1 instruction was"));
}

TEST_F(RunCommand, help_lists_the_options_and_examples) {
  const CommandResult result = lc3({"run", "--help"});
  EXPECT_EQ(result.status, 0);
  EXPECT_EQ(result.err, "");
  for (const char* part : {"--engine", "--stats", "--input", "--max-cycles", "--max-instructions",
                           "--trace", "--profile", "--step", "--check", "Examples:"}) {
    EXPECT_THAT(result.out, HasSubstr(part));
  }
}

}  // namespace
}  // namespace lc3
