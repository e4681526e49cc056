// What the workbench's page asks of the C++: one JSON request, and one JSON answer. The page has
// written its files into the current folder.
#pragma once

#include <array>
#include <memory>
#include <string>
#include <string_view>

#include "tools/workbench/shown_run.hpp"

namespace lc3 {

class WorkbenchService {
 public:
  /// What goes wrong is the answer's `error`.
  std::string answer(std::string_view request);

 private:
  nlohmann::json serve(const nlohmann::json& request);

  std::array<std::unique_ptr<ShownRun>, 2> runs_;  ///< The machine, and the pinned one.
};

}  // namespace lc3
