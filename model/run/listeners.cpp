#include "model/run/listeners.hpp"

#include <algorithm>

namespace lc3 {

bool Listeners::take_batches() const {
  return observers_.empty() && std::ranges::all_of(tallies_, &Tally::takes_batches);
}

void Listeners::retire(const Retirement& event) {
  if (!tallies_.empty()) tally(event);
  for (Observer* observer : observers_) refused_ = !observer->retire(event) || refused_;
}

void Listeners::take(const Batch& batch) {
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

void Listeners::settle() {
  for (Tally* each : tallies_) each->settle();
}

void Listeners::tally(const Retirement& event) {
  if (last_) {
    for (Tally* each : tallies_) each->count(*last_);
  }
  last_ = event;
}

void Listeners::close(const Charge& charge) {
  if (last_) {
    static_cast<Charge&>(*last_) = charge;
    for (Tally* each : tallies_) each->count(*last_);
  }
  settle();
}

}  // namespace lc3
