#include "tools/sweep/results.hpp"

#include <algorithm>

#include "tools/profile/statistics.hpp"

namespace lc3 {

std::uint64_t Measurement::lost_to(const std::string& cause) const {
  const auto found = lost.find(cause);
  return found == lost.end() ? 0 : found->second;
}

double Measurement::share(std::uint64_t count) const {
  return cycles_per_instruction(count, instructions);
}

Measurement Row::ending() const {
  if (!run.ran() || !baseline || baseline->ran()) return run;
  return {.message = "the baseline: " + baseline->message};
}

std::optional<double> Row::speed_up() const {
  if (!baseline || run.cycles == 0 || run.stop != baseline->stop) return std::nullopt;
  if (!run.halted() && run.instructions != baseline->instructions) return std::nullopt;
  if (run.nanoseconds && baseline->nanoseconds) return *baseline->nanoseconds / *run.nanoseconds;
  return static_cast<double>(baseline->cycles) / static_cast<double>(run.cycles);
}

std::vector<std::string> Results::causes() const {
  std::vector<std::string> names;
  for (const auto& [name, cycles] : by_cause({})) names.emplace_back(name);
  for (const Row& row : rows) {
    for (const auto& [name, cycles] : row.run.lost) {
      if (std::ranges::find(names, name) == names.end()) names.push_back(name);
    }
  }
  return names;
}

bool Results::has_times() const {
  return std::ranges::any_of(rows, [](const Row& row) { return row.run.nanoseconds.has_value(); });
}

}  // namespace lc3
