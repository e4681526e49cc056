#include "testbench/exam/exam.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>
#include <utility>

#include "model/support/output_file.hpp"
#include "model/support/text.hpp"
#include "testbench/exam/cases.hpp"
#include "testbench/exam/reduce.hpp"
#include "testbench/exam/setup.hpp"
#include "testbench/exam/user_program.hpp"

namespace lc3 {
namespace {

constexpr std::size_t max_shrunk_per_row = 4;
constexpr std::uint64_t random_batch = 50;
constexpr unsigned random_length = 100;

/// Two reduced programs with the same opcodes and the same complaint show the same fault.
std::string signature(const Reduced& reduced) {
  std::string text = reduced.failure.finding.subject.substr(0, 1);
  for (const std::string& line : instructions_of(reduced.source)) {
    text += line.starts_with("BR") ? "BR" : line.substr(0, line.find(' '));
  }
  return text;
}

class Exam {
 public:
  Exam(const Runner& runner, const ExamOptions& options)
      : core_(runner.core), runner_(&runner), options_(&options), usable_(core_->forms) {
    results_.tier = core_->watch.tier;
  }

  ExamResults run() && {
    std::vector<Trial> programs;
    programs.reserve(options_->programs.size());
    for (const std::string& path : options_->programs) {
      programs.push_back(
          load_trial(*core_, path, options_->keys, options_->max_instructions, results_.warnings));
    }
    if (!options_->only_programs) run_tests();
    for (std::size_t n = 0; n < programs.size(); ++n)
      run_program(options_->programs[n], programs[n]);
    if (options_->only_programs) {
      results_.unchecked.emplace_back("all but the programs named");
    } else {
      results_.coverage = results_.tally.groups(core_->forms);
    }
    note_blind_spots(*core_, results_);
    return std::move(results_);
  }

 private:
  void run_tests() {
    const auto scaffold = choose_scaffold(*runner_, options_->folder);
    if (!scaffold) {
      scaffold_ = possible_scaffolds(*core_).front();
      run_scaffold_row();
      results_.unchecked.emplace_back(
          "all else: no way to set a register and show it works, and every test needs one. If you "
          "trust these instructions, check [memory]");
      return;
    }
    scaffold_ = *scaffold;
    run_opcodes();
    // A scaffold was passed over for a reason, which no opcode's tests may have found.
    const Scaffold best = possible_scaffolds(*core_).front();
    if (usable_.covers(best.forms()) && !scaffold_.forms().covers(best.forms())) {
      const Scaffold chosen = std::exchange(scaffold_, best);
      run_scaffold_row();
      scaffold_ = chosen;
    }
    bool hazard_failed = false;
    for (const Suite& suite : hazard_suites(*core_, scaffold_)) {
      hazard_failed |= run_row("hazards", suite.row, suite.cases, usable_).failed > 0;
    }
    for (const Suite& suite : system_suites(*core_, scaffold_)) {
      VerdictRow& row = run_row("system", suite.row, suite.cases, usable_);
      if (row.name == "interrupts" && !core_->request) row.note = "there is no [interrupt]";
      if (row.name == "devices" && core_->own_devices) row.note = "they are inside the core";
      if (row.name == "exceptions" && suite.cases.empty())
        row.note = "the core is described as having none";
    }
    run_random(hazard_failed ? scaffold_.spacing : 0);
    suggest_descriptions(*runner_, scaffold_, results_);
  }

  void run_scaffold_row() {
    run_row("opcodes", fmt::format("{} with {}", scaffold_.load, scaffold_.store),
            scaffold_cases(*core_, scaffold_), usable_);
  }

  void run_opcodes() {
    if (core_->forms.has("BR")) trust_branches();
    if (!scaffold_.branches && !core_->watch.nzp && !core_->watch.psr) {
      results_.unchecked.emplace_back("the condition codes: no branch works that could show them");
    }
    Forms trusted = scaffold_.forms();
    for (const std::string_view form : form_names) {
      const std::string name(form);
      if (!core_->forms.has(form)) {
        if (form != "RES")
          results_.rows.push_back({"opcodes", name, 0, 0, "not among the opcodes"});
        continue;
      }
      // LDI comes after ST, and RTI after TRAP, so a case leans only on what has passed.
      trusted.set(form);
      if (run_row("opcodes", name, opcode_cases(*core_, scaffold_, form), trusted).failed == 0)
        continue;
      trusted.set(form, false);
      usable_.set(form, false);
    }
  }

  /// A load may set the condition codes wrongly; that is no fault of BR.
  void trust_branches() {
    for (const bool with_add : {true, false}) {
      Scaffold scaffold = scaffold_;
      scaffold.add_sets_nzp = with_add;
      auto cases = opcode_cases(*core_, scaffold, "BR");
      std::erase_if(cases, [](const TestCase& test) { return test.variant != "one flag"; });
      if (!core_->forms.covers(scaffold.forms())) continue;
      if (!all_pass(runner_->run(cases, scaffold, core_->forms),
                    scaffold.store.empty() ? has_finding : has_wrong_store)) {
        continue;
      }
      scaffold_ = scaffold;
      scaffold_.branches = true;
      return;
    }
  }

  VerdictRow& run_row(const std::string& group, const std::string& name,
                      const std::vector<TestCase>& cases, const Forms& usable) {
    const Outcomes outcomes = runner_->run(cases, scaffold_, usable);
    if (name == "LEA" || name == "JSR") doubt_start(*core_, outcomes);
    doubt_signals(*runner_, cases, outcomes, scaffold_, usable);
    VerdictRow row{group, name};
    std::set<std::string> variants;
    for (std::size_t n = 0; n < cases.size(); ++n) {
      const std::optional<TrialOutcome>& outcome = outcomes[n];
      if (!outcome) continue;
      results_.count(outcome->judgement, row);
      const auto& finding = outcome->judgement.finding();
      if (!finding && !row.cycles && cases[n].timed && group != "system")
        measure(cases[n], usable, row);
      if (!finding || variants.size() >= max_shrunk_per_row ||
          !variants.insert(cases[n].variant).second) {
        continue;
      }
      keep(reduce(*runner_, cases[n], *finding, scaffold_.spacing, usable | scaffold_.forms()),
           row);
    }
    if (row.tests == 0) row.note = "its tests need opcodes or memory that the core lacks or fails";
    return results_.rows.emplace_back(std::move(row));
  }

  /// The same program with and without the sequence: that needs no signal from inside the core.
  void measure(const TestCase& test, const Forms& usable, VerdictRow& row) const {
    const Forms allowed = usable | scaffold_.forms();
    const auto with = runner_->run(test.source, scaffold_.spacing, allowed, {.steady = true});
    const auto without =
        runner_->run(without_group(test.source), scaffold_.spacing, allowed, {.steady = true});
    if (!with || !without || with->judgement.finding() || without->judgement.finding()) return;
    row.cycles = static_cast<std::int64_t>(with->cycles - without->cycles);
    std::vector<std::string_view> names;
    for (const std::string_view line : split_lines(test.source)) {
      if (line.ends_with(";tight")) names.push_back(split_words(line).front());
      if (!names.empty() && (names.back().starts_with('J') || names.back().starts_with("BR")))
        break;
    }
    if (row.group == "hazards") row.sample = fmt::to_string(fmt::join(names, ", "));
    if (row.name == "BR") row.sample = "taken";
  }

  void keep(Reduced reduced, VerdictRow& row) {
    if (!signatures_.insert(row.name + signature(reduced)).second) return;
    std::string name = fmt::format("{}-{}", row.name, row.failures.size() + 1);
    std::erase(name, ',');
    std::ranges::replace(name, ' ', '-');
    try {
      save(*runner_, core_->forms, options_->folder / name, reduced.failure);
    } catch (const FileError& error) {
      // The verdict matters more than its files.
      results_.warnings.emplace_back(error.what());
    }
    row.failures.push_back(std::move(reduced.failure));
  }

  std::vector<TestCase> random_cases(const Scaffold& scaffold, std::uint64_t first) const {
    std::vector<TestCase> cases;
    for (auto n = first; n < std::min(first + random_batch, options_->random_programs); ++n) {
      for (unsigned length = random_length; length > 2; length = length * 2 / 3) {
        TestCase test = random_case(*core_, scaffold, usable_, (options_->seed << 32) + n, length);
        if (!runner_->prepare(test.source, scaffold.spacing, usable_ | scaffold.forms())) continue;
        cases.push_back(std::move(test));
        break;
      }
    }
    return cases;
  }

  /// The opcode that a fault lies in, where NOPs do not cure it and only one is suspect.
  VerdictRow* blame(const Reduced& reduced) {
    const auto spaced =
        runner_->run(reduced.source, scaffold_.spacing, usable_ | scaffold_.forms());
    if (!spaced || !spaced->judgement.finding()) return nullptr;
    const Finding finding = spaced->judgement.finding().value_or(Finding{});
    std::set<std::string_view> suspects;
    for (const ExpectedStep& step : spaced->judgement.expected.steps) {
      const Word word = step.effect.word;
      if (word != 0 && !scaffold_.forms().has(form_of(word))) suspects.insert(form_of(word));
    }
    if (finding.watched && finding.at) suspects = {form_of(finding.at->word)};
    if (suspects.size() != 1) return nullptr;
    const auto row = std::ranges::find(results_.rows, *suspects.begin(), &VerdictRow::name);
    return row == results_.rows.end() ? nullptr : &*row;
  }

  void run_random(unsigned spacing) {
    VerdictRow row{"programs", "random programs"};
    if (spacing > 0) row.note = "run with NOPs between instructions, since a hazard class failed";
    Scaffold scaffold = scaffold_;
    scaffold.spacing = spacing;
    std::size_t shrunk = 0;
    for (std::uint64_t first = 0; first < options_->random_programs; first += random_batch) {
      const auto cases = random_cases(scaffold, first);
      const Outcomes outcomes = runner_->run(cases, scaffold, usable_);
      for (std::size_t n = 0; n < cases.size(); ++n) {
        const std::optional<TrialOutcome>& outcome = outcomes[n];
        if (!outcome || !usable_.covers(cases[n].uses)) continue;
        results_.count(outcome->judgement, row);
        const auto& finding = outcome->judgement.finding();
        if (!finding || shrunk++ >= max_shrunk_per_row) continue;
        const Reduced reduced =
            reduce(*runner_, cases[n], *finding, spacing, usable_ | scaffold.forms());
        VerdictRow* guilty = blame(reduced);
        keep(reduced, guilty != nullptr ? *guilty : row);
        if (guilty == nullptr) continue;
        ++guilty->tests;
        ++guilty->failed;
        --row.tests;
        --row.failed;
        usable_.set(guilty->name, false);
      }
    }
    if (row.tests == 0) row.note = "none were run";
    results_.rows.push_back(std::move(row));
  }

  void run_program(const std::string& path, const Trial& trial) {
    VerdictRow row{"programs", path};
    const TrialOutcome outcome = runner_->run(trial);
    const Expectation& expected = outcome.judgement.expected;
    if (!expected.cut_short.empty()) {
      row.note = fmt::format("all after {} instructions, at x{:04X}, because of {}",
                             expected.steps.size(), expected.end, expected.cut_short);
    }
    if (const auto& finding = outcome.judgement.finding()) {
      Failure failure{.finding = *finding, .file = path};
      failure.waveform =
          options_->folder / std::filesystem::path(path).filename().replace_extension(".vcd");
      std::filesystem::create_directories(options_->folder);
      write_file(failure.waveform, runner_->run(trial, {.waveform = true}).waveform);
      row.failures.push_back(failure);
    } else if (outcome.judgement.compared == 0) {
      row.failed = 1;
      row.failures.push_back(
          {.finding = {"comparison", "an instruction or store to compare", "none"}, .file = path});
    }
    results_.count(outcome.judgement, row);
    if (row.failed == 0) row.cycles = outcome.cycles;
    results_.rows.push_back(std::move(row));
  }

  const CoreDescription* core_;
  const Runner* runner_;
  const ExamOptions* options_;
  Forms usable_;
  Scaffold scaffold_;
  std::set<std::string> signatures_;
  ExamResults results_;
};

}  // namespace

ExamResults examine(CoreDescription& core, const ExamOptions& options) {
  const CoreSimulator simulator(core, options.simulator);
  const Runner runner(core, simulator, options.workers, options.stop);
  ExamResults results = Exam(runner, options).run();
  results.warnings.insert(results.warnings.end(), simulator.warnings().begin(),
                          simulator.warnings().end());
  seek_second_opinion(core, simulator, results);
  return results;
}

}  // namespace lc3
