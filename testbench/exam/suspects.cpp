#include "testbench/exam/suspects.hpp"
#include <cstdlib>
#include <fstream>
#include "model/support/text.hpp"
#include "testbench/workers/pool.hpp"
namespace lc3 {
void name_suspects(CoreDescription core, const ExamOptions& options,
                   const std::vector<Witness>& witnesses, ExamResults& results) {
  if (!results.failed() || !std::getenv("DUMP")) return;
  const CoreSimulator simulator(core, SimulatorKind::counting);
  const Runner runner(core, simulator, options.workers, options.stop);
  std::map<std::string, std::vector<const Witness*>> by;
  for (auto& w : witnesses) by[w.owner].push_back(&w);
  std::ofstream out(std::getenv("DUMP"));
  bool first = true;
  for (auto& [owner, all] : by) {
    const std::size_t most = std::min<std::size_t>(owner.empty() ? 200 : 30, all.size());
    std::vector<const Witness*> some;
    for (std::size_t n = 0; n < most; ++n) some.push_back(all[n * all.size() / most]);
    for (auto& r : results.rows)
      if (r.name == owner)
        for (auto& f : r.failures)
          for (auto* w : all)
            if (w->program == f.program) some.push_back(w);
    for (std::size_t n = 0; n < some.size(); ++n) {
      const auto trial = assemble_trial(core, some[n]->program, core.forms);
      if (!trial) continue;
      const auto counts = runner.run(*trial).counts;
      if (counts.empty()) continue;
      if (std::exchange(first, false)) out << counts;
      out << "T\t" << owner << "\t" << (n >= most) << "\t";
      for (auto line : split_lines(counts))
        if (line.starts_with("C ")) out << line.substr(line.rfind(' '));
      out << "\n";
    }
  }
}
}  // namespace lc3
