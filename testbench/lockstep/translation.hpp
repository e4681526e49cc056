// Checks the fast engine's translated code, which the Checker would keep from running. Its events
// have no values, so the path and the cost of each are compared, and all the values at the end.
#pragma once

#include <functional>
#include <string>

#include "model/run/session.hpp"
#include "testbench/lockstep/shadow.hpp"

namespace lc3 {

class TranslationChecker final : private Tally {
 public:
  /// Make it before the run. Throws UsageError unless the fast engine runs alone.
  explicit TranslationChecker(Session& session);

  /// Runs the session. A difference from the SystemC pipeline makes its stop a mismatch.
  Outcome run(const std::function<bool()>& interrupted = {});

 private:
  void count(const Retirement& event) override;
  bool takes_batches() const override { return true; }
  void take(const Batch& batch) override;
  void compare_ends(const Outcome& outcome);
  void fail(const std::string& where, const std::vector<Difference>& differences);

  Session* session_;
  Shadow shadow_;
  std::string complaint_;
};

}  // namespace lc3
