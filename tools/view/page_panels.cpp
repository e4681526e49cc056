// The page's panels. Each is a list of cells, and each cell the cycles in which it is used or
// changed, with what it then shows.
#include <fmt/format.h>

#include <regex>

#include "model/isa/describe.hpp"
#include "tools/view/page_window.hpp"
#include "tools/view/story.hpp"

namespace lc3 {
namespace {

using Json = nlohmann::json;

class Panel {
 public:
  Panel(Texts& texts, std::uint64_t first_cycle) : texts_(&texts), before_(first_cycle - 1) {}

  bool has(std::size_t key) const { return cells_.contains(key); }
  void add(std::size_t key, std::string name, const std::string& text) {
    cells_[key] = {std::move(name), before_, {0, texts_->number(text)}};
  }
  void set(std::size_t key, std::uint64_t cycle, const std::string& text) {
    Cell& cell = cells_.at(key);
    cycle = std::max(cycle, cell.cycle);
    cell.changes.insert(cell.changes.end(),
                        {cycle - std::exchange(cell.cycle, cycle), texts_->number(text)});
  }
  Json json() const {
    Json all = Json::array();
    for (const auto& [key, cell] : cells_)
      all.push_back({{"name", cell.name}, {"changes", cell.changes}});
    return all;
  }

 private:
  struct Cell {
    std::string name;
    std::uint64_t cycle = 0;
    std::vector<std::uint64_t> changes;  ///< Pairs: cycles since the last, and a text's number.
  };

  Texts* texts_;
  std::uint64_t before_;
  std::map<std::size_t, Cell> cells_;
};

Json registers_json(const Recording& recording, Panel panel) {
  constexpr std::size_t psr = 8;
  const auto psr_text = [](Word value) {
    return fmt::format("x{:04X} {}, {}", value, nzp_name(value), mode_text(value));
  };
  const CpuState& start = recording.steps[0].cpu;
  for (std::size_t n = 0; n < start.r.size(); ++n)
    panel.add(n, fmt::format("R{}", n), fmt::format("x{:04X}", start.r[n]));
  panel.add(psr, "PSR", psr_text(start.psr));
  for (Word last = start.psr; const Step& step : recording.steps) {
    if (!step.retires) continue;
    for (const RegisterWrite& write : step.retires->writes)
      panel.set(write.index, step.cycle, fmt::format("x{:04X}", write.value));
    if (std::exchange(last, step.cpu.psr) != step.cpu.psr)
      panel.set(psr, step.cycle, psr_text(last));
  }
  return panel.json();
}

/// Only the counters that the window uses are listed.
Json predictor_json(const Recording& recording, const Timing& timing, Panel panel) {
  const auto meaning = [&timing](unsigned count) {
    return fmt::format("{}, {}", count,
                       guesses_taken(timing.branch, count) ? "taken" : "not taken");
  };
  constexpr std::size_t history = 0;
  const bool has_history = timing.branch == BranchPolicy::gshare;
  if (has_history) panel.add(history, "history:", history_text(recording.tables.history, timing));
  std::vector<std::uint32_t> counters = recording.tables.counters;
  const auto use = [&](Word entry, std::uint64_t cycle, std::uint32_t value) {
    if (!panel.has(1 + entry))
      panel.add(1 + entry, fmt::format("counter {}:", entry), meaning(counters[entry]));
    panel.set(1 + entry, cycle, meaning(counters[entry] = value));
  };
  for (const Step& step : recording.steps) {
    if (const auto& lesson = step.training) {
      use(lesson->entry, step.cycle, lesson->after);
      if (has_history) panel.set(history, step.cycle, history_text(lesson->history, timing));
    }
    const auto& guess = step.prediction;
    if (guess && guess->basis == Prediction::Basis::counter &&
        step.stages[0].motion == Motion::moves)
      use(guess->entry, step.cycle, counters[guess->entry]);
  }
  return panel.json();
}

/// Only the sets that the window uses are listed. A line is replaced as its access ends.
Json cache_json(const Recording& recording, const CacheShape& shape, bool fetches, Panel panel) {
  const auto& lines = fetches ? recording.tables.icache : recording.tables.dcache;
  const auto text = [&](const CacheLine& line) -> std::string {
    if (!line.valid) return "empty";
    return fmt::format("tag x{:04X}: x{:04X} to x{:04X}{}",
                       line.address / (shape.words / shape.ways), line.address,
                       line.address + shape.line - 1, line.dirty ? ", dirty" : "");
  };
  for (const Step& step : recording.steps) {
    for (const PortAccess& access : step.accesses) {
      if ((access.purpose == Purpose::fetch) != fetches || !access.cache) continue;
      const CacheLookup& lookup = *access.cache;
      const std::size_t first = std::size_t{lookup.set} * shape.ways;
      for (unsigned way = panel.has(first) ? shape.ways : 0; way < shape.ways; ++way)
        panel.add(first + way, fmt::format("set {}, way {}:", lookup.set, way),
                  text(lines[first + way]));
      if (!lookup.way) continue;
      if (access.wait > 0)
        panel.set(first + *lookup.way, step.cycle + access.offset, text(lookup.before));
      panel.set(first + *lookup.way, step.cycle + access.offset + access.wait, text(lookup.after));
    }
  }
  return panel.json();
}

Json stores_json(const Recording& recording) {
  std::vector<std::uint64_t> stores;
  for (const Step& step : recording.steps) {
    for (const PortAccess& access : step.accesses) {
      if (access.write)
        stores.insert(stores.end(),
                      {step.cycle + access.offset + access.wait, access.address, access.value});
    }
  }
  return stores;
}

/// A character or a terminal's escape may be printed a byte at a time, so its start waits for its
/// end.
void add_output(Json& json, const Recording& recording) {
  static const std::regex escape(R"(\x1b(\[[0-?]{0,32}[ -/]?[@-~]|[^\[]))");
  static const std::regex unfinished(
      "(\x1b(\\[[0-?]{0,32}[ "
      "-/]?)?|[\xC2-\xDF]|[\xE0-\xEF][\x80-\xBF]?|[\xF0-\xF4][\x80-\xBF]{0,2})$");
  Json& output = json["output"] = Json::array();
  std::string held;
  bool escapes = false;
  for (const auto& [cycle, bytes] : recording.output) {
    std::string text = held + bytes;
    std::smatch tail;
    const auto from = text.cend() - std::min<std::ptrdiff_t>(std::ssize(text), 40);
    held = std::regex_search(from, text.cend(), tail, unfinished) ? tail.str() : "";
    text.resize(text.size() - held.size());
    escapes = escapes || text.find('\x1b') != std::string::npos;
    text = std::regex_replace(text, escape, "");
    std::erase_if(text,
                  [](unsigned char c) { return (c < ' ' && c != '\n' && c != '\t') || c == 0x7F; });
    if (text.empty()) continue;
    // All that came before the window is one piece, as it is after a fast-forward.
    const bool early = cycle < recording.first_cycle();
    if (!early || output.empty()) output.push_back({early ? 0 : cycle, ""});
    output.back()[1].get_ref<std::string&>() += text;
  }
  json["outputNote"] = fmt::format(
      "{}{}{}", recording.output_lacks_start ? "The start of the output is left out. " : "",
      recording.output_lacks_end ? "The output is cut at 200,000 bytes. " : "",
      escapes ? "Terminal escapes, for colour and the cursor, are left out." : "");
}

}  // namespace

Json panels_json(const Recording& recording, const Timing& timing) {
  Texts texts;
  const Panel empty(texts, recording.first_cycle());
  Json json{{"stores", stores_json(recording)}};
  Json& panels = json["panels"];
  panels["registers"] = registers_json(recording, empty);
  if (has_tables(timing.branch)) panels["predictor"] = predictor_json(recording, timing, empty);
  if (timing.icache) panels["icache"] = cache_json(recording, *timing.icache, true, empty);
  if (timing.dcache) panels["dcache"] = cache_json(recording, *timing.dcache, false, empty);
  json["texts"] = std::move(texts.all);
  add_output(json, recording);
  return json;
}

}  // namespace lc3
