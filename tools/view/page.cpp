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
  const Hazards& hazards = step.hazards;
  const auto path = [](Stage from) {
    return from == Stage::none ? 0U : static_cast<unsigned>(from) - 2;
  };
  return path(hazards.ex_a) | (path(hazards.ex_b) << 2) |
         (static_cast<unsigned>(step.redirect) << 4) | (static_cast<unsigned>(step.cause) << 6) |
         (hazards.stall ? 1U << 8 : 0) | (static_cast<unsigned>(hazards.blocker) << 9) |
         (unsigned{hazards.waited_for} << 12) | (path(hazards.id_a) << 16) |
         (hazards.mem_b == Stage::none ? 0 : 1U << 17) | (step.fetch_wait != 0 ? 1U << 18 : 0) |
         (step.data_wait != 0 ? 1U << 19 : 0);
}

/// Each event is a header, then pairs: register and value, then address and value.
void add_event(Json& events, const Retirement& event) {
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

Json window_json(const Recording& recording, const SourceMap& names) {
  Json json{{"firstCycle", recording.first_cycle()},
            {"registers", recording.start.r},
            {"nzp", recording.start.psr & psr_nzp},
            {"output", recording.output},
            {"events", Json::array()}};
  std::map<std::pair<Word, Word>, std::size_t> sites;
  for (const Flight& flight : recording.flights) {
    const auto [site, added] = sites.try_emplace({flight.pc, flight.word}, sites.size());
    if (added)
      json["sites"].push_back({flight.pc, flight.word, names.instruction(flight.pc, flight.word)});
    json["flights"].push_back(site->second);
  }
  Json steps = Json::array();
  for (const Step& step : recording.steps) {
    // A flight's number follows from its order, so a step needs only to say which stages are full.
    unsigned full = 0;
    for (unsigned stage = 0; stage < 5; ++stage)
      full |= step.flights[stage] == no_flight ? 0 : 1U << stage;
    steps.insert(steps.end(), {step.cycles, full, flags_of(step), step.a, step.b, step.result});
    if (step.flights[3] != no_flight)
      add_event(json["events"], recording.flights[step.flights[3]].event.value_or(Retirement{}));
  }
  json["steps"] = std::move(steps);
  for (const auto& [key, changes] : {std::pair{"counters", &recording.counters},
                                     {"icache", &recording.icache},
                                     {"dcache", &recording.dcache}}) {
    Json& list = json[key] = Json::array();
    for (const TableChange& change : *changes)
      list.insert(list.end(), {change.step, change.index, change.value});
  }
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
          {"window", window_json(run.recording, names)}};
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
