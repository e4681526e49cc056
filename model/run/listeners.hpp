// Passes an engine's events on to those who listen.
#pragma once

#include <optional>
#include <vector>

#include "model/engine/engine.hpp"
#include "model/engine/tally.hpp"

namespace lc3 {

class Listeners {
 public:
  void add(Observer& observer) { observers_.push_back(&observer); }
  void add(Tally& tally) { tallies_.push_back(&tally); }
  bool empty() const { return observers_.empty() && tallies_.empty(); }
  bool take_batches() const;

  void retire(const Retirement& event);
  void take(const Batch& batch);
  void settle();
  /// Tallies the last event, which has this charge because the run ends with it.
  void close(const Charge& charge);

  /// An observer has asked for the run to end.
  bool refused() const { return refused_; }

 private:
  void tally(const Retirement& event);

  std::vector<Observer*> observers_;
  std::vector<Tally*> tallies_;
  std::optional<Retirement> last_;  ///< Not yet tallied.
  bool refused_ = false;
};

}  // namespace lc3
