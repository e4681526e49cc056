#include "model/config/presets.hpp"

#include <array>

#include "model/config/setting.hpp"

namespace lc3 {
namespace {

struct Preset {
  std::string_view name;
  Forwarding forwarding;
  Stage resolve;
  BranchPolicy branch;
};

constexpr std::array presets{
    Preset{"patterson-hennessy", Forwarding::ex, Stage::ex, BranchPolicy::not_taken},
    Preset{"ee460n", Forwarding::none, Stage::mem, BranchPolicy::stall},
    Preset{"cis571", Forwarding::mem, Stage::ex, BranchPolicy::not_taken},
};

}  // namespace

std::vector<std::string> preset_names() {
  std::vector<std::string> names;
  names.reserve(presets.size());
  for (const Preset& preset : presets) names.emplace_back(preset.name);
  return names;
}

void apply_preset(std::string_view name, Config& config) {
  const Preset& preset = presets[parse_choice(name, preset_names())];
  config.timing.forwarding = preset.forwarding;
  config.timing.resolve = preset.resolve;
  config.timing.branch = preset.branch;
}

}  // namespace lc3
