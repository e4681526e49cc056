// IF: reads the word at the PC and picks the next PC. It reads memory as the cycle begins, past
// the bus, so a wrong path can touch no device.
#pragma once

#include "model/pipeline/context.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class Fetch : public sc_module {
 public:
  In<Hazards> hazards{"hazards"};
  In<Redirect> id_redirect{"id_redirect"};
  In<Redirect> ex_redirect{"ex_redirect"};
  In<Commit> commit{"commit"};
  In<IdEx> id_ex{"id_ex"};
  In<ExMem> ex_mem{"ex_mem"};
  Out<FetchState> state{"state"};
  Out<IfId> if_id{"if_id"};

  LC3_HAS_PROCESS(Fetch);
  Fetch(const sc_module_name& name, ContextRef context, const sc_core::sc_event& tick);

 private:
  void read_word();
  Slot slot_at(Word pc) const;
  Word predict(const Slot& slot) const;
  void latch();

  ContextRef context_;
  Slot fetched_;
};

}  // namespace lc3
