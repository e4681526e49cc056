// Devices, host traps and faults, as a program sees them on every engine.
#include <gmock/gmock.h>

#include <utility>

#include "tests/harness/harness.hpp"

namespace lc3 {
namespace {

using testing::AllOf;
using testing::HasSubstr;

constexpr auto registers = R"(
KBSR .FILL xFE00
KBDR .FILL xFE02
DSR .FILL xFE04
DDR .FILL xFE06
MCR .FILL xFFFE
)";

class Machine : public testing::TestWithParam<EngineKind> {
 protected:
  /// Also holds a plain run against the observed one.
  static Result run(const Program& program, const std::string& keys = {}) {
    Result result = simulate(program, {.engine = GetParam()}, keys);
    const Result plain = simulate_unobserved(program, {.engine = GetParam()}, keys);
    EXPECT_EQ(plain.stop, result.stop);
    EXPECT_EQ(plain.state, result.state);
    EXPECT_EQ(plain.cycles, result.cycles);
    EXPECT_EQ(plain.output, result.output);
    return result;
  }
  static Result run(const std::string& source, const std::string& keys = {}) {
    return run(from_source(source + registers), keys);
  }
};

TEST_P(Machine, starts_with_zero_registers_and_z) {
  const Result result = run(from_words({0xD000}));
  EXPECT_EQ(result.state.r, (std::array<Word, 8>{}));
  EXPECT_EQ(result.state.psr & psr_nzp, flag_z);
  EXPECT_EQ(result.state.pc, 0x3000);
}

TEST_P(Machine, kbsr_stays_ready_until_kbdr_is_read) {
  const Result result = run("LDI R0, KBSR\nLDI R1, KBSR\nLDI R2, KBDR\nLDI R3, KBSR\nHALT", "a");
  EXPECT_THAT(result.state.r, testing::ElementsAre(0x8000, 0x8000, 'a', 0, 0, 0, 0, 0x3005));
}

TEST_P(Machine, each_key_is_ready_as_soon_as_the_last_was_read_with_a_zero_high_byte) {
  const Result result =
      run("LDI R0, KBSR\nLDI R0, KBDR\nLDI R1, KBSR\nLDI R2, KBDR\nHALT", "\r\xE9");
  EXPECT_EQ(result.state.r[0], '\r');
  EXPECT_EQ(result.state.r[1], 0x8000);
  EXPECT_EQ(result.state.r[2], 0x00E9);
}

TEST_P(Machine, a_program_cannot_set_the_ready_bit_of_kbsr) {
  EXPECT_EQ(run("LD R0, BIT\nSTI R0, KBSR\nLDI R1, KBSR\nHALT\nBIT .FILL x8000").state.r[1], 0);
}

TEST_P(Machine, getc_takes_the_key_that_a_poll_saw) {
  EXPECT_EQ(run("LDI R1, KBSR\nGETC\nOUT\nGETC\nOUT\nHALT", "ab").output, "abHALT\n");
}

TEST_P(Machine, the_display_is_ready_and_prints_low_bytes) {
  const Result result =
      run("LDI R1, DSR\nLD R0, C\nSTI R0, DDR\nLD R2, DDR\nSTR R0, R2, #0\nLDI R3, DSR\nHALT\n"
          "C .FILL x1241");
  EXPECT_EQ(result.state.r[1], 0x8000);
  EXPECT_EQ(result.state.r[3], 0x8000);
  EXPECT_EQ(result.output, "AAHALT\n");
}

TEST_P(Machine, clearing_the_top_bit_of_mcr_stops_before_the_next_instruction) {
  const Result result = run("LDI R1, MCR\nSTI R1, MCR\nSTI R0, MCR\nSTI R1, DDR\nADD R2, R2, #1");
  EXPECT_EQ(result.state.r[1] & 0x8000, 0x8000);
  EXPECT_EQ(result.stop, Stop::halt);
  EXPECT_EQ(result.instructions, 3U);
  EXPECT_EQ(result.output, "");
}

TEST_P(Machine, getc_sets_r0_r7_and_the_flags_without_an_echo) {
  const Result result = run("ADD R1, R1, #-1\nGETC\n.FILL xD000", "\xE9");
  EXPECT_EQ(result.state.r[0], 0x00E9);
  EXPECT_EQ(result.state.r[7], 0x3002);
  EXPECT_EQ(result.state.psr & psr_nzp, flag_p);
  EXPECT_EQ(result.output, "");
  EXPECT_EQ(run("ADD R0, R0, #1\nGETC\nHALT", {'\0'}).state.psr & psr_nzp, flag_z);
}

TEST_P(Machine, in_prompts_and_echoes) {
  const Result result = run("IN\nHALT", "x");
  EXPECT_EQ(result.output, "Enter a character: xHALT\n");
  EXPECT_EQ(result.state.r[0], 'x');
  EXPECT_EQ(result.state.psr & psr_nzp, flag_p);
}

TEST_P(Machine, out_prints_the_low_byte_and_keeps_r0_and_the_flags) {
  const Result result = run("LD R0, C\nOUT\nHALT\nC .FILL xFF41");
  EXPECT_EQ(result.output, "AHALT\n");
  EXPECT_EQ(result.state.r[0], 0xFF41);
  EXPECT_EQ(result.state.psr & psr_nzp, flag_n);
}

TEST_P(Machine, puts_prints_low_bytes_up_to_a_zero_word) {
  EXPECT_EQ(run(from_words({0xE002, 0xF022, 0xF025, 0x1241, 0x0042, 0, 0x0043})).output,
            "ABHALT\n");
  EXPECT_EQ(run(from_words({0xE002, 0xF022, 0xF025, 0})).output, "HALT\n");
}

TEST_P(Machine, putsp_prints_the_low_byte_first_and_skips_a_zero_high_byte) {
  EXPECT_EQ(run(from_words({0xE002, 0xF024, 0xF025, 0x4241, 0x0043, 0x4544, 0})).output,
            "ABCDEHALT\n");
}

TEST_P(Machine, puts_sees_the_store_right_before_it) {
  EXPECT_EQ(run("LEA R0, S\nST R1, T\nPUTS\nHALT\nS .FILL x41\nT .STRINGZ \"B\"").output,
            "AHALT\n");
}

TEST_P(Machine, a_string_ends_with_the_memory) {
  const Program program =
      from_blocks({{0x3000, {0x103F, 0xF022, 0xF025}}, {0xFFFF, {'A'}}, {0, {'B'}}});
  EXPECT_EQ(run(program).output, "AHALT\n");
}

TEST_P(Machine, halt_retires_and_nothing_behind_it_does) {
  const Result result = run("HALT\nADD R0, R0, #1\nSTI R0, DDR\nOUT");
  EXPECT_EQ(result.stop, Stop::halt);
  EXPECT_EQ(result.output, "HALT\n");
  EXPECT_THAT(result.state.r, testing::ElementsAre(0, 0, 0, 0, 0, 0, 0, 0x3001));
  EXPECT_EQ(result.state.pc, 0x3001);
}

TEST_P(Machine, a_vector_stored_right_before_its_trap_is_honoured) {
  const Result result =
      run("LEA R1, MINE\nSTI R1, VECTOR\nOUT\nHALT\nMINE ADD R2, R7, #0\nRET\nVECTOR .FILL x21");
  EXPECT_EQ(result.state.r[2], 0x3003);
  EXPECT_EQ(result.output, "HALT\n");
}

TEST_P(Machine, a_loaded_vector_replaces_even_halt) {
  const Result result =
      run(from_blocks({{0x3000, {0xF025, 0xB000, 0xFFFE}}, {0x25, {0x1000}}, {0x1000, {0xC1C0}}}));
  EXPECT_EQ(result.instructions, 3U);
  EXPECT_EQ(result.output, "");
}

TEST_P(Machine, a_fault_names_its_cause_and_retires_only_what_is_older) {
  for (const auto& [word, cause] : {std::pair<Word, const char*>{0xD123, "illegal opcode"},
                                    {0xF026, "unknown trap x26"},
                                    {0xF01F, "unknown trap x1F"},
                                    {0x8000, "RTI in user mode"}}) {
    const Result result = run(from_words({0x1021, word, 0x3005, 0xF025}));
    EXPECT_EQ(result.stop, Stop::fault);
    EXPECT_THAT(result.message, AllOf(HasSubstr(cause), HasSubstr("x3001")));
    EXPECT_THAT(result.state.r, testing::ElementsAre(1, 0, 0, 0, 0, 0, 0, 0));
    EXPECT_EQ(result.state.pc, 0x3001);
    EXPECT_EQ(result.memory[0x3008], 0);
  }
}

TEST_P(Machine, a_trap_that_finds_no_key_ends_the_run_and_does_not_retire) {
  for (const std::string trap : {"GETC", "IN"}) {
    const Result result = run("GETC\n" + trap + "\nHALT", "a");
    EXPECT_EQ(result.stop, Stop::end_of_input);
    EXPECT_EQ(result.instructions, 1U);
    EXPECT_EQ(result.state.r[0], 'a');
    EXPECT_EQ(result.state.r[7], 0x3001);
  }
}

TEST_P(Machine, input_ends_after_100000_empty_polls) {
  const Result result = run("POLL LDI R0, KBSR\nBRzp POLL\nHALT");
  EXPECT_EQ(result.stop, Stop::end_of_input);
  EXPECT_EQ(result.instructions, (2 * 100'000U) - 1);
}

TEST_P(Machine, output_starts_the_count_of_empty_polls_again) {
  // Twice 65,536 polls: R1 counts all the way round.
  const std::string source =
      "A LDI R0, KBSR\nADD R1, R1, #1\nBRnp A\nOUT\nB LDI R0, KBSR\nADD R1, R1, #1\nBRnp B\nHALT";
  const Config config{.engine = GetParam(), .limits = {.cycles = 10'000'000}};
  EXPECT_EQ(simulate_unobserved(from_source(source + registers), config).stop, Stop::halt);
}

INSTANTIATE_TEST_SUITE_P(Engines, Machine, testing::ValuesIn(all_engines),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace lc3
