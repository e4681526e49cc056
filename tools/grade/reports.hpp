// Marks as text, CSV and JUnit XML.
#pragma once

#include <string>

#include "tools/grade/marks.hpp"

namespace lc3::grade {

/// Why points were lost, and how to see it again; empty if none were.
std::string mark_text(const Mark& mark);
/// For the student. A hidden test has only its score, unless `show_hidden`.
std::string feedback_text(const Markbook& book, const Marked& marked, bool show_hidden);

std::string markbook_table(const Markbook& book, bool show_hidden);
std::string markbook_csv(const Markbook& book);
std::string markbook_junit(const Markbook& book);

}  // namespace lc3::grade
