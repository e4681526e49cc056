// The table of settings, in the order of --help.
#include "model/config/setting_kinds.hpp"

namespace lc3 {
namespace {

std::vector<Setting> machine_settings() {
  return {
      choice("engine", "what runs the program (default pipeline)", LC3_FIELD(engine),
             {{"pipeline", EngineKind::pipeline}, {"functional", EngineKind::functional}}),
  };
}

std::vector<Setting> limit_settings() {
  return {
      count("max-cycles", "stop after N cycles", LC3_FIELD(limits.cycles), 0, Limits::none),
      count("max-instructions", "stop after N instructions", LC3_FIELD(limits.instructions), 0,
            Limits::none),
  };
}

}  // namespace

std::span<const Setting> settings() {
  static const std::vector<Setting> table = [] {
    std::vector<Setting> all;
    const auto add = [&all](const char* group, std::vector<Setting> members) {
      for (Setting& setting : members) all.emplace_back(std::move(setting)).group = group;
    };
    add("Machine", machine_settings());
    add("Limits", limit_settings());
    return all;
  }();
  return table;
}

}  // namespace lc3
