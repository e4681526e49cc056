#include "testbench/session/fast_forward.hpp"

#include <algorithm>
#include <utility>

#include "model/fast/fast_engine.hpp"
#include "model/support/errors.hpp"

namespace lc3 {

void Session::require_fast_forward() const {
  if ((fast_ == nullptr && pipeline_ == nullptr) || !config_.timing.interlock) {
    throw UsageError("--fast-forward needs --engine pipeline or fast, with interlocks");
  }
}

void Session::fast_forward(Arrival arrival) {
  require_fast_forward();
  Config other = config_;
  other.engine = fast_ == nullptr ? EngineKind::fast : EngineKind::pipeline;
  resting_ = make_engine(other, rules(), engine_->state(), *board_);
  if (fast_ == nullptr) std::swap(engine_, resting_);
  fast_ = dynamic_cast<FastEngine*>(engine_.get());
  pipeline_ = dynamic_cast<PipelineEngine*>(resting_.get());

  // By then, every slot in flight has been fetched by the pipeline itself.
  const std::uint64_t lead =
      std::uint64_t{8} * Stepping(config_.timing, *config_.edition).longest_instruction();
  milestones_.emplace_back(Limits{.cycles = std::max(arrival.cycle, lead) - lead}, [this] {
    pipeline_->take_over(fast_->hand_over());
    std::swap(engine_, resting_);
  });
  milestones_.emplace_back(arrival.instructions ? Limits{.instructions = *arrival.instructions}
                                                : Limits{.cycles = arrival.cycle - 1},
                           [] {});
}

void Session::on_arrival(std::function<void()> action) {
  if (milestones_.empty()) {
    action();
  } else {
    milestones_.emplace_back(milestones_.back().first, std::move(action));
  }
}

void fast_forward(Session& session, RunPoint point, Tape& tape,
                  const std::function<bool()>& interrupted) {
  session.require_fast_forward();
  if (!point.address) {
    session.fast_forward({point.cycle});
    return;
  }
  if (session.engine().state().pc == point.address) {
    session.fast_forward({0, 0});
    return;
  }
  Config config = session.config();
  config.engine = EngineKind::fast;
  Session scout(session.program(), config, tape);
  scout.fast_engine()->pause_at({*point.address}, nullptr);
  tape.record([&scout] { return scout.engine().progress().instructions; });
  const Outcome outcome = scout.run(interrupted);
  tape.passed(outcome.instructions);
  tape.position = {};
  tape.record([&session] { return session.engine().progress().instructions; });
  const bool found = outcome.stop == Stop::interrupted && outcome.state.pc == point.address;
  session.fast_forward(found ? Arrival{outcome.cycles, outcome.instructions}
                             : Arrival{Limits::none});
}

}  // namespace lc3
