// EX: takes forwarded operands, computes the result or address, and decides branches.
#pragma once

#include "model/pipeline/latches.hpp"
#include "model/pipeline/signal.hpp"
#include "model/pipeline/step.hpp"

namespace lc3 {

class Execute : public sc_module {
 public:
  In<PipelineSettings> settings{"settings"};
  In<Hazards> hazards{"hazards"};
  In<Commit> commit{"commit"};
  In<IdEx> id_ex{"id_ex"};
  In<MemWb> mem_wb{"mem_wb"};
  Out<Redirect> redirect{"redirect"};
  Out<ExMem> ex_mem{"ex_mem"};

  LC3_HAS_PROCESS(Execute);
  explicit Execute(const sc_module_name& name);

  void latch();

  // What this step did.
  SourceValue a, b;
  ExMem executed;

 private:
  void evaluate();
};

}  // namespace lc3
