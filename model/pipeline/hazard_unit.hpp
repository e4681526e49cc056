// Compares the latches as a step begins, and orders its stall and its forwarding paths.
#pragma once

#include "model/pipeline/latches.hpp"
#include "model/pipeline/signal.hpp"

namespace lc3 {

class HazardUnit : public sc_module {
 public:
  In<PipelineSettings> settings{"settings"};
  In<IfId> if_id{"if_id"};
  In<IdEx> id_ex{"id_ex"};
  In<ExMem> ex_mem{"ex_mem"};
  In<MemWb> mem_wb{"mem_wb"};
  Out<Hazards> hazards{"hazards"};

  LC3_HAS_PROCESS(HazardUnit);
  HazardUnit(const sc_module_name& name, const sc_core::sc_event& tick);

 private:
  void evaluate();
};

}  // namespace lc3
