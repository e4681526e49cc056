// Each timing rule at the default settings. Every count is worked out from the rules.
#include <gmock/gmock.h>

#include <utility>

#include "tests/harness/harness.hpp"
#include "tests/harness/oracle.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

class Rule : public testing::TestWithParam<EngineKind> {
 protected:
  /// `lines` are followed by END, a HALT; then P, which points to END; V, which is 1; and Q, which
  /// points to V. The oracle must agree too, so these cases are also its tests.
  static Result run(const std::string& lines, const std::string& keys = {}) {
    const Program program = from_source(lines + "\nEND HALT\nP .FILL END\nV .FILL 1\nQ .FILL V");
    Result result = simulate(program, {.engine = GetParam()}, keys);
    EXPECT_EQ(result.stop, Stop::halt) << lines;
    EXPECT_EQ(timing_error(program, {}, result), "");
    return result;
  }

  static void expect_lost(const std::string& lines, Lost lost) {
    lost.fill = 4;
    EXPECT_EQ(run(lines, "k").lost, lost) << lines;
  }
};

TEST_P(Rule, the_first_instruction_pays_for_the_fill_and_is_in_wb_in_cycle_5) {
  const Result result = run("NOP");
  EXPECT_EQ(result.events[0].lost, Lost{.fill = 4});
  EXPECT_EQ(result.events[0].cycle, 5U);
  EXPECT_EQ(result.cycles, 6U);
}

TEST_P(Rule, hello_takes_10_cycles) {
  const Result result = run("LEA R0, V\nPUTS");
  EXPECT_EQ(result.cycles, 10U);
  EXPECT_EQ(result.events[1].lost, Lost{.trap = 3});
}

TEST_P(Rule, the_worked_sum_takes_32_cycles) {
  std::vector<std::string> warnings;
  const Result result =
      simulate({{load_image(source_path("programs/sum.asm"), warnings)}}, {.engine = GetParam()});
  EXPECT_EQ(result.instructions, 20U);
  EXPECT_EQ(result.lost, (Lost{.fill = 4, .data = 3, .control = 4, .memory = 1}));
  EXPECT_EQ(result.memory[0x4000], 18);
}

TEST_P(Rule, alu_lea_and_link_results_are_forwarded_without_a_stall) {
  expect_lost("ADD R1, R1, #1\nAND R2, R1, R1\nNOT R3, R2\nST R3, V", {});
  expect_lost("LEA R1, V\nLDR R2, R1, #0", {});
  expect_lost("ADD R1, R1, #1\nBRn END", {});
  expect_lost("JSR NEXT\nNEXT ADD R1, R7, #0", {});
}

TEST_P(Rule, every_kind_of_source_waits_one_cycle_for_a_load) {
  for (const std::string consumer :
       {"ADD R2, R1, #0", "ADD R2, R0, R1", "ADD R2, R1, R1", "AND R2, R1, R0", "AND R2, R0, R1",
        "NOT R2, R1", "LDR R2, R1, #0", "ST R1, V", "STR R1, R0, #0", "STR R0, R1, #2", "JMP R1",
        "JSRR R1", "BRn END", "BRzp END"}) {
    expect_lost("LD R1, P\n" + consumer, {.data = 1});
    expect_lost("LD R1, P\nNOP\n" + consumer, {});
  }
  expect_lost("LD R1, P\nSTI R1, Q", {.data = 1, .memory = 1});
  expect_lost("LDR R1, R0, #0\nNOT R2, R1", {.data = 1});
}

TEST_P(Rule, bits_that_only_look_like_a_source_cause_no_stall) {
  for (const std::string other : {"ADD R2, R2, #0", "AND R2, R2, #0", "LD R0, V", "LEA R0, V",
                                  "NOP", "BRnzp END", "JSR END", "ADD R0, R1, R2"}) {
    expect_lost("LD R0, V\n" + other, {});
  }
  expect_lost("LD R7, V\nNOT R1, R2", {});
}

TEST_P(Rule, only_the_youngest_writer_counts) {
  EXPECT_EQ(run("LD R1, V\nADD R1, R0, #7\nADD R2, R1, #0").state.r[2], 7);
  expect_lost("LD R1, V\nADD R1, R0, #7\nADD R2, R1, #0", {});
  expect_lost("ADD R1, R0, #7\nLD R1, V\nADD R2, R1, #0", {.data = 1});
}

TEST_P(Rule, the_consumer_pays_and_names_its_producer) {
  const Result result = run("NOP\nLD R3, V\nADD R2, R0, R3\nLD R4, V\nBRn END");
  EXPECT_EQ(result.events[1].lost, Lost{});
  EXPECT_EQ(result.events[2].lost, Lost{.data = 1});
  EXPECT_EQ(result.events[2].producer_pc, 0x3001);
  EXPECT_EQ(result.events[2].waited_for, 3);
  EXPECT_EQ(result.events[4].lost, Lost{.data = 1});
  EXPECT_EQ(result.events[4].producer_pc, 0x3003);
  EXPECT_EQ(result.events[4].waited_for, nzp_source);
}

TEST_P(Rule, a_jump_pays_two_cycles_unless_it_lands_on_the_next_word) {
  for (const std::string jump : {"BRp END", "BRnzp END", "JSR END", "JMP R1", "JSRR R1"}) {
    EXPECT_EQ(run("LEA R1, END\n" + jump + "\nNOP").events[1].lost, Lost{.control = 2}) << jump;
    expect_lost("LEA R1, END\n" + jump, {});
  }
  expect_lost("BRnp END\nNOP", {});
}

TEST_P(Rule, a_redirect_costs_its_penalty_whatever_it_discards) {
  expect_lost("BRz END\nLD R1, V\nADD R1, R1, #1", {.control = 2});
  expect_lost("BRz END\nBRz END\nBRz END\nNOP", {.control = 2});
  expect_lost("BRz END\nLDI R1, Q\nOUT", {.control = 2});
  expect_lost("OUT\nLD R1, V\nADD R1, R1, #1", {.data = 1, .trap = 3});
  expect_lost("OUT\nBRz END\nNOP", {.control = 2, .trap = 3});
}

TEST_P(Rule, the_second_access_of_ldi_and_sti_overlaps_no_other_lost_cycle) {
  EXPECT_EQ(run("NOP\nLDI R1, Q\nNOP").events[1].lost, Lost{.memory = 1});
  expect_lost("LDI R1, Q\nSTI R0, Q\nLDI R2, Q", {.memory = 3});
  expect_lost("LDI R1, Q\nADD R1, R1, #1", {.data = 1, .memory = 1});
  expect_lost("STI R0, Q\nBRz END\nNOP", {.control = 2, .memory = 1});
  expect_lost("STI R0, Q\nLD R1, V\nNOT R1, R1", {.data = 1, .memory = 1});
}

TEST_P(Rule, a_trap_sees_a_load_right_before_it_without_a_stall) {
  const Result result = run("LD R0, V\nOUT");
  EXPECT_EQ(result.output, "\1HALT\n");
  EXPECT_EQ(result.lost, (Lost{.fill = 4, .trap = 3}));
  expect_lost("GETC\nADD R1, R0, R7", {.trap = 3});
}

TEST_P(Rule, a_trap_through_its_vector_costs_the_same_three_cycles) {
  const Program program = from_blocks({{0x3000, {0xF030, 0xF025}}, {0x30, {0x3001}}});
  EXPECT_EQ(simulate(program, {.engine = GetParam()}).lost, (Lost{.fill = 4, .trap = 3}));
}

TEST_P(Rule, a_store_into_the_next_three_words_costs_a_refetch_of_four_cycles) {
  std::string gap;
  for (int distance = 1; distance <= 5; ++distance, gap += "NOP\n") {
    for (const std::string store : {"ST R1, OLD", "STR R1, R2, #0", "STI R1, AT"}) {
      const Result result = run("LD R1, NEW\nLEA R2, OLD\n" + store + "\n" + gap +
                                "OLD ADD R0, R0, #1\nHALT\nNEW ADD R0, R0, #7\nAT .FILL OLD");
      EXPECT_EQ(result.state.r[0], 7) << store << ", distance " << distance;
      EXPECT_EQ(result.lost.trap, distance <= 3 ? 4U : 0U) << store << ", distance " << distance;
    }
  }
}

TEST_P(Rule, an_overwritten_word_has_no_effect_of_its_own) {
  for (const std::string stale : {".FILL xD000", "HALT", "GETC", "BRnzp END", "ST R0, V"}) {
    const Result result = run("ST R0, OLD\nOLD " + stale + "\nLD R1, V");
    EXPECT_EQ(result.state.r[1], 1) << stale;
    EXPECT_EQ(result.events[1].kind, EventKind::refetch);
    EXPECT_EQ(result.events[1].lost, Lost{.trap = 4}) << stale;
  }
}

TEST_P(Rule, a_store_to_a_word_that_is_not_run_next_costs_nothing) {
  expect_lost("ST R0, X\nBRz END\nX .FILL 5", {.control = 2});
  expect_lost("ST R0, X\nBRz END\nNOP\nX .FILL 5", {.control = 2});
  expect_lost("JSR F\nHALT\nF ST R7, SAVE\nRET\nSAVE .FILL 0", {.control = 4});
  expect_lost("ST R0, P", {});
  expect_lost("SELF ST R0, SELF", {});
}

TEST_P(Rule, a_store_to_a_jump_target_is_done_before_its_fetch) {
  expect_lost("ST R0, X\nBRz X\nNOP\nX .FILL xD000", {.control = 2});
}

TEST_P(Rule, a_wrong_path_touches_no_register_memory_or_device) {
  for (const std::string wrong :
       {"ADD R3, R3, #-1", "ST R1, V", "LDR R3, R1, #2", "STR R1, R1, #6", "STR R0, R0, #-2",
        "JSR END", "GETC", "OUT", "HALT", "TRAP x99", "RTI", ".FILL xD000"}) {
    const std::string twice = wrong + "\n" + wrong;
    const Result result = run("LD R1, IO\nBRnzp ON\n" + twice +
                                  "\nIO .FILL xFE00\nON BRzp END\nADD R4, R7, R3\nLD R2, V\nGETC",
                              "ab");
    EXPECT_THAT(result.state.r, testing::ElementsAre('a', 0xFE00, 1, 0, 0, 0, 0, 0x300A)) << wrong;
    EXPECT_EQ(result.output, "HALT\n") << wrong;
    EXPECT_EQ(result.lost, (Lost{.fill = 4, .control = 2, .trap = 3})) << wrong;
  }
}

TEST_P(Rule, fetching_past_a_jump_into_the_device_page_takes_no_key) {
  // JMP R1 at xFDFF and at xFE01, so KBSR and KBDR are fetched on the wrong path.
  for (const Word at : {Word{0xFDFF}, Word{0xFE01}}) {
    const Program program =
        from_blocks({{0x3000, {0xE202, 0x2403, 0xC080, 0xF020, 0xF025, at}}, {at, {0xC040}}});
    EXPECT_EQ(simulate(program, {.engine = GetParam()}, "ab").state.r[0], 'a');
  }
}

INSTANTIATE_TEST_SUITE_P(Engines, Rule, testing::ValuesIn(pipelined_engines),
                         testing::PrintToStringParamName());

TEST(FunctionalEngine, counts_one_cycle_an_instruction) {
  const Result result = simulate(from_source("LDI R1, #0\nOUT\nHALT"), {EngineKind::functional});
  EXPECT_EQ(result.cycles, 3U);
  EXPECT_EQ(result.lost, Lost{});
}

}  // namespace
}  // namespace lc3
