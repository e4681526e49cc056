// ID: reads the operands, and under --resolve id decides branches.
#pragma once

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class Decode : public sc_module {
 public:
  sc_in<Hazards> hazards{"hazards"};
  sc_in<Redirect> ex_redirect{"ex_redirect"};
  sc_in<Commit> commit{"commit"};
  sc_in<Registers> registers{"registers"};
  sc_in<IfId> if_id{"if_id"};
  sc_in<ExMem> ex_mem{"ex_mem"};
  sc_out<Redirect> redirect{"redirect"};
  sc_out<IdEx> id_ex{"id_ex"};

  SC_HAS_PROCESS(Decode);
  Decode(const sc_module_name& name, ContextRef context);

 private:
  void evaluate();
  void latch();

  ContextRef context_;
  IdEx decoded_;
};

}  // namespace lc3
