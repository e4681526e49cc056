#include "model/functional/functional_engine.hpp"

#include <algorithm>

namespace lc3 {

Stop FunctionalEngine::run(Limits limits, Observer* observer) {
  const std::uint64_t limit = std::min(limits.cycles, limits.instructions);
  Retirement event;
  while (board_->stop() == Stop::none) {
    if (retired_ >= limit) return Stop::limit;
    if (observer == nullptr && !board_->may_interrupt()) {
      if (const Stop stop = model_.run(retired_, limit); stop != Stop::none) return stop;
      continue;
    }
    const Moment now{retired_ + 1, retired_};
    const auto request = board_->interrupt(model_.cpu.psr, now);
    const Stop stop = request ? model_.interrupt(*request, now, event) : model_.step(now, event);
    if (stop != Stop::none) return stop;
    if (event.is_instruction()) ++retired_;
    event.cycle = retired_;
    if (observer != nullptr && !observer->retire(event)) return Stop::none;
  }
  return board_->stop();
}

}  // namespace lc3
