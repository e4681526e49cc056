#include "tools/sweep/merge.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "model/support/errors.hpp"
#include "tools/sweep/json.hpp"

namespace lc3 {
namespace {

/// Such as "2, 5-9".
std::string missing_numbers(const std::map<std::size_t, std::string>& present, std::size_t count) {
  std::vector<std::string> ranges;
  for (std::size_t first = 1; first <= count; ++first) {
    if (present.contains(first)) continue;
    const auto next = present.upper_bound(first);
    const std::size_t last = next == present.end() ? count : next->first - 1;
    ranges.push_back(first == last ? fmt::to_string(first) : fmt::format("{}-{}", first, last));
    first = last;
  }
  return fmt::to_string(fmt::join(ranges, ", "));
}

}  // namespace

Results merge_parts(std::span<const std::string> paths, std::vector<std::string>& gaps) {
  Results whole;
  std::map<std::size_t, std::string> present;
  std::vector<std::string> errors;
  for (const std::string& path : paths) {
    Results part = read_results(path);
    std::vector<Row> rows = std::exchange(part.rows, {});
    if (present.empty()) whole = part;
    const auto [number, count] = part.shard;
    if (part.fingerprint != whole.fingerprint || part.varied != whole.varied) {
      errors.push_back(fmt::format(
          "{}: error: from another sweep than {}: the programs, keys or settings differ", path,
          paths.front()));
    } else if (count != whole.shard.count) {
      errors.push_back(fmt::format("{}: error: one of {} parts, but {} is one of {}", path, count,
                                   paths.front(), whole.shard.count));
    } else if (!present.emplace(number, path).second) {
      errors.push_back(
          fmt::format("{}: error: part {}/{} is also in {}", path, number, count, present[number]));
    } else {
      if (const std::size_t share = part.shard.share(part.total_rows); rows.size() < share) {
        gaps.push_back(fmt::format("part {}/{} is unfinished: {} has {} of its {} rows", number,
                                   count, path, rows.size(), share));
      }
      std::ranges::move(rows, std::back_inserter(whole.rows));
    }
  }
  if (!errors.empty()) throw FileError(fmt::to_string(fmt::join(errors, "\n")));
  if (present.size() < whole.shard.count) {
    gaps.push_back(fmt::format("of {} parts, these are missing: {}", whole.shard.count,
                               missing_numbers(present, whole.shard.count)));
  }
  std::ranges::sort(whole.rows, {}, &Row::index);
  whole.shard = {};
  return whole;
}

}  // namespace lc3
