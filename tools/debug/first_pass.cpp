#include "tools/debug/first_pass.hpp"

#include <utility>

namespace lc3 {

void FirstPass::restart() {
  seen_until_ = 0;
  if (scrutiny_ == Scrutiny::none) return;
  finder_.emplace(*session_, scrutiny_ == Scrutiny::strict,
                  [this](const std::string& message) { warnings.push_back(message); });
}

void FirstPass::diverge(std::uint64_t cycle) {
  seen_until_ = cycle;
  if (finder_) finder_->miss();
}

bool FirstPass::retire(const Retirement& event) {
  const bool goes_on = recorder_->retire(event);
  if (!finder_ || event.cycle <= seen_until_) return goes_on;
  seen_until_ = event.cycle;
  replaying_ = false;
  const std::size_t before = warnings.size();
  finder_->see(event);
  return goes_on && warnings.size() == before;
}

bool FirstPass::takes_batches() const {
  return recorder_->takes_batches() && scrutiny_ != Scrutiny::strict;
}

void FirstPass::take(const Batch& batch) {
  recorder_->take(batch);
  const Moment now = session_->engine().progress();
  if (!finder_ || now.cycle <= seen_until_) return;
  seen_until_ = now.cycle;
  // Only a part of this batch may be new.
  const bool whole =
      !std::exchange(replaying_, false) && now.instructions < Watchdog::shown_at_start;
  whole ? finder_->take(batch) : finder_->miss();
}

}  // namespace lc3
