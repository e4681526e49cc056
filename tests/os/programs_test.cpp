// The programs in programs/counters and programs/interrupts, against the event stream.
#include <fmt/format.h>
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <set>
#include <string>
#include <vector>

#include "tests/harness/harness.hpp"
#include "tests/support/command.hpp"

namespace lc3 {
namespace {

/// The counter wraps early in each program's measurement.
constexpr std::uint32_t near_the_wrap = 0xFFFFFFFF - 5000;

Program example(const std::string& name) {
  std::vector<std::string> warnings;
  Program program{{load_image(source_path("programs/" + name), warnings)}};
  EXPECT_EQ(warnings, std::vector<std::string>{});
  return program;
}

Word address_of(const Program& program, const std::string& label) {
  const std::vector<Symbol>& symbols = program.images.at(0).symbols;
  return symbols.at(std::ranges::find(symbols, label, &Symbol::name) - symbols.begin()).address;
}

/// Every engine and edition, with either kind of trap.
std::vector<Config> machines() {
  std::vector<Config> all;
  for (const EngineKind engine : all_engines) {
    for (const Edition edition : {Edition::second, Edition::third}) {
      for (const bool host : {true, false}) {
        all.push_back({.engine = engine, .edition = edition, .host_traps = host});
      }
    }
  }
  return all;
}

bool reads(const Retirement& event, Word address) {
  return std::ranges::any_of(event.accesses, [&](const Access& access) {
    return access.kind == AccessKind::read && access.address == address;
  });
}

void expect_stopwatch_agrees(const Config& config) {
  const Result result = simulate(example("counters/stopwatch.asm"), config);
  std::vector<std::uint64_t> cycles;
  std::vector<std::uint64_t> counts;
  std::uint64_t retired = 0;
  for (const Retirement& event : result.events) {
    if (reads(event, reg::pcc_cnt)) cycles.push_back(event.cycle);
    if (reads(event, reg::retired)) counts.push_back(retired);
    ++retired;
  }
  EXPECT_GT(cycles.at(1) - cycles.at(0), 0x10000U);
  EXPECT_EQ(result.output, fmt::format("{} cycles\n{} instructions\nHALT\n",
                                       cycles.at(1) - cycles.at(0), counts.at(1) - counts.at(0)));
}

TEST(Stopwatch, prints_the_simulators_own_counts_across_a_wrap) {
  for (Config config : machines()) {
    config.devices.pcc_start = config.host_traps ? near_the_wrap : 0;
    expect_stopwatch_agrees(config);
  }
}

TEST(Stopwatch, borrows_whatever_the_signs_of_the_low_words) {
  for (std::uint32_t start = 0xFFFF0000; start != 0; start += 0x2000) {
    expect_stopwatch_agrees({.engine = EngineKind::functional, .devices = {.pcc_start = start}});
  }
}

struct Schedule {
  std::array<std::uint64_t, 2> last_reading{};
  std::set<Word> interrupted_at;
};

/// Gives each cycle to the process that the kernel last chose, and compares every reading with
/// that.
Schedule audit(const Program& program, const Result& result) {
  const Word boot = address_of(program, "BOOT");
  const Word change = address_of(program, "SWITCH");
  const Word sample = address_of(program, "SAMPLE");
  const Word reading = address_of(program, "READING");
  Schedule schedule;
  std::array<std::uint64_t, 2> own{};
  std::array<std::uint64_t, 2> sampled{};
  std::array<Word, 2> low{};
  std::size_t running = 0;
  std::uint64_t since = 0;
  int readings = 0;
  for (const Retirement& event : result.events) {
    if (event.kind == EventKind::interrupt) schedule.interrupted_at.insert(event.pc);
    if (!event.is_instruction()) continue;
    if (event.pc == boot) {
      since = event.cycle;
    } else if (event.pc == change) {
      own.at(running) += event.cycle - since;
      since = event.cycle;
      running = 1 - running;
    } else if (event.pc == sample) {
      sampled.at(running) = own.at(running) + event.cycle - since;
    } else if (event.pc == reading) {
      low.at(running) = event.accesses[0].value;
    } else if (event.pc == reading + 1) {
      EXPECT_EQ((event.accesses[0].value * 0x10000ULL) + low.at(running), sampled.at(running));
      schedule.last_reading.at(running) = sampled.at(running);
      ++readings;
    }
  }
  EXPECT_EQ(readings, 2 * 400);
  return schedule;
}

TEST(Scheduler, each_process_reads_only_its_own_cycles_across_a_wrap) {
  const Program program = example("counters/scheduler.asm");
  for (Config config : machines()) {
    config.devices.pcc_start = config.host_traps ? near_the_wrap : 0;
    const Result result = simulate(program, config);
    const auto [a, b] = audit(program, result).last_reading;
    EXPECT_EQ(result.output, fmt::format("A: {} cycles\nB: {} cycles\nHALT\n", a, b));
  }
}

TEST(Scheduler, a_switch_between_any_two_reads_does_no_harm) {
  Program program = example("counters/scheduler.asm");
  Block& kernel = program.images[0].blocks.at(1);
  std::set<Word> interrupted_at;
  for (Word quantum = 100; quantum < 108; ++quantum) {
    kernel.words.at(address_of(program, "QUANTUM") - kernel.origin) = quantum;
    const Config config{.engine = EngineKind::functional, .devices = {.pcc_start = near_the_wrap}};
    interrupted_at.merge(audit(program, simulate(program, config)).interrupted_at);
  }
  for (Word pc = address_of(program, "RPCC"); pc < address_of(program, "REPORT"); ++pc) {
    EXPECT_TRUE(interrupted_at.contains(pc)) << pc;
  }
}

TEST(KeyboardExample, echoes_one_line_in_capitals_with_an_interrupt_for_each_key) {
  for (Config config : machines()) {
    config.devices.key_interval = config.host_traps ? 0 : 100;
    const Result result = simulate(example("interrupts/keyboard.asm"), config, "`az{ Q\nmore");
    EXPECT_EQ(result.output, "`AZ{ Q\nHALT\n");
    EXPECT_EQ(std::ranges::count(result.events, EventKind::interrupt, &Retirement::kind), 7);
  }
}

}  // namespace
}  // namespace lc3
