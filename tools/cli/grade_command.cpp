// lc3 grade: an instructor's tests on every submission.
#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <set>

#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "model/support/text.hpp"
#include "testbench/workers/pool.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/messages.hpp"
#include "tools/cli/output_option.hpp"
#include "tools/grade/grader.hpp"
#include "tools/grade/marks_json.hpp"
#include "tools/grade/reports.hpp"
#include "tools/terminal/interrupt.hpp"

namespace lc3 {
namespace {

void write_feedback(const grade::Markbook& book, const std::filesystem::path& folder,
                    bool show_hidden) {
  std::error_code reported_below;
  std::filesystem::create_directories(folder, reported_below);
  std::set<std::string> taken;
  for (const grade::Marked& marked : book.submissions) {
    std::string name = std::filesystem::path(marked.file).lexically_normal().string();
    std::ranges::replace(name, '/', '_');
    name = name.substr(std::min(name.find_first_not_of("._"), name.size()), 200);
    if (name.empty() || !taken.insert(name).second) name += fmt::format("-{}", marked.index + 1);
    OutputFile(folder / (name + ".txt"), "--feedback")
        .commit(feedback_text(book, marked, show_hidden));
  }
}

ReportFiles<grade::Markbook> grade_files(const Arguments& arguments, std::size_t submissions) {
  if (arguments.has("gradescope") && submissions != 1) {
    throw UsageError(
        fmt::format("--gradescope takes one submission, and there are {}; `files` in the tests "
                    "says which files make one",
                    submissions));
  }
  return {arguments,
          {{"csv", grade::markbook_csv},
           {"json", grade::markbook_json},
           {"junit", grade::markbook_junit},
           {"gradescope", grade::gradescope_json}}};
}

bool write_grades(const Arguments& arguments, const ReportFiles<grade::Markbook>& files,
                  const grade::Markbook& book) {
  const bool show_hidden = arguments.has("show-hidden");
  bool written = files.write(book);
  if (const auto folder = arguments.value("feedback"))
    written = finishing([&] { write_feedback(book, *folder, show_hidden); }) && written;
  if (files.uses_stdout()) return written;
  write_stdout(book.total == 1 && book.submissions.size() == 1
                   ? feedback_text(book, book.submissions.front(), show_hidden)
                   : markbook_table(book, show_hidden));
  return written;
}

int merge_grades(const Arguments& arguments) {
  if (arguments.files.empty()) throw UsageError("no file was named");
  if (arguments.has("shard")) throw UsageError("--merge runs nothing, so --shard has no meaning");
  std::vector<std::string> gaps;
  const grade::Markbook book = grade::merge_markbooks(arguments.files, gaps);
  catch_interrupts();
  const bool written =
      write_grades(arguments, grade_files(arguments, book.submissions.size()), book);
  for (const std::string& gap : gaps) say(gap);
  return written && gaps.empty() ? 0 : exit_file_error;
}

int grade_submissions(const Arguments& arguments) {
  if (arguments.has("merge")) return merge_grades(arguments);
  if (arguments.files.size() < 2)
    throw UsageError("grade takes a file of tests, and then submissions");
  const Shard shard = parse_shard(arguments.value("shard").value_or("1/1"));
  const auto workers = arguments.number("jobs", 1, max_workers).value_or(available_cores());
  const grade::TestFile tests = grade::read_test_file(arguments.files.front());
  const auto submissions =
      grade::find_submissions(std::span(arguments.files).subspan(1), tests.files);
  // Only the workers read these.
  for (const grade::Submission& submission : submissions)
    std::ranges::for_each(submission.files, note_input);
  for (const grade::GradedTest& test : tests.tests) std::ranges::for_each(test.load, note_input);
  catch_interrupts();
  const auto files = grade_files(arguments, shard.share(submissions.size()));
  const grade::Markbook book = grade_class(tests, submissions, shard, workers, interrupted);
  const bool nothing_done = interrupted() && book.submissions.empty();
  if (!nothing_done && !write_grades(arguments, files, book)) return exit_file_error;
  if (!interrupted()) return 0;
  say(fmt::format("interrupted with {} of {} done", book.submissions.size(),
                  counted(shard.share(book.total), "submission")));
  return exit_code(Stop::interrupted);
}

}  // namespace

Command grade_command() {
  return {"grade",
          "TESTS.toml SUBMISSION...",
          "mark students' files or folders against a file of tests",
          {{"jobs,j", "N", "submissions at a time (default: one for each core)"},
           {"shard", "I/N", "mark only part I of N, counted from 1"},
           {"merge", "", "the files are the --json of shards: join them"},
           {"feedback", "DIR", "write each student's feedback there", "Reports"},
           {"show-hidden", "", "give the feedback of hidden tests too", "Reports"},
           {"csv", "FILE", "write the marks as CSV", "Reports"},
           {"json", "FILE", "write the marks and feedback as JSON", "Reports"},
           {"junit", "FILE", "write them as JUnit XML", "Reports"},
           {"gradescope", "FILE", "write one submission's results.json", "Reports"}},
          "  lc3 grade tests.toml max.asm\n"
          "  lc3 grade tests.toml submissions/ --csv marks.csv --feedback feedback\n",
          grade_submissions};
}

}  // namespace lc3
