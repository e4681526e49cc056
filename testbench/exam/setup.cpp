#include "testbench/exam/setup.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <bit>
#include <set>

#include "model/isa/describe.hpp"
#include "model/support/number.hpp"
#include "testbench/exam/cases.hpp"

namespace lc3 {
namespace {

constexpr unsigned pipeline_spacing = 4;

Outcomes try_scaffold(const Runner& runner, const Scaffold& scaffold,
                      const Variation& variation = {}) {
  return runner.run(scaffold_cases(*runner.core, scaffold), scaffold, scaffold.forms(), variation);
}

std::string other_reset(const CoreDescription& core) {
  return fmt::format("reset = \"{}{}\"", core.reset.active_low() ? "" : "!", core.reset.port());
}

void try_other_settings(const Runner& runner, const Scaffold& scaffold) {
  const CoreDescription& core = *runner.core;
  const auto works = [&](const Variation& variation) {
    return all_pass(try_scaffold(runner, scaffold, variation), has_wrong_store);
  };
  if (core.reset && works({.flip_reset = true})) {
    core.fail(core.reset, "the core never leaves reset, but runs with the other level: write " +
                              other_reset(core));
  }
  for (unsigned latency = 0; latency <= 4 && !core.memory.ready; ++latency) {
    if (!core.memory.is_port() || !works({.latency = latency})) continue;
    core.fail({"", "memory.latency", core.memory.address.line},
              fmt::format("the core fails with {}, but runs with latency = {}", core.memory.latency,
                          latency));
  }
  if (works({.flip_edge = true})) {
    core.fail({"", "edge"}, fmt::format("the core runs only on the other edge: write edge = \"{}\"",
                                        core.falling_edge ? "rising" : "falling"));
  }
  for (const Word start : {0x0000, 0x0060, 0x0200, 0x3000}) {
    CoreDescription moved = core;
    moved.start = start;
    Runner elsewhere = runner;
    elsewhere.core = &moved;
    for (const bool flip : {false, true}) {
      if (start == core.start || (flip && !core.reset) ||
          !all_pass(try_scaffold(elsewhere, scaffold, {.flip_reset = flip}), has_wrong_store)) {
        continue;
      }
      core.fail({"", "start"},
                fmt::format("the core runs a program at x{0:04X}, but none at x{1:04X}: write "
                            "start = 0x{0:04X}{2}",
                            start, core.start, flip ? ", and " + other_reset(core) : ""));
    }
  }
}

/// "pc - 1" for a PC that is always one too high.
std::string pc_advice(const CoreDescription& core, const Outcomes& outcomes) {
  std::set<int> errors;
  for (const auto& outcome : outcomes) {
    if (!outcome || !outcome->judgement.by_signals) continue;
    const Finding& finding = *outcome->judgement.by_signals;
    const auto wanted = parse_address(finding.expected);
    const auto seen = parse_address(finding.actual);
    const bool at_once = finding.subject.ends_with("PC") && finding.agreed == 0;
    errors.insert(at_once && wanted && seen ? *seen - *wanted : 0);
  }
  if (errors.size() != 1 || *errors.begin() == 0 || std::abs(*errors.begin()) > 8) return "";
  return fmt::format(" Try pc = \"{} {:+}\".", core.watch.pc.text, -*errors.begin());
}

}  // namespace

std::vector<Scaffold> possible_scaffolds(const CoreDescription& core) {
  std::vector<Scaffold> scaffolds;
  for (const std::string_view store : {"ST", "STR", "STI", ""}) {
    for (const std::string_view load : {"LD", "LDR", "ADD"}) {
      for (const std::string_view anchor : {"", "LEA", "LD", "JSR"}) {
        const Scaffold scaffold{load, store, anchor};
        if (anchor.empty() == (load == "LDR" || store == "STR")) continue;
        if (store.empty() && core.watch.tier == Tier::bus) continue;
        if (core.forms.covers(scaffold.forms())) scaffolds.push_back(scaffold);
      }
    }
  }
  if (scaffolds.empty()) {
    core.fail({"", "opcodes"},
              "no test can be written with these: one needs a way to set a register, "
              "and a store, [snapshot] or [retirement] to show it");
  }
  return scaffolds;
}

std::optional<Scaffold> choose_scaffold(const Runner& runner) {
  const CoreDescription& core = *runner.core;
  const auto scaffolds = possible_scaffolds(core);
  std::optional<Scaffold> storing;
  bool alive = false;
  std::string unread_file;
  for (Scaffold scaffold : scaffolds) {
    // Stores that work vouch for a core better than signals that may be the wrong ones.
    if (scaffold.store.empty() && storing) break;
    for (const unsigned spacing : {pipeline_spacing, 0U}) {
      scaffold.spacing = spacing;
      const Outcomes outcomes = try_scaffold(runner, scaffold);
      if (all_pass(outcomes, has_finding)) return scaffold;
      if (!storing && !scaffold.store.empty() && all_pass(outcomes, has_wrong_store))
        storing = scaffold;
      for (const auto& outcome : outcomes) {
        alive = alive || (outcome && outcome->alive);
        if (outcome) unread_file = outcome->unread_file;
      }
    }
    if (!storing && scaffold.load == scaffolds.front().load &&
        scaffold.store == scaffolds.front().store) {
      try_other_settings(runner, scaffold);
    }
  }
  if (!storing && !unread_file.empty()) {
    throw SetupError(
        fmt::format("{}\n{}: error: the core does not run, and could not load that file. "
                    "Its paths start from the description's folder.",
                    unread_file, core.path));
  }
  if (storing || alive) return storing;
  throw SetupError(fmt::format(
      "{}: error: the core stored nothing in any test, so it may never have started.\n"
      "Check `clock`, `reset`, `run`, `start` and [memory]. An enable or a button is 0 unless "
      "`inputs` "
      "sets it, a divided clock needs more `patience`, and under Icarus a register with no reset "
      "stays X.",
      core.path));
}

void doubt_start(const CoreDescription& core, const Outcomes& outcomes) {
  const std::uint32_t span = std::bit_ceil(core.size);
  for (const auto& outcome : outcomes) {
    if (!outcome) continue;
    const Finding finding = outcome->judgement.finding().value_or(Finding{});
    const auto wanted = parse_address(finding.expected.substr(0, 5));
    const auto seen = parse_address(finding.actual.substr(0, 5));
    if (!wanted || !seen || wanted == seen || (*wanted ^ *seen) % span != 0) return;
    core.fail(
        {"", "start"},
        fmt::format("the core's own addresses say that it starts elsewhere, and its small memory "
                    "hides that: write start = 0x{:04X}",
                    static_cast<Word>(core.start + *seen - *wanted)));
  }
}

void suggest_descriptions(const Runner& runner, const Scaffold& scaffold, ExamResults& results) {
  const auto fails = [&results](std::string_view name) {
    const auto row = std::ranges::find(results.rows, name, &VerdictRow::name);
    return row != results.rows.end() && row->failed > 0;
  };
  CoreDescription other = *runner.core;
  Runner again = runner;
  again.core = &other;
  other.quirks.lea_sets_nzp = !other.quirks.lea_sets_nzp;
  if (fails("LEA") &&
      all_pass(again.run(opcode_cases(other, scaffold, "LEA"), scaffold, other.forms),
               has_finding)) {
    results.warnings.push_back(
        fmt::format("{}: note: LEA passes as in the other edition; if that is meant, write "
                    "quirks.lea-sets-nzp = {}",
                    other.path, other.quirks.lea_sets_nzp));
  }
  if (fails("edges of memory")) {
    results.warnings.push_back(
        fmt::format("{}: note: if the last address is a device or is meant to be missing, write "
                    "memory.size = {}",
                    other.path, other.size - 1));
  }
}

void doubt_signals(const Runner& runner, const std::vector<TestCase>& cases,
                   const Outcomes& outcomes, const Scaffold& scaffold, const Forms& usable) {
  if (scaffold.store.empty() || !all_pass(outcomes, has_wrong_store)) return;
  // Stores cannot speak for the PSR, nor for the condition codes without a branch.
  const auto visible = [&scaffold](const std::optional<TrialOutcome>& outcome) {
    if (!outcome || !outcome->judgement.by_signals) return false;
    const std::string& subject = outcome->judgement.by_signals->subject;
    return subject != "PSR" && (subject != "condition codes" || scaffold.branches);
  };
  const auto first = std::ranges::find_if(outcomes, visible);
  if (first == outcomes.end()) return;
  const CoreDescription& core = *runner.core;
  for (const int skew : {1, 2, 3, -1}) {
    if (!all_pass(runner.run(cases, scaffold, usable, {.skew = skew}), has_finding)) continue;
    core.fail(core.watch.when,
              fmt::format(
                  "is true {} cycle{} {}: the watched signals are right if sampled {} it. Name the "
                  "{} state or stage.",
                  std::abs(skew), std::abs(skew) == 1 ? "" : "s", skew > 0 ? "early" : "late",
                  skew > 0 ? "after" : "before", skew > 0 ? "next" : "previous"));
  }
  const Finding finding = first->value_or(TrialOutcome{}).judgement.by_signals.value_or(Finding{});
  core.fail(
      {"", core.watch.tier == Tier::snapshot ? "[snapshot]" : "[retirement]", core.watch.when.line},
      fmt::format("the core stores the right results in the tests of {}, but the watched signals "
                  "disagree.\nAt {}: {} should be {}, but is {}.{}\n{}",
                  cases.front().row, describe_event(finding.at.value_or(Effect{})), finding.subject,
                  finding.expected, finding.actual, pc_advice(core, outcomes),
                  core.watch.tier == Tier::snapshot
                      ? "Check those signals. A pipeline needs [retirement] instead."
                      : "Check that all of them describe the same stage."));
}

void seek_second_opinion(CoreDescription& core, ExamResults& results) {
  std::optional<CoreSimulator> icarus;
  try {
    icarus.emplace(core, SimulatorKind::icarus);
  } catch (const SetupError&) {
    results.unchecked.emplace_back(
        "whether the failures are Verilator's own: Icarus cannot run here");
    return;
  }
  const Runner runner(core, *icarus, 1, {});
  for (const VerdictRow& row : results.rows) {
    for (const Failure& failure : row.failures) {
      const auto trial = assemble_trial(core, failure.program, core.forms);
      if (!trial || runner.run(*trial).judgement.finding()) continue;
      throw SetupError(
          fmt::format("{}\n{}: error: Verilator fails {}, which Icarus passes, so its verdict "
                      "cannot be trusted. Use --simulator icarus, or mend what is warned of.",
                      fmt::join(results.warnings, "\n"), core.path, failure.file));
    }
  }
}

}  // namespace lc3
