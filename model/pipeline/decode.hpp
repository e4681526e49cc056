// ID: reads the operands, and under --resolve id decides branches.
#pragma once

#include "model/pipeline/latches.hpp"
#include "model/pipeline/signal.hpp"
#include "model/pipeline/step.hpp"

namespace lc3 {

class Decode : public sc_module {
 public:
  In<PipelineSettings> settings{"settings"};
  In<Hazards> hazards{"hazards"};
  In<Redirect> ex_redirect{"ex_redirect"};
  In<Commit> commit{"commit"};
  In<Registers> registers{"registers"};
  In<IfId> if_id{"if_id"};
  In<ExMem> ex_mem{"ex_mem"};
  In<MemWb> mem_wb{"mem_wb"};
  Out<Redirect> redirect{"redirect"};
  Out<IdEx> id_ex{"id_ex"};

  LC3_HAS_PROCESS(Decode);
  explicit Decode(const sc_module_name& name);

  void latch();

  // What this step did.
  SourceValue a, b;
  IdEx decoded;

 private:
  void evaluate();
};

}  // namespace lc3
