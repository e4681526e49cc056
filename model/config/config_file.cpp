#include "model/config/config_file.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <filesystem>
#include <map>

#include "model/config/presets.hpp"
#include "model/config/setting.hpp"
#include "model/config/toml_file.hpp"
#include "model/support/errors.hpp"
#include "model/support/nearest.hpp"

namespace lc3 {
namespace {

constexpr std::string_view format_version = "1";

void require_known(const std::string& name) {
  std::vector<std::string> names{"version", "preset"};
  for (const Setting& setting : settings()) names.push_back(setting.name);
  if (std::ranges::find(names, name) != names.end()) return;
  throw UsageError(fmt::format("unknown key{} The keys are {}", did_you_mean(name, names, "."),
                               fmt::join(names, ", ")));
}

class Reader {
 public:
  explicit Reader(std::string path)
      : path_(std::move(path)), table_(read_toml(path_, "dcache = \"64:4:2\"")) {}

  void read(Config& config, bool takes_preset) {
    // The version comes first, since it explains why a newer file's keys are unknown.
    use("version", [](const std::string& text) {
      if (text == format_version) return;
      throw UsageError(fmt::format("this lc3 reads version {}, not {}", format_version, text));
    });
    check_keys();
    use("preset", [&](const std::string& text) {
      Config unused;
      apply_preset(text, takes_preset ? config : unused);
    });
    for (const Setting& setting : settings()) {
      use(setting.name, [&](const std::string& text) {
        setting.parse(config, setting.value_name == "FILE" ? beside_file(text) : text);
      });
    }
  }

 private:
  void at(const toml::key& key, const std::function<void()>& action) const {
    try {
      action();
    } catch (const UsageError& error) {
      throw UsageError(
          fmt::format("{}:{}: {}: {}", path_, key.source().begin.line, key.str(), error.what()));
    }
  }

  void use(std::string_view name, const std::function<void(const std::string&)>& action) const {
    for (const auto& entry : table_) {
      if (plain_key(entry.first) != name) continue;
      at(entry.first, [&] { action(flag_text(entry.second)); });
    }
  }

  void check_keys() const {
    std::map<std::string, std::size_t> lines;
    for (const auto& entry : table_) {
      at(entry.first, [&] {
        if (entry.second.is_table()) throw UsageError("there are no sections; write plain keys");
        const std::string name = plain_key(entry.first);
        require_known(name);
        const auto [other, fresh] = lines.emplace(name, entry.first.source().begin.line);
        if (!fresh) throw UsageError(fmt::format("also set on line {}", other->second));
      });
    }
  }

  std::string beside_file(const std::string& text) const {
    return text.empty() ? text : (std::filesystem::path(path_).parent_path() / text).string();
  }

  std::string path_;
  toml::table table_;
};

}  // namespace

void apply_config_file(const std::string& path, Config& config, bool takes_preset) {
  Reader(path).read(config, takes_preset);
}

}  // namespace lc3
