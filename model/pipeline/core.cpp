#include "model/pipeline/core.hpp"

#include <bit>
#include <stdexcept>

#include "model/pipeline/pipeline.hpp"

namespace lc3 {

Core::Core(const sc_module_name& name, const CoreSettings& settings) : sc_module(name) {
  const Timing& timing = settings.timing;
  if (settings.period == sc_core::SC_ZERO_TIME || !std::has_single_bit(timing.predictor_entries) ||
      timing.predictor_entries > memory_words || std::popcount(timing.btb_entries) > 1 ||
      timing.history_bits > 16 || timing.resolve == Stage::none || timing.resolve == Stage::wb) {
    throw std::invalid_argument(
        std::string(this->name()) +
        ": a core needs a period, tables whose sizes are powers of two up to 65536, at most 16 "
        "history bits, and branches resolved in ID, EX or MEM");
  }
  pipeline_ = std::make_unique<Pipeline>("pipeline", *this, settings);
}

Core::~Core() = default;

CpuState Core::state() const {
  return cpu_of(pipeline_->latches(), pipeline_->sequencer.accounts());
}
Moment Core::progress() const { return pipeline_->sequencer.accounts().progress(); }
Stop Core::stop() const { return pipeline_->sequencer.stop(); }
const sc_core::sc_event& Core::stop_event() const { return pipeline_->sequencer.stopped; }
std::optional<BusError> Core::bus_error() const {
  return stop() == Stop::fault ? pipeline_->refusal.read().bus_error : std::nullopt;
}
void Core::resume() { pipeline_->sequencer.resume(); }

}  // namespace lc3
