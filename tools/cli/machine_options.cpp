#include "tools/cli/machine_options.hpp"

#include "model/config/setting.hpp"
#include "model/support/errors.hpp"
#include "tools/cli/messages.hpp"

namespace lc3 {

std::vector<Option> machine_options() {
  std::vector<Option> options;
  for (const Setting& setting : settings()) {
    options.push_back({setting.name, setting.value_name, setting.help, setting.group,
                       setting.value_name.empty()});
  }
  return options;
}

Config read_config(const Arguments& arguments) {
  Config config;
  for (const Setting& setting : settings()) {
    if (const auto text = arguments.value(setting.name)) setting.set(config, *text);
  }
  return config;
}

Program load_files(std::span<const std::string> files) {
  if (files.empty()) throw UsageError("no program was named");
  return saying_warnings([&](auto& warnings) { return load_program(files, warnings); });
}

}  // namespace lc3
