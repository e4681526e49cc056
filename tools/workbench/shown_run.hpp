// One machine of the workbench: a program on a reel, and the cycle that the page shows. Each member
// answers one request of page/engine.js.
#pragma once

#include <nlohmann/json.hpp>

#include "tools/flow/source_map.hpp"
#include "tools/workbench/reel.hpp"

namespace lc3 {

class ShownRun {
 public:
  using Json = nlohmann::json;

  /// `request` has the keys and edits of an earlier run. Throws UsageError or FileError.
  ShownRun(Program program, const Config& config, const Json& request);

  /// The program's lines, and what the machine has.
  Json describe();
  /// Runs a slice beyond all that has run, and leaves the cycle alone.
  Json explore();
  /// Goes a slice towards a `cycle` or an `instruction`, or else on until one of `breakpoints`.
  Json move(const Json& request);
  /// The pictures, registers and memory in the present cycle.
  Json view(const Json& request);
  /// Of the run as far as it has come.
  Json counts();
  /// The output up to the present cycle, after the bytes that the page has `shown`.
  Json output(const Json& request);
  /// What it takes to repeat the run.
  Json history() const;
  Json edit(const Json& request);
  Json type(const Json& request);

 private:
  Json status(bool arrived);
  Json picture();
  Json memory(Word first);

  Reel reel_;
  SourceMap names_;
  std::uint64_t cycle_ = 1;
  std::uint64_t boundary_ = 1;  ///< The first cycle of its step.
};

}  // namespace lc3
