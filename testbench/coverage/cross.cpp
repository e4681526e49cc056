#include "testbench/coverage/cross.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <span>

namespace lc3 {
namespace {

std::size_t count_bins(std::span<const Cross> crosses) {
  std::size_t total = 0;
  for (const Cross& cross : crosses) {
    std::size_t size = 1;
    for (const BinNames& axis : cross.axes) size *= axis.size();
    total += size;
  }
  return total;
}

}  // namespace

std::string Crosses::no_hits() const {
  std::string hits(count_bins(all), '0');
  return hits;
}

std::optional<std::size_t> Crosses::find(std::size_t index,
                                         std::initializer_list<std::string_view> names) const {
  std::size_t number = 0;
  const auto* name = names.begin();
  for (const BinNames& axis : all[index].axes) {
    const auto found = std::ranges::find(axis, *name++);
    if (found == axis.end()) return std::nullopt;
    number = (number * axis.size()) + (found - axis.begin());
  }
  return count_bins({all.data(), index}) + number;
}

std::vector<CoverageGroup> Crosses::groups(
    std::string_view hits, const std::function<bool(std::string_view)>& absent) const {
  std::vector<CoverageGroup> groups;
  for (const Cross& cross : all) {
    CoverageGroup& group = groups.emplace_back(CoverageGroup{cross.title});
    const std::size_t size = count_bins({&cross, 1});
    for (std::size_t n = 0; n < size; ++n) {
      BinNames names(3);
      for (std::size_t axis = cross.axes.size(), rest = n; axis-- > 0;) {
        names[axis] = cross.axes[axis][rest % cross.axes[axis].size()];
        rest /= cross.axes[axis].size();
      }
      if (cross.reachable != nullptr && !cross.reachable(names)) continue;
      if (absent && std::ranges::any_of(names, absent)) continue;
      ++group.bins;
      if (hits[n] == '1') continue;
      group.missed.push_back(
          fmt::format(fmt::runtime(cross.pattern), names[0], names[1], names[2]));
    }
    hits.remove_prefix(size);
  }
  return groups;
}

}  // namespace lc3
