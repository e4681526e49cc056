// A core of tests/foreign/cores with its sources edited, and one small program for it.
#pragma once

#include <string>
#include <vector>

#include "tests/foreign/examined.hpp"

namespace lc3 {

class EditedCore : public CoreFolder {
 public:
  using CoreFolder::CoreFolder;

  void edit(const std::string& file, const Edits& edits) const;
  /// A program at `origin` that adds two registers and stores the sum.
  CommandResult add_and_store(const std::string& origin,
                              const std::vector<std::string>& options = {}) const;
  /// `lc3 verify` in the core's folder. If `programs` names any, no others are installed.
  CommandResult run(const std::vector<std::string>& arguments,
                    const std::vector<std::string>& programs = {}) const;
};

}  // namespace lc3
