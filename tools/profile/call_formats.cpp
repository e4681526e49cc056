// Callgrind's format, and the folded stacks of flame graphs.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "tools/profile/profile_formats.hpp"

namespace lc3 {
namespace {

/// Only a source file has lines that a viewer can show.
std::string file_of(Word address, const SourceMap& names) {
  const Image* image = names.image(address);
  return image == nullptr || names.line(address) == 0 ? "???" : one_line(image->path);
}

std::string position(Word address, const SourceMap& names) {
  return fmt::format("0x{:04x} {}", address, names.line(address));
}

std::string cost_row(const Costs& costs) {
  const Lost& lost = costs.lost;
  return fmt::format("{} {} {} {} {} {} {} {} {} {}", costs.cycles, costs.executions, lost.data,
                     lost.control, lost.memory, lost.trap, costs.polling, costs.mispredictions,
                     costs.icache_misses, costs.dcache_misses);
}

std::string cost_row(const Profile::Call& call) {
  const auto& counts = call.events.counts;
  return cost_row(Costs{.executions = counts[Events::instructions],
                        .cycles = call.inclusive,
                        .lost = {.data = counts[Events::data],
                                 .control = counts[Events::control],
                                 .memory = counts[Events::memory],
                                 .trap = counts[Events::trap]},
                        .polling = counts[Events::polling],
                        .mispredictions = counts[Events::mispredictions],
                        .icache_misses = counts[Events::icache_misses],
                        .dcache_misses = counts[Events::dcache_misses]});
}

}  // namespace

std::map<Word, std::string> routine_names(const Profile& profile, const SourceMap& names) {
  std::map<Word, std::string> result;
  std::set<std::string> taken;
  for (const auto& [entry, routine] : profile.routines) {
    std::string name = names.name(entry);
    std::ranges::replace_if(name, [](char c) { return c == ';' || c == ' ' || c == '('; }, '_');
    if (!taken.insert(name).second) name += fmt::format("@x{:04X}", entry);
    result[entry] = name;
  }
  return result;
}

std::string callgrind_text(const Profile& profile, const SourceMap& names) {
  const auto functions = routine_names(profile, names);
  std::string text = fmt::format(
      "# callgrind format\nversion: 1\ncreator: lc3pipe\npositions: instr line\n"
      "events: Cycles Instructions Data Control Memory Trap Polling Mispredictions IMisses "
      "DMisses\n"
      "summary: {}\n",
      cost_row(profile.total));
  auto call = profile.calls.begin();
  std::optional<Word> routine;
  std::string file;
  for (const Profile::Site& site : profile.sites) {
    if (routine != site.routine) {
      routine = site.routine;
      file = file_of(site.routine, names);
      text += fmt::format("\nfl={}\nfn={}\n", file, functions.at(site.routine));
    }
    // A routine is known by its file and name together, so a line from another file gets no number.
    const std::string here = file_of(site.pc, names) == file ? position(site.pc, names)
                                                             : fmt::format("0x{:04x} 0", site.pc);
    text += fmt::format("{} {}\n", here, cost_row(site.costs));
    for (; call != profile.calls.end() && std::get<0>(call->first) == site.routine &&
           std::get<1>(call->first) == site.pc;
         ++call) {
      const Word callee = std::get<2>(call->first);
      text += fmt::format("cfi={}\ncfn={}\ncalls={} {}\n{} {}\n", file_of(callee, names),
                          functions.at(callee), call->second.count, position(callee, names), here,
                          cost_row(call->second));
    }
  }
  return text;
}

void write_folded(std::ostream& out, const Profile& profile, const SourceMap& names) {
  const auto functions = routine_names(profile, names);
  for (const Profile::Context& context : profile.contexts) {
    if (context.cycles == 0) continue;
    std::vector<std::string_view> stack{functions.at(context.routine)};
    for (std::uint32_t up = context.parent; up != 0; up = profile.contexts[up].parent) {
      stack.emplace_back(functions.at(profile.contexts[up].routine));
    }
    out << fmt::format("{} {}\n", fmt::join(stack.rbegin(), stack.rend(), ";"), context.cycles);
  }
}

}  // namespace lc3
