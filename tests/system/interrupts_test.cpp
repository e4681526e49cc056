// Interrupts, the counters, and what entering a handler costs.
#include <gmock/gmock.h>

#include <algorithm>

#include "tests/harness/harness.hpp"
#include "tests/harness/planted.hpp"

namespace lc3 {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

/// Handlers at x1000 for the keyboard and x1100 for the timer, and `user` at x3000.
Program with_handlers(const std::string& keyboard, const std::string& timer,
                      const std::string& user) {
  return from_source(
      ".ORIG x180\n.FILL x1000\n.FILL x1100\n.ORIG x1000\n" + keyboard + "\n.ORIG x1100\n" + timer +
      "\n.ORIG x3000\n" + user +
      "\nENABLE .FILL x4000\nKBSR .FILL xFE00\nTSR .FILL xFE30\nTPR .FILL xFE32\n.END");
}

const std::string echo = "LDI R0, KBDR\nOUT\nRTI\nKBDR .FILL xFE02";
const std::string enable_keys = "LD R1, ENABLE\nSTI R1, KBSR\n";

std::vector<Retirement> of_kind(const Result& result, EventKind kind) {
  std::vector<Retirement> found;
  std::ranges::copy_if(result.events, std::back_inserter(found),
                       [&](const Retirement& event) { return event.kind == kind; });
  return found;
}

class Interrupts : public testing::TestWithParam<EngineKind> {
 protected:
  Config config{.engine = GetParam(), .pc = 0x3000};
};

TEST_P(Interrupts, a_key_interrupts_before_the_next_instruction) {
  const Result result =
      simulate(with_handlers(echo, "RTI", enable_keys + "ADD R2, R2, #1\nHALT"), config, "a");
  const Retirement& entry = result.events.at(2);
  EXPECT_EQ(entry.kind, EventKind::interrupt);
  EXPECT_EQ(entry.vector, 0x80);
  EXPECT_EQ(entry.psr, 0x0401);
  EXPECT_EQ(result.memory[0x2FFE], 0x3002);
  EXPECT_EQ(result.state.r[2], 1);
  EXPECT_EQ(result.output, "aHALT\n");
}

TEST_P(Interrupts, keys_are_spaced_in_instructions) {
  config.devices.key_interval = 10;
  config.limits.instructions = 40;
  const Result result = simulate(with_handlers(echo, "RTI", enable_keys + "L BR L"), config, "abc");
  // The first after ten instructions. The handler's first instruction reads it, then ten more.
  std::vector<std::uint64_t> retired_before;
  std::uint64_t retired = 0;
  for (const Retirement& event : result.events) {
    if (event.kind == EventKind::interrupt) retired_before.push_back(retired);
    if (event.is_instruction()) ++retired;
  }
  EXPECT_THAT(retired_before, ElementsAre(10, 21, 32));
}

TEST_P(Interrupts, the_display_is_busy_for_its_interval) {
  config.devices.display_interval = 5;
  const Result result = simulate(from_source("STI R0, DDR\nL ADD R2, R2, #1\nLDI R1, DSR\nBRzp L\n"
                                             "HALT\nDSR .FILL xFE04\nDDR .FILL xFE06"),
                                 config);
  // The polls come after 1, 4 and 7 further instructions.
  EXPECT_EQ(result.state.r[2], 3);
}

TEST_P(Interrupts, the_timer_nests_inside_the_keyboard_handler_but_not_the_reverse) {
  const std::string wait_for_timer =
      "ADD R2, R2, #9\nSTI R2, PERIOD\nW ADD R3, R3, #0\nBRz W\nLDI R0, KBDR\nRTI\n"
      "KBDR .FILL xFE02\nPERIOD .FILL xFE32";
  const std::string stop_timer = "STI R4, PERIOD2\nADD R3, R3, #1\nRTI\nPERIOD2 .FILL xFE32";
  const Result result = simulate(
      with_handlers(wait_for_timer, stop_timer, "LD R1, ENABLE\nSTI R1, TSR\nSTI R1, KBSR\nHALT"),
      config, "a");
  const auto entries = of_kind(result, EventKind::interrupt);
  ASSERT_EQ(entries.size(), 2);
  EXPECT_EQ(priority_of(entries[0].psr), 4);
  EXPECT_EQ(priority_of(entries[1].psr), 5);
  EXPECT_THAT(entries[1].writes, ElementsAre(RegisterWrite{6, 0x2FFC}));
  EXPECT_EQ(result.state.psr & ~psr_nzp, 0x8000);
  EXPECT_EQ(result.state.r[6], 0);
}

TEST_P(Interrupts, an_interrupt_without_a_handler_is_a_fault) {
  const Result result =
      simulate(from_source("LD R1, E\nSTI R1, K\nHALT\nE .FILL x4000\nK .FILL xFE00"), config, "a");
  EXPECT_EQ(result.stop, Stop::fault);
  EXPECT_THAT(result.message, HasSubstr("keyboard interrupt at x3002"));
}

TEST_P(Interrupts, waiting_only_for_a_key_interrupt_ends_with_the_input) {
  const Program program = with_handlers(echo, "RTI", enable_keys + "L LD R2, ENABLE\nBRp L");
  const Result result = simulate(program, config, "ab");
  EXPECT_EQ(result.stop, Stop::end_of_input);
  EXPECT_EQ(result.output, "ab");
}

TEST_P(Interrupts, a_loop_that_still_works_is_not_taken_for_waiting) {
  const Program program =
      with_handlers(echo, "RTI", enable_keys + "L ADD R2, R2, #1\nBRnp L\nHALT");
  EXPECT_EQ(simulate_unobserved(program, config).stop, Stop::halt);
}

TEST_P(Interrupts, reading_a_low_word_latches_the_high_one) {
  config.devices.pcc_start = 0xFFFF'FFF0;
  const Result result =
      simulate(from_source("LD R0, P\nLDR R1, R0, #0\nADD R2, R2, #15\nL ADD R2, R2, #-1\nBRp L\n"
                           "LDR R3, R0, #2\nLDR R4, R0, #0\nLDR R5, R0, #2\nHALT\nP .FILL xFE20"),
               config);
  EXPECT_EQ(result.state.r[3], 0xFFFF);
  EXPECT_EQ(result.state.r[5], 0);
}

INSTANTIATE_TEST_SUITE_P(On, Interrupts, testing::ValuesIn(all_engines),
                         testing::PrintToStringParamName());

class InterruptTiming : public Interrupts {};

TEST_P(InterruptTiming, entry_and_return_cost_their_accesses_and_a_redirect) {
  const Result result =
      simulate(with_handlers(echo, "RTI", enable_keys + "BR NEXT\nNOP\nNEXT HALT"), config, "a");
  // The discarded BR had redirected already; the entry's penalty covers that.
  EXPECT_EQ(result.events.at(2).lost, (Lost{.memory = 2, .trap = 4}));
  EXPECT_EQ(result.events.at(5).lost, (Lost{.memory = 1, .trap = 3}));
}

TEST_P(InterruptTiming, a_third_edition_trap_and_an_exception_push_twice) {
  config.edition = Edition::third;
  const Result result = simulate(
      from_source(".ORIG x30\n.FILL x1000\n.ORIG x102\n.FILL x1001\n.ORIG x1000\nRTI\nHALT\n"
                  ".ORIG x3000\nTRAP x30\nLDI R0, P\nP .FILL 0\n.END"),
      config);
  EXPECT_EQ(result.events.at(0).lost, (Lost{.fill = 4, .memory = 2, .trap = 3}));
  EXPECT_EQ(result.events.at(2).lost, (Lost{.memory = 3, .trap = 4}));
}

TEST_P(InterruptTiming, the_counter_gives_the_cycle_of_the_access) {
  // The first instruction is in MEM in cycle 4 and reads the counter in 5; the second in 6 and 7.
  const Program program = from_source("LDI R1, P\nLDI R2, P\nHALT\nP .FILL xFE20");
  const Result result = simulate(program, config);
  EXPECT_EQ(result.state.r[1], 5);
  EXPECT_EQ(result.state.r[2], 7);
  config.devices.pcc_divider = 2;
  EXPECT_EQ(simulate(program, config).state.r[2], 3);
}

TEST_P(InterruptTiming, the_timer_takes_the_first_slot_to_enter_mem_once_it_has_fired) {
  // MEM cycles: LD 4, ADD 5, the stores 6-7 and 8-9. The period of 5 ends in cycle 14, which is
  // the fifth NOP's.
  const Result result = simulate(
      with_handlers("RTI", "HALT",
                    "LD R1, ENABLE\nADD R2, R2, #5\nSTI R1, TSR\nSTI R2, TPR\n.BLKW 9\nHALT"),
      config);
  const auto entries = of_kind(result, EventKind::interrupt);
  ASSERT_EQ(entries.size(), 1);
  EXPECT_EQ(entries[0].pc, 0x3008);
  EXPECT_EQ(entries[0].cycle, 17);
}

Program key_summer() {
  return from_source(
      "L LDI R1, KBSR\nBRzp DONE\nLDI R0, KBDR\nOUT\nADD R2, R2, R0\nST R2, SUM\nBR L\nDONE HALT\n"
      "KBSR .FILL xFE00\nKBDR .FILL xFE02\nSUM .FILL 0");
}

TEST_P(InterruptTiming, a_storm_changes_nothing_but_cycles) {
  const Result calm = simulate(key_summer(), config, "precise");
  for (const std::uint32_t period : {1, 2, 3, 7, 20}) {
    for (config.timing.seed = 1; config.timing.seed <= 5; ++config.timing.seed) {
      config.timing.interrupt_storm = period;
      const Result stormy = simulate(key_summer(), config, "precise");
      EXPECT_FALSE(of_kind(stormy, EventKind::refetch).empty());
      EXPECT_EQ(stormy.stop, Stop::halt);
      EXPECT_EQ(stormy.output, calm.output);
      EXPECT_EQ(stormy.state, calm.state);
      EXPECT_EQ(stormy.instructions, calm.instructions);
      EXPECT_TRUE(stormy.memory == calm.memory);
    }
  }
}

INSTANTIATE_TEST_SUITE_P(On, InterruptTiming, testing::ValuesIn(pipelined_engines),
                         testing::PrintToStringParamName());

TEST(Storm, exposes_a_device_read_that_is_repeated) {
  const EngineFactory planted = pipeline_with(Defect::load_before_refetch);
  Config config;
  EXPECT_EQ(simulate_faulty(key_summer(), config, "precise", {}, planted).stop, Stop::halt);
  config.timing.interrupt_storm = 10;
  const Result result = simulate_faulty(key_summer(), config, "precise", {}, planted);
  EXPECT_EQ(result.stop, Stop::mismatch);
  EXPECT_THAT(result.message, HasSubstr("device accesses"));
}

}  // namespace
}  // namespace lc3
