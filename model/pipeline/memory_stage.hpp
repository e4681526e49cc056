// MEM: the commit point. Its report on `commit` ends the cycle. MEM/WB is never stalled or
// flushed, so it is written along with the report. A slot that cannot commit (a fault, or a key
// that will not come) sends no report, which leaves every latch as it was.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class MemoryStage : public sc_module {
 public:
  In<Hazards> hazards{"hazards"};
  In<Registers> registers{"registers"};
  In<ExMem> ex_mem{"ex_mem"};
  Out<Commit> commit{"commit"};
  Out<MemWb> mem_wb{"mem_wb"};
  tlm_utils::simple_initiator_socket<MemoryStage, 16> bus{"bus"};

  LC3_HAS_PROCESS(MemoryStage);
  MemoryStage(const sc_module_name& name, ContextRef context);

 private:
  void evaluate();
  Stop commit_slot(const ExMem& in);
  Stop execute(const ExMem& in);
  Stop load_or_store(const ExMem& in);
  void write_result(Word value);

  Stop trap(std::uint8_t vector);
  Stop host_trap(std::uint8_t vector);
  Stop return_from_interrupt();
  Stop interrupt(Interrupt request);
  Stop raise(std::uint8_t vector, Word address = 0);
  Stop refetch();
  Stop unhandled(Fault fault);
  void enter(Word entry, Word link, Word priority_bits, Cause cause);
  void redirect(Word target, Cause cause);

  bool may_access(Word address, bool data_read) const;
  Word read(Word address);
  void write(Word address, Word value);
  Word transport(tlm::tlm_command command, Word address, Word value);

  ContextRef context_;
  MemWb out_;
  Commit report_;
  tlm::tlm_generic_payload payload_;
  Word payload_word_ = 0;
  sc_core::sc_time delay_;  ///< How far into the step this slot's accesses have got.
};

}  // namespace lc3
