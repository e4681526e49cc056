#include "model/pipeline/pipeline_engine.hpp"

#include <algorithm>
#include <bit>
#include <cstdlib>
#include <utility>

#include "model/pipeline/processor.hpp"

// The library's own main() refers to this. Our programs have theirs, so it is never called.
extern "C" [[gnu::weak]] int sc_main(int /*argc*/, char** /*argv*/) { std::abort(); }

namespace lc3 {

Stop PipelineEngine::run(Limits limits, Observer* observer) {
  // Never destroyed: the kernel does not allow a module to go while it lives.
  static auto* const processor = new Processor("lc3");

  context_.limits = limits;
  context_.observer = observer;
  context_.stop = context_.barrier();
  if (context_.stop == Stop::none) processor->run(context_);
  if (context_.observer_error) std::rethrow_exception(std::exchange(context_.observer_error, {}));
  return context_.stop;
}

/// Each latch gets the register file's values. Those that are out of date are the ones that
/// forwarding replaces.
void PipelineEngine::take_over(TimedState state) {
  const CpuState& cpu = state.cpu;
  const auto& [fetch, id, ex, mem, wb] = state.slots;
  const Word a = operand(cpu, mem.use.a);
  const Word b = operand(cpu, mem.use.b);
  const bool resolved = context_.timing.resolve != Stage::mem;
  const Word result = wb.use.results == 0 ? 0 : cpu.r[std::countr_zero(wb.use.results)];
  context_.latches = {
      fetch,
      id,
      {ex, operand(cpu, ex.use.a), operand(cpu, ex.use.b)},
      {mem, alu(mem, a, b), b, resolved ? mem.predicted_pc : next_pc_of(mem, a)},
      {wb,
       result,
       cpu.saved_sp,
       {.pc = wb.pc, .word = wb.instruction.word, .next_pc = cpu.pc, .psr = cpu.psr}},
      {cpu, cpu}};
  context_.ledger = state.ledger;
  context_.predictor = std::move(state.predictor);
  context_.memory_timing = std::move(state.memory);
  context_.storm = state.storm;
  context_.now = state.now;
  context_.last_event_cycle = state.last_event_cycle;
}

TimedState PipelineEngine::hand_over() const {
  const Latches& latches = context_.latches;
  return {
      state(),
      {latches.fetch, latches.if_id, latches.id_ex.slot, latches.ex_mem.slot, latches.mem_wb.slot},
      context_.ledger,
      context_.predictor,
      context_.memory_timing,
      context_.storm,
      context_.now,
      context_.last_event_cycle};
}

bool PipelineEngine::watched_enough() const {
  return context_.watched() &&
         std::ranges::all_of(context_.step_observers, &StepObserver::satisfied);
}

}  // namespace lc3
