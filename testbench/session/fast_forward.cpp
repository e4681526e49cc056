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
  Config config = session.config();
  config.engine = EngineKind::fast;
  tape.recording = true;
  Session scout(session.program(), config, tape);
  scout.fast_engine()->pause_before(*point.address);
  const Outcome outcome = scout.run(interrupted);
  tape.position = {};
  tape.recording = false;
  const bool found = outcome.stop == Stop::interrupted && outcome.state.pc == point.address;
  session.fast_forward(found ? Arrival{outcome.cycles, outcome.instructions}
                             : Arrival{Limits::none});
}

}  // namespace lc3
