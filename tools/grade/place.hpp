// Where a test puts a value, or looks for one: R1, COUNT, x4000, TABLE+2, *POINTER or *(*HEAD+1).
#pragma once

#include <functional>
#include <string>
#include <string_view>

#include "model/isa/word.hpp"

namespace lc3::grade {

struct Location {
  bool is_register = false;
  Word place = 0;  ///< The register's number, or the address.
};

struct Locator {
  std::function<Word(const std::string& label)> address_of;
  std::function<Word(Location)> read;

  /// Throws UsageError for wrong syntax.
  Location locate(std::string_view text) const;
};

}  // namespace lc3::grade
