#include "tools/view/page.hpp"

#include <fmt/format.h>

#include <nlohmann/json.hpp>

#include "model/config/setting.hpp"
#include "model/isa/describe.hpp"
#include "tools/profile/profile_formats.hpp"

namespace lc3 {
namespace {

using Json = nlohmann::json;

/// Mostly zero, which keeps the file small. page/run.js takes it apart.
unsigned flags_of(const Step& step) {
  const auto path = [&](Stage into, unsigned operand) {
    const Stage from = step.in(into).operands[operand].from;
    return from == Stage::none ? 0U : static_cast<unsigned>(from) - 2;
  };
  const Squash squash = step.squash.value_or(Squash{Stage::none});
  const Hazard hazard = step.hazard.value_or(Hazard{Stage::none, 0, false});
  unsigned waits = 0;
  for (const PortAccess& access : step.accesses) {
    if (access.purpose == Purpose::fetch)
      waits |= (access.wait != 0 ? 1 : 0) | (access.offset != 0 ? 2 : 0);
  }
  if (waits == 0 && step.cycles > 1) waits = 2;
  return path(Stage::ex, 0) | (path(Stage::ex, 1) << 2) |
         (static_cast<unsigned>(squash.stage) << 4) | (static_cast<unsigned>(squash.cause) << 6) |
         (hazard.stalls ? 1U << 8 : 0) | (static_cast<unsigned>(hazard.producer) << 9) |
         (unsigned{hazard.source} << 12) | (path(Stage::id, 0) << 16) |
         (path(Stage::mem, 1) << 16) | (waits << 18);
}

/// Triples of step, entry and value. A way holds 0 if it is empty, else 2 * (line + 1) + dirty.
void add_tables(Json& json, const Recording& recording, const Timing& timing) {
  constexpr std::size_t entries_shown = 256;
  const auto add = [&](const char* key, std::size_t step, std::size_t entry, unsigned value) {
    if (entry < entries_shown) json[key].insert(json[key].end(), {step, entry, value});
  };
  const auto add_line = [&](bool fetch, std::size_t step, std::size_t way, const CacheLine& line) {
    const unsigned number = line.address / (fetch ? timing.icache : timing.dcache)->line;
    add(fetch ? "icache" : "dcache", step, way,
        line.valid ? (2 * (number + 1)) + int{line.dirty} : 0);
  };
  json["counters"] = json["icache"] = json["dcache"] = Json::array();
  for (std::size_t n = 0; const unsigned counter : recording.tables.counters)
    add("counters", 0, n++, counter);
  for (std::size_t n = 0; const CacheLine& line : recording.tables.icache)
    add_line(true, 0, n++, line);
  for (std::size_t n = 0; const CacheLine& line : recording.tables.dcache)
    add_line(false, 0, n++, line);
  for (std::size_t index = 0; const Step& step : recording.steps) {
    if (step.training) add("counters", index, step.training->entry, step.training->after);
    for (const PortAccess& access : step.accesses) {
      const bool fetch = access.purpose == Purpose::fetch;
      if (!access.cache || !access.cache->way) continue;
      const std::size_t first = access.cache->set * (fetch ? timing.icache : timing.dcache)->ways;
      add_line(fetch, index, first + *access.cache->way, access.cache->after);
    }
    ++index;
  }
}

/// Each event is a header, then pairs: register and value, then address and value.
void add_event(Json& events, const Effect& event) {
  Json pairs = Json::array();
  for (const RegisterWrite& write : event.writes)
    pairs.insert(pairs.end(), {write.index, write.value});
  unsigned stores = 0;
  for (const Access& access : event.accesses) {
    if (access.kind != AccessKind::write) continue;
    pairs.insert(pairs.end(), {access.address, access.value});
    ++stores;
  }
  events.push_back((event.psr & psr_nzp) | (event.writes.size() << 3) | (stores << 5) |
                   (static_cast<unsigned>(event.kind) << 7));
  events.insert(events.end(), pairs.begin(), pairs.end());
}

Json window_json(const Recording& recording, const SourceMap& names, const Config& config) {
  Json json{{"firstCycle", recording.first_cycle()},
            {"registers", recording.steps[0].cpu.r},
            {"nzp", recording.steps[0].cpu.psr & psr_nzp},
            {"output", recording.output},
            {"events", Json::array()}};
  std::map<std::pair<Word, Word>, std::size_t> sites;
  for (const Flight& flight : recording.flights) {
    const auto [site, added] = sites.try_emplace({flight.pc, flight.word}, sites.size());
    const RegisterUse use = register_use_of({flight.word}, *config.edition);
    if (added) {
      json["sites"].push_back(
          {flight.pc, flight.word, names.instruction(flight.pc, flight.word), use.a, use.b});
    }
    json["flights"].push_back(site->second);
  }
  Json steps = Json::array();
  for (const Step& step : recording.steps) {
    // A flight's number follows from its order, so a step needs only to say which stages are full.
    unsigned full = 0;
    for (unsigned stage = 0; stage < 5; ++stage)
      full |= step.stages[stage].full() ? 1U << stage : 0;
    const auto& [a, b] = step.in(Stage::id).operands;
    steps.insert(steps.end(),
                 {step.cycles, full, flags_of(step), a.value, b.value, step.in(Stage::ex).result});
    if (step.commits) add_event(json["events"], *step.commits);
  }
  json["steps"] = std::move(steps);
  add_tables(json, recording, config.timing);
  return json;
}

Json run_json(const PageRun& run) {
  const Config& config = run.session.config();
  const SourceMap names(run.session.program());
  std::string flags;
  for (const Setting& setting : settings()) {
    const auto text = setting.text(config);
    const bool timing =
        setting.group == "Pipeline" || setting.group == "Memory" || setting.group == "Stress";
    if (timing && text != setting.text(Config{})) {
      flags += fmt::format("--{}{} ", setting.name,
                           setting.value_name.empty() ? "" : fmt::format(" {}", *text));
    }
  }
  const auto shape = [](const auto& cache) {
    return cache ? Json{cache->line, cache->ways} : Json();
  };
  return {{"file", run.session.program().images.back().path},
          {"flags", flags},
          {"stop", stop_name(run.outcome.stop)},
          {"icache", shape(config.timing.icache)},
          {"dcache", shape(config.timing.dcache)},
          {"profile", Json::parse(profile_json(run.profile, names))},
          {"window", window_json(run.recording, names, config)}};
}

}  // namespace

std::string page_html(std::span<const PageRun> runs) {
  Json json = Json::array();
  for (const PageRun& run : runs) json.push_back(run_json(run));
  // With no "<" in it, no text can end the element that holds the data.
  std::string data;
  for (const char c : json.dump(-1, ' ', false, Json::error_handler_t::replace)) {
    if (c == '<') {
      data += "\\u003c";
    } else {
      data += c;
    }
  }
  constexpr std::string_view marker = "/*DATA*/";
  std::string page = page_template();
  return page.replace(page.find(marker), marker.size(), data);
}

}  // namespace lc3
