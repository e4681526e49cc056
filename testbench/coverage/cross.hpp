// Coverage bins. A cross has a bin for each choice of one name from each of its axes, and the bins
// of a list of crosses are numbered in one sequence.
#pragma once

#include <cstddef>
#include <functional>
#include <initializer_list>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace lc3 {

using BinNames = std::vector<std::string_view>;

struct Cross {
  std::string_view title;
  std::vector<BinNames> axes;                    ///< Up to three.
  bool (*reachable)(const BinNames&) = nullptr;  ///< With none, all are.
  std::string_view pattern = "{} / {} / {}";     ///< Makes a bin's name of those on its axes.
};

struct CoverageGroup {
  std::string_view name;
  std::size_t bins = 0;
  std::vector<std::string> missed;
};

struct Crosses {
  std::vector<Cross> all;

  /// A record of hits, which has '0' or '1' for each bin.
  std::string no_hits() const;
  /// Empty if an axis of cross `index` lacks its name.
  std::optional<std::size_t> find(std::size_t index,
                                  std::initializer_list<std::string_view> names) const;
  /// For each cross, the reachable bins that have no name which is `absent`.
  std::vector<CoverageGroup> groups(std::string_view hits,
                                    const std::function<bool(std::string_view)>& absent = {}) const;
};

}  // namespace lc3
