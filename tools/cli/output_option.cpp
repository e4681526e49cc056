#include "tools/cli/output_option.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/support/errors.hpp"
#include "model/support/text.hpp"

namespace lc3 {

std::shared_ptr<OutputFile> open_output(const Arguments& arguments, const std::string& name) {
  namespace fs = std::filesystem;
  const auto path = arguments.value(name);
  if (!path) return nullptr;
  std::vector<std::string> inputs = arguments.files;
  for (const char* option : {"input", "os", "config"}) {
    if (const auto file = arguments.value(option)) inputs.push_back(*file);
  }
  std::error_code missing;
  const bool is_input = std::ranges::any_of(
      inputs, [&](const std::string& input) { return fs::equivalent(input, *path, missing); });
  const std::string extension = to_upper(fs::path(*path).extension().string());
  if (fs::is_regular_file(*path, missing) &&
      (is_input || extension == ".ASM" || extension == ".OBJ" || extension == ".HEX" ||
       extension == ".BIN")) {
    throw UsageError(fmt::format("--{} would overwrite {}; name another file for it", name, *path));
  }
  return std::make_shared<OutputFile>(*path);
}

}  // namespace lc3
