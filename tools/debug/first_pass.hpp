// Shows each event to the mistake finder once, however often the debugger runs it again.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "tools/debug/history.hpp"
#include "tools/mistakes/finder.hpp"

namespace lc3 {

/// Stands between the engine and the history, and pauses the engine at a warning.
class FirstPass final : public Observer {
 public:
  FirstPass(Session& session, HistoryRecorder& recorder, Scrutiny scrutiny)
      : session_(&session), recorder_(&recorder), scrutiny_(scrutiny) {}

  /// Call it with the machine as it is in cycle 1.
  void restart();
  /// From this cycle on, the run is not what it was.
  void diverge(std::uint64_t cycle);
  /// The engine is about to run on from this cycle.
  void resume(std::uint64_t cycle) { replaying_ = cycle < seen_until_; }

  bool retire(const Retirement& event) override;
  bool takes_batches() const override;
  void take(const Batch& batch) override;
  void settle() override { recorder_->settle(); }

  std::vector<std::string> warnings;  ///< Not yet shown.

 private:
  Session* session_;
  HistoryRecorder* recorder_;
  Scrutiny scrutiny_;
  std::optional<MistakeFinder> finder_;
  std::uint64_t seen_until_ = 0;
  bool replaying_ = false;
};

}  // namespace lc3
