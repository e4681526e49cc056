#include "tools/grade/reports.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/support/text.hpp"
#include "tools/escape/escape.hpp"
#include "tools/escape/junit.hpp"
#include "tools/escape/tables.hpp"

namespace lc3::grade {
namespace {

std::string score_text(double score) { return fmt::format("{:.9g}", score); }

std::string first_loss(const Markbook& book, const Marked& marked, bool show_hidden) {
  std::string loss;
  for (std::size_t n = 0; n < book.tests.size(); ++n) {
    const std::vector<std::string>& feedback = marked.marks[n].feedback;
    if (feedback.empty()) continue;
    if (show_hidden || !book.tests[n].hidden)
      return fmt::format("{}: {:.200}", book.tests[n].name, feedback[0]);
    loss = "a hidden test";
  }
  return loss;
}

}  // namespace

std::string mark_text(const Mark& mark) {
  std::string text;
  for (std::string line : mark.feedback) {
    std::ranges::replace(line, '\t', ' ');
    text += printable(line) + '\n';
  }
  return mark.replay.empty() ? text : fmt::format("{}replay: {}\n", text, printable(mark.replay));
}

std::string feedback_text(const Markbook& book, const Marked& marked, bool show_hidden) {
  std::string text = fmt::format("{}: {} of {}\n", printable(marked.file),
                                 score_text(marked.score()), score_text(book.points()));
  std::string last;
  for (std::size_t n = 0; n < book.tests.size(); ++n) {
    const auto& [name, points, hidden] = book.tests[n];
    const bool shown = show_hidden || !hidden;
    text += fmt::format("  {}: {} of {}\n", shown ? printable(name) : "a hidden test",
                        score_text(marked.marks[n].score), score_text(points));
    const std::string why = shown ? mark_text(marked.marks[n]) : "";
    if (why.empty()) continue;
    const std::string told = std::exchange(last, why) == why ? "as above" : why;
    for (const std::string_view line : split_lines(told)) text += fmt::format("    {}\n", line);
  }
  return text;
}

std::string markbook_table(const Markbook& book, bool show_hidden) {
  std::vector<Cells> rows{{"submission", "of " + score_text(book.points()), "tests", "first loss"}};
  for (const Marked& marked : book.submissions) {
    std::string tests;
    for (const Mark& mark : marked.marks)
      tests += mark.feedback.empty() ? '.' : mark.score > 0 ? '~' : 'x';
    rows.push_back(
        {marked.file, score_text(marked.score()), tests, first_loss(book, marked, show_hidden)});
  }
  return aligned_text(rows, rows.front().size());
}

std::string markbook_csv(const Markbook& book) {
  std::vector<Cells> rows{{"file", "score", "points"}};
  for (const Heading& test : book.tests) rows.front().push_back(test.name);
  rows.front().emplace_back("first loss");
  for (const Marked& marked : book.submissions) {
    Cells& cells = rows.emplace_back(
        Cells{marked.file, score_text(marked.score()), score_text(book.points())});
    for (const Mark& mark : marked.marks) cells.push_back(score_text(mark.score));
    cells.push_back(printable(first_loss(book, marked, true)));
  }
  return csv_text(rows);
}

std::string markbook_junit(const Markbook& book) {
  JUnitSuite suite;
  for (const Marked& marked : book.submissions) {
    for (std::size_t n = 0; n < book.tests.size(); ++n) {
      const Mark& mark = marked.marks[n];
      suite.add(
          marked.file, book.tests[n].name, mark.feedback.empty() ? "" : "failure",
          fmt::format("{} of {} points", score_text(mark.score), score_text(book.tests[n].points)),
          mark_text(mark));
    }
  }
  return suite.text("lc3 grade");
}

}  // namespace lc3::grade
