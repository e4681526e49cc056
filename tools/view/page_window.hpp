// A recording, packed for the page. page/window.js unpacks it.
#pragma once

#include <nlohmann/json.hpp>
#include <unordered_map>

#include "model/config/config.hpp"
#include "model/run/outcome.hpp"
#include "tools/flow/source_map.hpp"
#include "tools/view/recording.hpp"

namespace lc3 {

/// Numbers each different text, so that it is stored once.
class Texts {
 public:
  std::size_t number(const std::string& text) {
    const auto [entry, added] = numbers_.try_emplace(text, all.size());
    if (added) all.push_back(text);
    bytes += added ? text.size() : 0;
    return entry->second;
  }

  std::vector<std::string> all;
  std::size_t bytes = 0;

 private:
  std::unordered_map<std::string, std::size_t> numbers_;
};

nlohmann::json window_json(const Recording& recording, const Outcome& outcome,
                           const SourceMap& names, const Timing& timing);
/// The panels of things that change: registers, memory writes, output, the predictor and the
/// caches.
nlohmann::json panels_json(const Recording& recording, const Timing& timing);

}  // namespace lc3
