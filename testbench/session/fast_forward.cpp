#include "testbench/session/fast_forward.hpp"

#include "model/fast/fast_engine.hpp"

namespace lc3 {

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
