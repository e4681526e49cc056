#include "tools/grade/grader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "model/support/fingerprint.hpp"
#include "model/support/text.hpp"
#include "testbench/workers/pool.hpp"
#include "tools/grade/attempt.hpp"
#include "tools/grade/marks_json.hpp"

namespace lc3::grade {
namespace {

constexpr std::size_t most_feedback_lines = 24;

void add_lines(std::string_view text, Mark& mark) {
  for (const std::string_view line : split_lines(text)) {
    if (mark.feedback.size() < most_feedback_lines) mark.feedback.emplace_back(line);
  }
}

/// The mean of its scales; 1 if it has none.
double share_earned(const GradedTest& test, Mark& mark) {
  double lost = 0;
  for (const auto& [measure, best, worst] : test.scales) {
    const std::uint64_t count = mark.measures.at(measure);
    if (count <= best) continue;
    lost += static_cast<double>(std::min(count, worst) - best) / static_cast<double>(worst - best);
    mark.feedback.push_back(fmt::format("{}: {}, where {} earns all the points and {} earns none",
                                        measure, count, best, worst));
  }
  return lost == 0 ? 1 : 1 - (lost / static_cast<double>(test.scales.size()));
}

/// Runs a failed test again, watched, and looks for a value that it never set.
void explain(const Loaded& loaded, Staged staged, const GradedTest& test, Mark& mark) {
  Attempt failed =
      attempt(loaded, staged, test, test.strict ? Scrutiny::strict : Scrutiny::warnings);
  for (const std::string& fault : failed.faults) add_lines(fault, mark);
  const bool was_noisy = std::exchange(staged.config.randomize, false);
  if (was_noisy && !test.strict && test.allow_warnings &&
      attempt(loaded, staged, test, Scrutiny::none).faults.empty()) {
    add_lines("it is right only if registers and memory start at zero", mark);
    const Attempt strict = attempt(loaded, staged, test, Scrutiny::strict);
    if (!strict.faults.empty()) failed.notes.insert(failed.notes.begin(), strict.notes.front());
  }
  for (const std::string& note : failed.notes) add_lines(note, mark);
}

Mark mark_of(const Loaded& loaded, const GradedTest& test, const std::string& replay) {
  Mark mark;
  Staged staged = stage(loaded, test);
  const Scrutiny scrutiny = test.strict           ? Scrutiny::strict
                            : test.allow_warnings ? Scrutiny::none
                                                  : Scrutiny::warnings;
  staged.config.randomize = test.fills > 0;
  for (unsigned fill = 0; fill < std::max(test.fills, 1U); ++fill) {
    staged.config.timing.seed = test.config.timing.seed + fill;
    const Attempt run = attempt(loaded, staged, test, scrutiny);
    if (!run.faults.empty()) {
      Mark failure{.replay = fill == 0
                                 ? replay
                                 : fmt::format("{} --seed {}", replay, staged.config.timing.seed)};
      explain(loaded, staged, test, failure);
      return failure;
    }
    for (const auto& [name, count] : run.measures)
      mark.measures[name] = std::max(mark.measures[name], count);
  }
  const double share = share_earned(test, mark);
  mark.score = share == 1 ? test.points : std::floor((100 * share * test.points) + 1e-9) / 100;
  if (share < 1) mark.replay = replay;
  return mark;
}

}  // namespace

std::vector<Mark> marks_of(const TestFile& tests, const Submission& submission) {
  if (submission.files.empty()) throw Unfit("there is no program in this folder");
  std::string files;
  for (const std::string& file : submission.files)
    files += ' ' + shell_quoted(file.starts_with('-') ? "./" + file : file);
  std::map<std::pair<std::vector<std::string>, bool>, Loaded> loads;
  std::vector<Mark> marks;
  for (const GradedTest& test : tests.tests) {
    Mark& mark = marks.emplace_back();
    try {
      const Loaded& loaded =
          loads.try_emplace({test.load, test.strict}, submission.files, test).first->second;
      mark = mark_of(
          loaded, test,
          fmt::format("lc3 debug{} --test {}:{}", files, shell_quoted(tests.path), marks.size()));
    } catch (const std::runtime_error& error) {
      add_lines(error.what(), mark);
    }
  }
  return marks;
}

std::vector<Heading> headings_of(const TestFile& tests) {
  std::vector<Heading> headings;
  headings.reserve(tests.tests.size());
  for (const GradedTest& test : tests.tests)
    headings.push_back({test.name, test.points, test.hidden});
  return headings;
}

Markbook grade_class(const TestFile& tests, const std::vector<Submission>& submissions, Shard shard,
                     unsigned workers, const std::function<bool()>& stop) {
  Markbook book{.shard = shard, .total = submissions.size(), .tests = headings_of(tests)};
  Fingerprint fingerprint;
  fingerprint.add(read_file(tests.path, max_file_bytes));
  std::vector<std::size_t> own;
  for (std::size_t index = 0; index < submissions.size(); ++index) {
    fingerprint.add(submissions[index].name);
    if (shard.owns(index)) own.push_back(index);
  }
  book.fingerprint = fingerprint.text();
  run_jobs(
      {.count = own.size(),
       .run = [&](std::size_t job) { return marks_json(marks_of(tests, submissions[own[job]])); },
       .deliver =
           [&](std::size_t job, const JobResult& result) {
             book.submissions.push_back(
                 {own[job], submissions[own[job]].name,
                  result.ok ? read_marks(result.text)
                            : std::vector(book.tests.size(), Mark{.feedback = {result.text}})});
           },
       .stop = stop},
      workers);
  std::ranges::sort(book.submissions, {}, &Marked::index);
  return book;
}

}  // namespace lc3::grade
