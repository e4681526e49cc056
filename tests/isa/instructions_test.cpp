// Each instruction of the second edition, as words encoded from the ISA manual, on every engine.
#include <gmock/gmock.h>

#include <utility>

#include "tests/harness/harness.hpp"

namespace lc3 {
namespace {

using testing::ElementsAre;

class Isa : public testing::TestWithParam<EngineKind> {
 protected:
  /// Runs `word` at `pc`, after loading R0-R7. The condition codes are then those of R7.
  static Result execute(Word word, const std::array<Word, 8>& r, std::vector<Block> data = {},
                        Word pc = 0x3000) {
    // Each LD takes its value from 64 words before itself.
    for (unsigned n = 0; n < 8; ++n) {
      data.push_back({static_cast<Word>(pc - 8 + n), {static_cast<Word>(0x21BF | n << 9)}});
      data.push_back({static_cast<Word>(pc - 72 + n), {r.at(n)}});
    }
    data.push_back({pc, {word}});
    const Config config{
        .engine = GetParam(), .pc = static_cast<Word>(pc - 8), .limits = {.instructions = 9}};
    Result result = simulate(from_blocks(data), config);
    EXPECT_EQ(result.instructions, 9U);
    EXPECT_EQ(simulate_unobserved(from_blocks(data), config).state, result.state);
    return result;
  }

  /// `word` changes one register and the condition codes, and nothing else.
  static void expect_result(Word word, std::array<Word, 8> r, unsigned dr, Word value, Word nzp,
                            std::vector<Block> data = {}) {
    const Result result = execute(word, r, std::move(data));
    r.at(dr) = value;
    EXPECT_EQ(result.state.r, r) << result.events.back();
    EXPECT_EQ(result.state.psr & psr_nzp, nzp) << result.events.back();
    EXPECT_EQ(result.state.pc, 0x3001);
  }

  static void expect_store(Word word, const std::array<Word, 8>& r, Word address, Word value,
                           std::vector<Block> data = {}) {
    const Result result = execute(word, r, std::move(data));
    EXPECT_EQ(result.memory[address], value) << result.events.back();
    EXPECT_EQ(result.state.r, r);
    EXPECT_EQ(result.state.psr & psr_nzp, flag_z);
  }
};

TEST_P(Isa, add_of_registers_wraps_at_sixteen_bits) {
  expect_result(0x1283, {0, 9, 2, 3}, 1, 5, flag_p);
  expect_result(0x1283, {0, 9, 0x7FFF, 1}, 1, 0x8000, flag_n);
  expect_result(0x1283, {0, 9, 0xFFFF, 1, 0, 0, 0, 1}, 1, 0, flag_z);
  expect_result(0x1283, {0, 9, 0x8000, 0xFFFF}, 1, 0x7FFF, flag_p);
  expect_result(0x1FC7, {0, 0, 0, 0, 0, 0, 0, 0x8000}, 7, 0, flag_z);
}

TEST_P(Isa, add_sign_extends_its_immediate) {
  expect_result(0x106F, {0, 1}, 0, 16, flag_p);
  expect_result(0x1070, {0, 1}, 0, 0xFFF1, flag_n);
  expect_result(0x107F, {7, 1, 0, 0, 0, 0, 0, 5}, 0, 0, flag_z);
}

TEST_P(Isa, and_takes_a_register_or_a_sign_extended_immediate) {
  expect_result(0x5946, {0, 0, 0, 0, 0, 0xF0F0, 0x9999}, 4, 0x9090, flag_n);
  expect_result(0x5070, {0, 0xABCD}, 0, 0xABC0, flag_n);
  expect_result(0x506F, {0, 0xABCD}, 0, 0x000D, flag_p);
  expect_result(0x5260, {0, 0xABCD, 0, 0, 0, 0, 0, 1}, 1, 0, flag_z);
}

TEST_P(Isa, not_inverts_every_bit) {
  expect_result(0x907F, {0, 0x00FF}, 0, 0xFF00, flag_n);
  expect_result(0x907F, {0, 0x8000}, 0, 0x7FFF, flag_p);
  expect_result(0x927F, {0, 0xFFFF, 0, 0, 0, 0, 0, 1}, 1, 0, flag_z);
}

TEST_P(Isa, lea_sets_the_condition_codes_and_reads_no_memory) {
  expect_result(0xE4FF, {}, 2, 0x3100, flag_p);
  expect_result(0xE500, {}, 2, 0x2F01, flag_p);
  const Result high = execute(0xE000, {}, {}, 0x7FFF);
  EXPECT_EQ(high.state.r[0], 0x8000);
  EXPECT_EQ(high.state.psr & psr_nzp, flag_n);
  EXPECT_TRUE(high.events.back().accesses.empty());
}

TEST_P(Isa, loads_reach_both_ends_of_their_offsets) {
  expect_result(0x22FF, {}, 1, 0x8001, flag_n, {{0x3100, {0x8001}}});
  expect_result(0x2300, {}, 1, 7, flag_p, {{0x2F01, {7}}});
  expect_result(0x625F, {0, 0x4000}, 1, 7, flag_p, {{0x401F, {7}}});
  expect_result(0x6060, {9, 0x4000, 0, 0, 0, 0, 0, 1}, 0, 0, flag_z, {{0x3FDF, {1, 0, 1}}});
  expect_result(0xA6FF, {}, 3, 0xBEEF, flag_n, {{0x3100, {0x4000}}, {0x4000, {0xBEEF}}});
  expect_result(0xA700, {}, 3, 1, flag_p, {{0x2F01, {0x9000}}, {0x9000, {1}}});
}

TEST_P(Isa, stores_change_one_word_and_no_flag) {
  expect_store(0x32FF, {0, 0x8001}, 0x3100, 0x8001);
  expect_store(0x3300, {0, 5}, 0x2F01, 5);
  expect_store(0x705F, {5, 0x4000}, 0x401F, 5);
  expect_store(0x7260, {0, 0x4000}, 0x3FE0, 0x4000);
  expect_store(0xB4FF, {0, 0, 5}, 0x4000, 5, {{0x3100, {0x4000}}});
}

TEST_P(Isa, indirect_accesses_are_reported_pointer_first) {
  const std::vector<Block> data{{0x3010, {0x4000}}, {0x4000, {9}}};
  const Access pointer{AccessKind::read, 0x3010, 0x4000};
  const auto accesses = [&](Word word) {
    const auto list = execute(word, {5}, data).events.back().accesses;
    return std::vector(list.begin(), list.end());
  };
  EXPECT_THAT(accesses(0xA00F), ElementsAre(pointer, Access{AccessKind::read, 0x4000, 9}));
  EXPECT_THAT(accesses(0xB00F), ElementsAre(pointer, Access{AccessKind::write, 0x4000, 5}));
}

TEST_P(Isa, addresses_wrap_around_memory) {
  expect_result(0x6042, {0, 0xFFFF}, 0, 7, flag_p, {{0x0001, {7}}});
  expect_store(0x707E, {5, 0x0001}, 0xFFFF, 5);
  EXPECT_EQ(execute(0x2020, {}, {{0x0011, {7}}}, 0xFFF0).state.r[0], 7);
  EXPECT_EQ(execute(0x0F00, {}, {}, 0x0080).state.pc, 0xFF81);
  EXPECT_EQ(execute(0x4BFF, {}, {}, 0xFD00).state.pc, 0x0100);
}

TEST_P(Isa, the_pc_wraps_from_the_last_word_to_the_first) {
  const Result result = simulate(from_blocks({{0xFFFF, {0x1021}}, {0x0000, {0x1022, 0xF025}}}),
                                 {.engine = GetParam(), .pc = 0xFFFF});
  EXPECT_EQ(result.state.r[0], 3);
  EXPECT_EQ(result.stop, Stop::halt);
}

TEST_P(Isa, br_is_taken_when_its_mask_holds_the_flag) {
  for (const auto& [r7, flag] : {std::pair<Word, Word>{0x8000, 4}, {0, 2}, {0x7FFF, 1}}) {
    for (Word mask = 0; mask < 8; ++mask) {
      const Result result = execute(mask << 9 | 0x00FF, {0, 0, 0, 0, 0, 0, 0, r7});
      EXPECT_EQ(result.state.pc, (mask & flag) != 0 ? 0x3100 : 0x3001) << result.events.back();
      EXPECT_EQ(result.state.psr & psr_nzp, flag);
    }
  }
  EXPECT_EQ(execute(0x0F00, {}).state.pc, 0x2F01);
}

TEST_P(Isa, jmp_and_ret_write_no_register) {
  EXPECT_EQ(execute(0xC080, {0, 0, 0x4567}).state.pc, 0x4567);
  const Result ret = execute(0xC1C0, {0, 0, 0, 0, 0, 0, 0, 0x9000});
  EXPECT_EQ(ret.state.pc, 0x9000);
  EXPECT_TRUE(ret.events.back().writes.empty());
}

TEST_P(Isa, calls_link_in_r7_and_keep_the_flags) {
  for (const auto& [word, target] :
       {std::pair<Word, Word>{0x4BFF, 0x3400}, {0x4C00, 0x2C01}, {0x4040, 0x5000}}) {
    const Result result = execute(word, {0, 0x5000});
    EXPECT_EQ(result.state.pc, target);
    EXPECT_EQ(result.state.r[7], 0x3001);
    EXPECT_EQ(result.state.psr & psr_nzp, flag_z);
  }
}

TEST_P(Isa, jsrr_r7_jumps_to_the_old_r7) {
  const Result result = execute(0x41C0, {0, 0, 0, 0, 0, 0, 0, 0x5000});
  EXPECT_EQ(result.state.pc, 0x5000);
  EXPECT_EQ(result.state.r[7], 0x3001);
}

TEST_P(Isa, trap_zero_extends_its_vector_and_links_in_r7) {
  const Result result = execute(0xF0FF, {}, {{0x00FF, {0x1234}}});
  EXPECT_EQ(result.state.pc, 0x1234);
  EXPECT_EQ(result.state.r[7], 0x3001);
  EXPECT_EQ(result.state.psr & psr_nzp, flag_z);
}

TEST_P(Isa, rti_pops_the_pc_and_then_the_psr) {
  const Result result =
      execute(0x8000, {0, 0, 0, 0, 0, 0, 0x2000}, {{0x2000, {0x1234, 0x0304}}}, 0x1000);
  EXPECT_EQ(result.state.pc, 0x1234);
  EXPECT_EQ(result.state.psr, 0x0304);
  EXPECT_EQ(result.state.r[6], 0x2002);
}

INSTANTIATE_TEST_SUITE_P(Engines, Isa, testing::ValuesIn(all_engines),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace lc3
