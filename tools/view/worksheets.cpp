#include "tools/view/worksheets.hpp"

#include <fmt/format.h>

#include <map>

#include "tools/view/story.hpp"

namespace lc3 {
namespace {

std::string address_text(unsigned address) { return fmt::format("x{:04X}", address); }

std::string result_of(const CacheUse& use) {
  if (use.hits > 0) return "hit";
  return use.compulsory > 0 ? "compulsory" : use.capacity > 0 ? "capacity" : "conflict";
}

Cells access_row(const Step& step, const PortAccess& access, const CacheLookup& lookup,
                 const Timing& timing) {
  const bool fetch = access.purpose == Purpose::fetch;
  const bool evicts = lookup.use.hits == 0 && lookup.before.valid;
  return {fmt::to_string(step.cycle + access.offset),
          address_text(fetch ? access.address : step.in(Stage::mem).pc),
          fetch          ? "fetch"
          : access.write ? "write"
                         : "read",
          address_text(access.address),
          fmt::format("x{:X}", lookup.tag),
          fmt::to_string(lookup.set),
          fmt::to_string(access.address % (fetch ? timing.icache : timing.dcache)->line),
          result_of(lookup.use),
          lookup.way ? fmt::to_string(*lookup.way) : "",
          evicts ? address_text(lookup.before.address) : "",
          evicts ? (lookup.before.dirty ? "yes" : "no") : ""};
}

std::string way_taken(const StageStep& branch, Word next_pc) {
  if (!branch.instruction.conditional()) return address_text(next_pc);
  return next_pc == Word(branch.pc + 1) ? "not taken" : "taken";
}

Cells branch_row(const Step& step, const std::optional<Prediction>& guess, const Timing& timing,
                 const SourceMap& names) {
  const StageStep& branch = step.in(Stage::mem);
  const bool counted = guess && guess->basis == Prediction::Basis::counter;
  const bool guessed = timing.branch != BranchPolicy::stall;
  const Word guessed_pc = guess ? guess->next_pc : branch.pc + 1;
  const Word next_pc = step.commits->next_pc;
  return {
      address_text(branch.pc),
      names.instruction(branch.pc, branch.instruction.word),
      counted ? fmt::to_string(guess->entry) : "",
      counted && timing.branch == BranchPolicy::gshare ? history_text(guess->history, timing) : "",
      counted ? fmt::to_string(guess->counter) : "",
      guessed ? way_taken(branch, guessed_pc) : "",
      way_taken(branch, next_pc),
      guessed ? (guessed_pc == next_pc ? "yes" : "no") : "",
      step.training ? fmt::to_string(step.training->after) : ""};
}

}  // namespace

std::vector<Cells> access_table(const Recording& recording, const Timing& timing) {
  std::vector<Cells> rows{{"cycle", "pc", "access", "address", "tag", "set", "offset", "result",
                           "way", "victim", "dirty"}};
  for (const Step& step : recording.steps) {
    for (const PortAccess& access : step.accesses) {
      if (access.cache) rows.push_back(access_row(step, access, *access.cache, timing));
    }
  }
  return rows;
}

std::vector<Cells> branch_table(const Recording& recording, const Timing& timing,
                                const SourceMap& names) {
  std::vector<Cells> rows{{"pc", "instruction", "entry", "history", "counter", "guess", "outcome",
                           "right", "counter after"}};
  std::map<std::uint64_t, std::optional<Prediction>> guesses;  // By serial number.
  for (const Step& step : recording.steps) {
    const StageStep& fetched = step.stages[0];
    if (fetched.full() && fetched.instruction.control()) guesses[fetched.serial] = step.prediction;
    const auto guess = guesses.find(step.in(Stage::mem).serial);
    if (guess != guesses.end() && step.commits && step.commits->kind == EventKind::instruction)
      rows.push_back(branch_row(step, guess->second, timing, names));
  }
  return rows;
}

std::vector<Cells> cache_contents(const MemoryTiming& memory, const Timing& timing) {
  std::vector<Cells> rows{{"cache", "set", "way", "tag", "from", "to", "dirty"}};
  for (const bool fetches : {true, false}) {
    const auto& cache = fetches ? memory.icache() : memory.dcache();
    if (!cache) continue;
    const auto [words, size, ways] = *(fetches ? timing.icache : timing.dcache);
    const std::vector<CacheLine> lines = cache->lines();
    for (std::size_t n = 0; n < lines.size(); ++n) {
      const auto [valid, dirty, address] = lines[n];
      if (!valid) continue;
      rows.push_back({fetches ? "icache" : "dcache", fmt::to_string(n / ways),
                      fmt::to_string(n % ways), fmt::format("x{:X}", address / (words / ways)),
                      address_text(address), address_text(address + size - 1),
                      dirty ? "yes" : "no"});
    }
  }
  return rows;
}

std::vector<Cells> predictor_contents(const Predictor& predictor, const Timing& timing) {
  std::vector<Cells> rows{{"part", "holds"}};
  if (timing.branch == BranchPolicy::gshare)
    rows.push_back({"history", history_text(predictor.history(), timing)});
  const unsigned at_reset = highest_count(timing.branch) / 2;
  for (std::size_t entry = 0; const unsigned count : predictor.counters()) {
    if (count != at_reset) {
      rows.push_back(
          {fmt::format("counter {}", entry),
           fmt::format("{}, {}taken", count, guesses_taken(timing.branch, count) ? "" : "not ")});
    }
    ++entry;
  }
  if (!predictor.counters().empty())
    rows.push_back({"other counters", fmt::format("{}, not taken", at_reset)});
  for (const auto& [pc, target] : predictor.targets())
    rows.push_back({"target of " + address_text(pc), address_text(target)});
  for (const Word link : predictor.returns()) rows.push_back({"return to", address_text(link)});
  return rows;
}

}  // namespace lc3
