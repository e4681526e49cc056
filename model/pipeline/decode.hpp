// ID: reads the operands, and under --resolve id decides branches.
#pragma once

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class Decode : public sc_module {
 public:
  In<Hazards> hazards{"hazards"};
  In<Redirect> ex_redirect{"ex_redirect"};
  In<Commit> commit{"commit"};
  In<Registers> registers{"registers"};
  In<IfId> if_id{"if_id"};
  In<ExMem> ex_mem{"ex_mem"};
  Out<Redirect> redirect{"redirect"};
  Out<IdEx> id_ex{"id_ex"};

  LC3_HAS_PROCESS(Decode);
  Decode(const sc_module_name& name, ContextRef context);

 private:
  void evaluate();
  void work();
  void latch();

  ContextRef context_;
  IdEx decoded_;
};

}  // namespace lc3
