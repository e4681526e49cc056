// EX: takes forwarded operands, computes the result or address, and decides branches.
#pragma once

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class Execute : public sc_module {
 public:
  sc_in<Hazards> hazards{"hazards"};
  sc_in<Commit> commit{"commit"};
  sc_in<IdEx> id_ex{"id_ex"};
  sc_in<MemWb> mem_wb{"mem_wb"};
  sc_out<Redirect> redirect{"redirect"};
  sc_out<ExMem> ex_mem{"ex_mem"};

  SC_HAS_PROCESS(Execute);
  Execute(const sc_module_name& name, ContextRef context);

 private:
  void evaluate();
  Word operand(Stage path, std::uint8_t source, Word latched) const;
  void latch();

  ContextRef context_;
  ExMem executed_;
};

}  // namespace lc3
