#include "testbench/exam/reduce.hpp"

#include <map>

#include "model/support/files.hpp"
#include "model/support/output_file.hpp"
#include "testbench/shrinker/shrinker.hpp"

namespace lc3 {

Reduced reduce(const Runner& runner, const TestCase& test, const Finding& finding, unsigned spacing,
               const Forms& allowed) {
  std::map<std::string, std::optional<Finding>> tried;
  const auto failing = [&](const std::string& source, unsigned nops) {
    const auto [entry, fresh] = tried.try_emplace(render(source, nops));
    if (!fresh) return entry->second;
    // A shorter program that only the watched signals fail might show a fault in those.
    const auto outcome = runner.run(source, nops, allowed);
    // One that stores an undefined value is harder to read than one that sets it.
    if (outcome &&
        std::ranges::all_of(outcome->judgement.expected.steps, &ExpectedStep::stores_known)) {
      entry->second = finding.watched ? outcome->judgement.finding() : outcome->judgement.by_stores;
    }
    return entry->second;
  };
  const std::string source = shrink(test.source, [&](const std::string& shorter) {
    return failing(shorter, spacing).has_value();
  });
  // The NOPs go last: while they are there, no hazard can take the place of the first fault.
  const unsigned nops = failing(source, 0) ? 0 : spacing;
  return {source,
          {test.variant, failing(source, nops).value_or(finding), render(source, nops),
           instructions_of(source).size()}};
}

void save(const Runner& runner, const Forms& allowed, std::filesystem::path stem,
          Failure& failure) {
  while (is_input(stem.string() + ".asm")) stem += "-again";
  std::error_code reported_by_the_write;
  std::filesystem::create_directories(stem.parent_path(), reported_by_the_write);
  write_file(stem.string() + ".asm", failure.program);
  failure.file = stem.string() + ".asm";
  if (const auto trial = assemble_trial(*runner.core, failure.program, allowed)) {
    write_file(stem.string() + ".vcd", runner.run(*trial, {.waveform = true}).waveform);
    failure.waveform = stem.string() + ".vcd";
  }
}

}  // namespace lc3
