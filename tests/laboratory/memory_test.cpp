// Caches, latency and the single port, on cases worked out by hand.
#include <gtest/gtest.h>

#include <sstream>

#include "tests/harness/harness.hpp"

namespace lc3 {
namespace {

constexpr CacheShape four_lines{16, 4, 1};
constexpr CacheShape two_words{2, 1, 2};

class MemoryWaits : public testing::TestWithParam<EngineKind> {
 protected:
  static Result run(const std::string& source, const Timing& timing) {
    Result result = simulate(from_source(source), {.engine = GetParam(), .timing = timing});
    EXPECT_EQ(result.stop, Stop::halt);
    return result;
  }

  /// Makes accesses such as "r0 w4" to x3020 and up. Each gives "hit", "new", "full" or "clash"
  /// (the three Cs), a + if it wrote to memory, and the cycles that it waited at a latency of 10.
  static std::string outcomes(const std::string& accesses, Timing timing) {
    std::string source = "LEA R1, #31\n";
    std::istringstream words(accesses);
    for (std::string word; words >> word;) {
      source += (word[0] == 'r' ? "LDR R0, R1, #" : "STR R2, R1, #") + word.substr(1) + '\n';
    }
    timing.mem_latency = 10;
    timing.icache = {64, 64, 1};  // Only the first fetch misses.
    const Result result = run(source + "HALT", timing);
    std::string text;
    for (std::size_t n = 1; n + 1 < result.events.size(); ++n) {
      const Retirement& event = result.events[n];
      if (n > 1) text += ' ';
      if (event.dcache.hits != 0) text += "hit";
      if (event.dcache.compulsory != 0) text += "new";
      if (event.dcache.capacity != 0) text += "full";
      if (event.dcache.conflict != 0) text += "clash";
      text += std::string(event.dcache.memory_writes, '+') + std::to_string(event.lost.memory);
    }
    return text;
  }
};

TEST_P(MemoryWaits, a_miss_brings_in_its_whole_line) {
  EXPECT_EQ(outcomes("r1 r0 r3 r4", {.dcache = four_lines}), "new10 hit0 hit0 new10");
}

TEST_P(MemoryWaits, a_second_way_ends_a_conflict) {
  EXPECT_EQ(outcomes("r0 r16 r0", {.dcache = four_lines}), "new10 new10 clash10");
  EXPECT_EQ(outcomes("r0 r16 r0", {.dcache = CacheShape{16, 4, 2}}), "new10 new10 hit0");
}

TEST_P(MemoryWaits, lru_evicts_the_line_unused_longest) {
  EXPECT_EQ(outcomes("r0 r1 r0 r2 r0 r1", {.dcache = two_words}),
            "new10 new10 hit0 new10 hit0 full10");
}

TEST_P(MemoryWaits, fifo_evicts_the_oldest_line_even_if_just_used) {
  EXPECT_EQ(outcomes("r0 r1 r0 r2 r0 r1", {.dcache = two_words, .replacement = Replacement::fifo}),
            "new10 new10 hit0 new10 clash10 full10");
}

TEST_P(MemoryWaits, random_replacement_fills_empty_ways_then_follows_its_seed) {
  int kept = 0;
  for (std::uint32_t seed = 1; seed <= 40; ++seed) {
    const Timing timing{.dcache = two_words, .replacement = Replacement::random, .seed = seed};
    const std::string text = outcomes("r0 r1 r0 r1 r2 r0", timing);
    EXPECT_TRUE(text.starts_with("new10 new10 hit0 hit0 new10")) << text;
    EXPECT_EQ(outcomes("r0 r1 r0 r1 r2 r0", timing), text);
    if (text.ends_with("hit0")) ++kept;
  }
  EXPECT_NEAR(kept, 20, 10);
}

TEST_P(MemoryWaits, write_back_allocates_and_pays_when_a_dirty_line_leaves) {
  EXPECT_EQ(outcomes("w0 w1 r2 r16 r0 w0 w16", {.dcache = four_lines}),
            "new10 hit0 hit0 new+20 clash10 hit0 clash+20");
}

TEST_P(MemoryWaits, write_through_pays_for_every_store_and_allocates_for_none) {
  EXPECT_EQ(
      outcomes("w0 r0 w0 w16 r0 r16", {.dcache = four_lines, .write_policy = WritePolicy::through}),
      "new+10 full10 hit+10 new+10 hit0 full10");
}

TEST_P(MemoryWaits, without_a_cache_every_access_takes_the_latency) {
  // Two instructions and the three words behind the HALT wait two cycles each.
  EXPECT_EQ(run("NOP\nHALT", {.mem_latency = 3}).cycles, 2U + 4 + 10);
  EXPECT_EQ(run("LD R0, #9\nHALT", {.mem_latency = 3}).lost.memory, 10U + 2);
  EXPECT_EQ(run("LDI R0, #9\nHALT", {.mem_latency = 3}).lost.memory, 10U + 5);
}

TEST_P(MemoryWaits, with_one_port_a_data_access_delays_the_fetch_three_behind) {
  const Result result = run("LD R0, #9\nNOP\nNOP\nNOP\nHALT", {.unified_memory = true});
  EXPECT_EQ(result.events[3].lost, Lost{.memory = 1});
  EXPECT_EQ(result.cycles, 5U + 4 + 1);
  EXPECT_EQ(run("LDI R0, #9\nHALT", {.unified_memory = true}).lost.memory, 2U);
}

TEST_P(MemoryWaits, the_one_port_is_free_while_decode_stalls) {
  // The first load is in MEM while the ADD waits for the second.
  EXPECT_EQ(run("LD R0, #9\nLD R1, #9\nADD R2, R1, #0\nHALT", {.unified_memory = true}).lost,
            (Lost{.fill = 4, .data = 1, .memory = 1}));
}

TEST_P(MemoryWaits, a_wrong_path_miss_is_charged_to_the_branch_and_fills_the_line) {
  // The second word behind the branch starts the line that holds its target.
  const std::string source = "NOP\nNOP\nBR T\nNOP\nNOP\nT NOP\nHALT";
  Timing timing{.icache = four_lines, .mem_latency = 10};
  const Result result = run(source, timing);
  EXPECT_EQ(result.events[2].lost, (Lost{.control = 2, .memory = 10}));
  EXPECT_EQ(result.events[2].icache, (CacheUse{.hits = 2, .compulsory = 1}));
  EXPECT_EQ(result.events[3].lost, Lost{});

  timing.branch = BranchPolicy::stall;
  const Result stalled = run(source, timing);
  EXPECT_EQ(stalled.events[2].lost, Lost{.control = 2});
  EXPECT_EQ(stalled.events[3].lost, Lost{.memory = 10});
}

TEST_P(MemoryWaits, the_words_behind_a_halt_can_miss) {
  const Timing timing{.icache = four_lines, .mem_latency = 10};
  EXPECT_EQ(run("HALT", timing).cycles, 1U + 4 + 10);
  EXPECT_EQ(run("NOP\nHALT", timing).cycles, 2U + 4 + 20);
}

TEST_P(MemoryWaits, two_misses_in_one_cycle_are_served_in_turn) {
  // The load is in MEM as x3004 is fetched.
  const Result result = run("NOP\nLD R0, #20\nNOP\nNOP\nHALT",
                            {.icache = four_lines, .dcache = four_lines, .mem_latency = 10});
  EXPECT_EQ(result.events[0].cycle, 5U + 10);
  EXPECT_EQ(result.events[1].cycle, 6U + 10 + 20);
  EXPECT_EQ(result.events[1].lost, Lost{.memory = 10});
  EXPECT_EQ(result.events[4].lost, Lost{.memory = 10});
}

TEST_P(MemoryWaits, a_device_is_never_cached_and_takes_one_cycle) {
  const Result result = run("NOP\nLDI R0, DSR\nLDI R0, DSR\nHALT\nDSR .FILL xFE04",
                            {.icache = four_lines, .dcache = four_lines, .mem_latency = 10});
  EXPECT_EQ(result.events[1].dcache, CacheUse{.compulsory = 1});
  EXPECT_EQ(result.events[1].lost, Lost{.memory = 11});
  EXPECT_EQ(result.events[2].dcache, CacheUse{.hits = 1});
  EXPECT_EQ(result.events[2].lost, Lost{.memory = 1});
}

TEST_P(MemoryWaits, a_wrong_path_load_leaves_the_cache_alone) {
  const Result result = run("BR T\nLD R0, V\nT LD R0, V\nHALT\nV .FILL 1",
                            {.resolve = Stage::mem, .dcache = four_lines});
  EXPECT_EQ(result.events[0].dcache, CacheUse{});
  EXPECT_EQ(result.events[1].dcache, CacheUse{.compulsory = 1});
}

INSTANTIATE_TEST_SUITE_P(Engines, MemoryWaits, testing::ValuesIn(pipelined_engines),
                         testing::PrintToStringParamName());

}  // namespace
}  // namespace lc3
