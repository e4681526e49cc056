#include "testbench/exam/tally.hpp"

#include <fmt/format.h>

#include "model/isa/describe.hpp"
#include "model/isa/register_use.hpp"

namespace lc3 {
namespace {

constexpr std::size_t max_distance = 3;

std::string result_bin(std::string_view form, Word nzp) {
  return fmt::format("{} gives {}", form, nzp_name(nzp));
}
std::string branch_bin(Word mask, Word nzp) {
  return fmt::format("BR on {} under {}", nzp_name(mask), nzp_name(nzp));
}
std::string dependence_bin(std::string_view producer, std::string_view consumer,
                           std::size_t distance) {
  return fmt::format("{} feeds {} at distance {}", producer, consumer, distance);
}

}  // namespace

void CoverageTally::add(const Expectation& passed) {
  std::array<std::optional<std::size_t>, 8> writer;
  for (std::size_t n = 0; n < passed.steps.size(); ++n) {
    const Effect& effect = passed.steps[n].effect;
    const std::string_view form = form_of(effect.word);
    if (effect.word == 0) continue;
    if (form == "BR") hit_.insert(branch_bin(Instruction{effect.word}.nzp(), effect.psr));
    const RegisterUse use = register_use_of({effect.word}, Edition::third);
    for (const unsigned source : {use.a, use.b}) {
      const auto from = source < writer.size() ? writer.at(source) : std::nullopt;
      if (!from || n - *from > max_distance) continue;
      hit_.insert(dependence_bin(form_of(passed.steps[*from].effect.word), form, n - *from));
    }
    for (const RegisterWrite& write : effect.writes) {
      writer.at(write.index) = n;
      hit_.insert(result_bin(form, nzp_of(write.value)));
    }
  }
}

std::vector<CoverageGroup> CoverageTally::groups(const Forms& forms) const {
  std::vector<CoverageGroup> groups{{"results"}, {"branches"}, {"dependences"}};
  const auto count = [this](CoverageGroup& group, const std::string& bin) {
    ++group.bins;
    if (!hit_.contains(bin)) group.missed.push_back(bin);
  };
  for (const Word nzp : {flag_n, flag_z, flag_p}) {
    for (const char* form : {"ADD", "AND", "NOT", "LD", "LDR", "LDI"}) {
      if (forms.has(form)) count(groups[0], result_bin(form, nzp));
    }
    for (Word mask = 1; mask < 8 && forms.has("BR"); ++mask)
      count(groups[1], branch_bin(mask, nzp));
  }
  for (const std::string_view from : {"ADD", "AND", "NOT", "LEA", "LD", "LDR", "LDI"}) {
    for (const std::string_view to :
         {"ADD", "AND", "NOT", "LDR", "ST", "STR", "STI", "JMP", "JSRR"}) {
      // No test makes an address with NOT.
      const bool takes_address = to == "LDR" || to.starts_with('J');
      if (!forms.has(from) || !forms.has(to) || (from == "NOT" && takes_address)) continue;
      for (std::size_t distance = 1; distance <= max_distance; ++distance) {
        count(groups[2], dependence_bin(from, to, distance));
      }
    }
  }
  return groups;
}

}  // namespace lc3
