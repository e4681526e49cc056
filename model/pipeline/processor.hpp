// The wiring. A step takes three delta cycles, so no result depends on the order of processes:
//   on `tick`,    IF reads its word and the hazard unit writes `hazards`;
//   on `hazards`, ID, EX and MEM do their work, and MEM writes `commit`;
//   on `commit`,  the stages write their latches and the sequencer schedules the next `tick`.
#pragma once

#include "model/pipeline/bus.hpp"
#include "model/pipeline/decode.hpp"
#include "model/pipeline/execute.hpp"
#include "model/pipeline/fetch.hpp"
#include "model/pipeline/hazard_unit.hpp"
#include "model/pipeline/memory_stage.hpp"
#include "model/pipeline/peripherals.hpp"
#include "model/pipeline/sequencer.hpp"
#include "model/pipeline/writeback.hpp"

namespace lc3 {

class Processor : public sc_module {
 public:
  explicit Processor(const sc_module_name& name);

  /// Loads the context's latches, simulates until it stops, and saves them again.
  void run(Context& context);

 private:
  Context* context_ = nullptr;

  Signal<FetchState> fetch_state_{"fetch_state"};
  Signal<IfId> if_id_{"if_id"};
  Signal<IdEx> id_ex_{"id_ex"};
  Signal<ExMem> ex_mem_{"ex_mem"};
  Signal<MemWb> mem_wb_{"mem_wb"};
  Signal<Registers> registers_{"registers"};
  Signal<Redirect> id_redirect_{"id_redirect"};
  Signal<Redirect> ex_redirect_{"ex_redirect"};
  Strobe<Hazards> hazards_{"hazards"};
  Strobe<Commit> commit_{"commit"};

  Sequencer sequencer_{"sequencer", context_};
  HazardUnit hazard_unit_{"hazard_unit", context_, sequencer_.tick};
  Fetch fetch_{"fetch", context_, sequencer_.tick};
  Decode decode_{"decode", context_};
  Execute execute_{"execute", context_};
  MemoryStage memory_{"memory", context_};
  Writeback writeback_{"writeback"};

  Bus bus_{"bus"};
  RamModule ram_{"ram", context_};
  KeyboardModule keyboard_{"keyboard", context_};
  DisplayModule display_{"display", context_};
  SystemModule system_{"system", context_};
};

}  // namespace lc3
