// EX: takes forwarded operands, computes the result or address, and decides branches.
#pragma once

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class Execute : public sc_module {
 public:
  In<Hazards> hazards{"hazards"};
  In<Commit> commit{"commit"};
  In<IdEx> id_ex{"id_ex"};
  In<MemWb> mem_wb{"mem_wb"};
  Out<Redirect> redirect{"redirect"};
  Out<ExMem> ex_mem{"ex_mem"};

  LC3_HAS_PROCESS(Execute);
  Execute(const sc_module_name& name, ContextRef context);

 private:
  void evaluate();
  void work();
  Word operand(Stage path, std::uint8_t source, Word latched) const;
  void latch();

  ContextRef context_;
  ExMem executed_;
};

}  // namespace lc3
