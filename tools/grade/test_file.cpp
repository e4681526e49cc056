#include "tools/grade/test_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <filesystem>
#include <functional>
#include <set>

#include "model/config/config_file.hpp"
#include "model/config/presets.hpp"
#include "model/config/setting.hpp"
#include "model/config/toml_file.hpp"
#include "model/support/errors.hpp"
#include "model/support/nearest.hpp"
#include "tools/grade/place.hpp"
#include "tools/grade/toml_values.hpp"

namespace lc3::grade {
namespace {

constexpr std::size_t max_test_file_bytes = 1 << 20;
constexpr std::size_t max_tests = 1000;
constexpr std::uint64_t max_fills = 100;
constexpr std::uint64_t max_test_cycles = 1'000'000'000;
constexpr double max_points = 1e6;

using Node = const toml::node&;

class TestFileReader {
 public:
  explicit TestFileReader(const std::string& path) : file_{path} { add_keys(); }

  TestFile read_all() && {
    toml::table top = read_toml(file_.path, R"(name = "three words")", max_test_file_bytes);
    // The version comes first, since it explains why a newer file's keys are unknown.
    with(top, "version", [](Node node) {
      if (flag_text(node) != "1")
        throw UsageError("this lc3 reads version 1, not " + flag_text(node));
    });
    with(top, "files", [this](Node node) { file_.files = read_texts(node); });
    GradedTest defaults;
    apply(top, defaults, {"version", "files", "test"});
    const toml::array* tests = nullptr;
    with(top, "test", [&](Node node) {
      tests = node.as_array();
      if (!node.is_array_of_tables() || tests->size() > max_tests)
        throw UsageError(fmt::format("start each of at most {} tests with [[test]]", max_tests));
    });
    if (tests == nullptr) throw UsageError(file_.path + ": there is no [[test]]");
    for (Node node : *tests) {
      GradedTest& test = file_.tests.emplace_back(defaults);
      test.name = fmt::format("test {}", file_.tests.size());
      apply(*node.as_table(), test, {});
      at(node.source(), test.name, [&] { check(test); });
    }
    return std::move(file_);
  }

 private:
  using Action = std::function<void(GradedTest&, Node)>;

  void at(const toml::source_region& place, std::string_view key,
          const std::function<void()>& action) const {
    try {
      action();
    } catch (const UsageError& error) {
      throw UsageError(
          fmt::format("{}:{}: {}: {}", file_.path, place.begin.line, key, error.what()));
    }
  }

  void with(const toml::table& table, std::string_view name,
            const std::function<void(Node)>& action) const {
    for (const auto& entry : table) {
      if (plain_key(entry.first) == name)
        at(entry.first.source(), entry.first.str(), [&] { action(entry.second); });
    }
  }

  void apply(const toml::table& table, GradedTest& test, std::vector<std::string> known) const {
    for (const auto& key : keys_) known.push_back(key.first);
    std::set<std::string> seen;
    for (const auto& entry : table) {
      at(entry.first.source(), entry.first.str(), [&] {
        const std::string name = plain_key(entry.first);
        if (std::ranges::count(known, name) == 0)
          throw UsageError("unknown key" + did_you_mean(name, known));
        if (!seen.insert(name).second) throw UsageError("it is given twice");
      });
    }
    if (seen.contains("keys") && seen.contains("dialogue"))
      with(table, "keys", [](Node) { throw UsageError("give either keys or a dialogue"); });
    for (const auto& key : keys_)
      with(table, key.first, [&](Node node) { key.second(test, node); });
  }

  void check(const GradedTest& test) const {
    validate(test.config);
    if (test.config.limits.cycles > max_test_cycles)
      throw UsageError(fmt::format("max-cycles is at most {}", max_test_cycles));
    if (test.call.empty() && (!test.arguments.empty() || test.result))
      throw UsageError("arguments and result need a call");
    if (std::ranges::count(file_.tests, test.name, &GradedTest::name) > 1)
      throw UsageError("an earlier test has this name");
  }

  std::string beside(const std::string& name) const {
    const std::filesystem::path path = std::filesystem::path(file_.path).parent_path() / name;
    std::error_code ignored;
    if (!std::filesystem::is_regular_file(path, ignored))
      throw UsageError(fmt::format("there is no file {}", path.string()));
    return path.string();
  }

  template <class Field, class Read>
  void key(const char* name, Field GradedTest::* field, Read read) {
    keys_.emplace_back(name, [=](GradedTest& test, Node node) { test.*field = read(node); });
  }

  /// A test's own come after those that all tests share.
  template <class Item, class Read>
  void list_key(const char* name, std::vector<Item> GradedTest::* field, Read read) {
    keys_.emplace_back(name, [=](GradedTest& test, Node node) {
      for (Item& item : read(node)) (test.*field).push_back(std::move(item));
    });
  }

  void add_keys() {
    key("name", &GradedTest::name, read_text);
    key("points", &GradedTest::points, [](Node node) {
      const double points = node.value_or(-1.0);
      if (!node.is_number() || !(points >= 0 && points <= max_points))
        throw UsageError("expected a number from 0 to 1000000");
      return points;
    });
    key("hidden", &GradedTest::hidden, read_flag);
    key("fills", &GradedTest::fills, [](Node node) { return read_count(node, max_fills); });
    list_key("load", &GradedTest::load, [this](Node node) {
      std::vector<std::string> paths = read_texts(node);
      for (std::string& path : paths) path = beside(path);
      return paths;
    });
    list_key("set", &GradedTest::set, read_bindings);
    key("keys", &GradedTest::dialogue,
        [](Node node) { return std::vector<Exchange>{{"", read_text(node)}}; });
    key("dialogue", &GradedTest::dialogue, read_dialogue);
    key("call", &GradedTest::call, read_text);
    key("arguments", &GradedTest::arguments, read_values);
    list_key("expect", &GradedTest::expect, read_bindings);
    key("result", &GradedTest::result, read_value);
    key("unchanged", &GradedTest::unchanged, [](Node node) {
      const Locator syntax{[](auto&) { return 0; }, [](auto) { return 0; }};
      const std::vector<std::string> places = read_texts(node);
      for (const std::string& place : places) syntax.locate(place);
      return places;
    });
    key("output", &GradedTest::output, read_text);
    list_key("output-contains", &GradedTest::output_contains, read_texts);
    key("ignore-spacing", &GradedTest::ignore_spacing, read_flag);
    list_key("calls", &GradedTest::calls, read_calls);
    key("depth", &GradedTest::depth, [](Node node) { return read_count(node, 1000); });
    key("allow-warnings", &GradedTest::allow_warnings, read_flag);
    key("strict", &GradedTest::strict, read_flag);
    key("scale", &GradedTest::scales, read_scales);
    add_machine_keys();
  }

  void add_machine_keys() {
    keys_.emplace_back(
        "preset", [](GradedTest& test, Node node) { apply_preset(read_text(node), test.config); });
    keys_.emplace_back("config", [this](GradedTest& test, Node node) {
      apply_config_file(beside(read_text(node)), test.config, true);
    });
    for (const Setting& setting : settings()) {
      // `fills` decides that.
      if (setting.name == "randomize") continue;
      keys_.emplace_back(setting.name, [this, &setting](GradedTest& test, Node node) {
        setting.parse(test.config,
                      setting.value_name == "FILE" ? beside(read_text(node)) : flag_text(node));
        if (!test.config.timing.interlock && test.config.engine == EngineKind::fast)
          test.config.engine = EngineKind::pipeline;
      });
    }
  }

  TestFile file_;
  std::vector<std::pair<std::string, Action>> keys_;  ///< In the order in which they take effect.
};

}  // namespace

TestFile read_test_file(const std::string& path) { return TestFileReader(path).read_all(); }

}  // namespace lc3::grade
