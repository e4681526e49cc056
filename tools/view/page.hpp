// The interactive page: its template, filled with the data that page/run.js reads.
#pragma once

#include <span>
#include <string>

#include "tools/flow/source_map.hpp"
#include "tools/profile/profile.hpp"
#include "tools/view/recorder.hpp"

namespace lc3 {

struct PageRun {
  const Session& session;
  const Outcome& outcome;
  const Recording& recording;  ///< It has steps.
  const Profile& profile;
};

/// One run, or two side by side.
std::string page_html(std::span<const PageRun> runs);

/// Made by page.cmake.
const char* page_template();

}  // namespace lc3
