// How a session passes its engine's events on to those who listen.
#include <algorithm>

#include "model/fast/fast_engine.hpp"
#include "testbench/session/session.hpp"

namespace lc3 {

bool Session::takes_batches() const {
  return !seeking_idle_ && observers_.empty() &&
         std::ranges::all_of(tallies_, &Tally::takes_batches);
}

void Session::take(const Batch& batch) {
  for (std::size_t n = 0; n < batch.log.size() && link_watcher_.armed(); ++n) {
    if (batch.stretches[batch.log[n]].uses_r7)
      batch.expand(n, [this](const Retirement& event) { watch_link(event); });
  }
  if (tallies_.empty()) return;
  // The last event may turn out to be the run's, so its stretch goes one event at a time.
  const std::size_t last = batch.log.size() - 1;
  if (last > 0) {
    Batch rest = batch;
    rest.log = batch.log.first(last);
    rest.surcharges = {batch.surcharges.begin(), batch.surcharges_from(last).begin()};
    for (Tally* each : tallies_) {
      if (last_) each->count(*last_);
      each->take(rest);
    }
    last_.reset();
  }
  batch.expand(last, [this](const Retirement& event) { tally(event); });
}

void Session::settle() {
  for (Tally* each : tallies_) each->settle();
}

void Session::tally(const Retirement& event) {
  if (last_) {
    for (Tally* each : tallies_) each->count(*last_);
  }
  last_ = event;
}

void Session::watch_link(const Retirement& event) {
  if (const auto hint = link_watcher_.see(event); hint && warn_) warn_(*hint);
}

bool Session::retire(const Retirement& event) {
  if (!tallies_.empty()) tally(event);
  if (seeking_idle_) idle_watcher_.see(event);
  if (watching_) watch_link(event);
  bool goes_on = true;
  if (events_until_pause_ > 0) {
    const bool slices_matter = board_->keyboard.interrupt_enabled() || engine_.get() != fast_;
    events_until_pause_ = slices_matter ? 0 : events_until_pause_ - 1;
    goes_on = events_until_pause_ > 0;
  }
  for (Observer* observer : observers_) refused_ = !observer->retire(event) || refused_;
  return goes_on && !refused_;
}

}  // namespace lc3
