// Shows that the random campaign can fail: runs it on each mutant of the core, and lists those
// that it does not catch. Usage: lc3-mutants LIST, where LIST is build.sh's mutants.ys.
#include <Vlc3_mutants.h>
#include <fmt/format.h>

#include <map>

#include "model/support/files.hpp"
#include "model/support/text.hpp"
#include "model/verilated/simulation.hpp"
#include "model/verilated/testbench.hpp"
#include "testbench/campaign/cases.hpp"
#include "testbench/workers/pool.hpp"

namespace lc3 {
namespace {

constexpr unsigned cases_per_mutant = 600;

struct MutantSimulation : Simulation<Vlc3_mutants> {
  explicit MutantSimulation(std::size_t mutant) { core().mutant = mutant; }
};

Campaign campaign_for(std::size_t mutant) {
  return {
      .factory = [mutant](const Config& config, Rules rules, const CpuState& start, Board& board) {
        return std::make_unique<Testbench<MutantSimulation>>(config, rules, start, board, mutant);
      }};
}

bool survives(std::size_t mutant) { return !campaign_for(mutant).first_failure(cases_per_mutant); }

int run_mutants(const std::string& list) {
  const std::vector<std::string_view> mutants = split_lines(list);
  const Campaign unmutated = campaign_for(0);
  if (const auto number = unmutated.first_failure(cases_per_mutant)) {
    fmt::print("the netlist fails without any mutation: {}\n",
               unmutated.run(unmutated.make_case(*number)).message);
    return 1;
  }
  std::map<std::size_t, JobResult> results;
  run_jobs({.count = mutants.size(),
            .run = [](std::size_t n) { return survives(n + 1) ? "survived" : "killed"; },
            .deliver = [&](std::size_t n, const JobResult& result) { results[n] = result; }},
           available_cores());
  std::size_t killed = 0;
  for (const auto& [n, result] : results) {
    if (result.text == "killed") {
      ++killed;
    } else {
      fmt::print("{}: {}\n", result.text, mutants[n]);
    }
  }
  fmt::print("{} of {} mutants killed\n", killed, mutants.size());
  return killed * 10 >= mutants.size() * 9 ? 0 : 1;
}

}  // namespace
}  // namespace lc3

int main(int argc, char** argv) {
  if (argc == 2) return lc3::run_mutants(lc3::read_file(argv[1], lc3::max_file_bytes));
  fmt::print(stderr, "usage: lc3-mutants LIST\n");
  return 2;
}
