// WB: owns the registers. It writes them at the edge that brings a slot into WB, and shows them
// before and after, since --forwarding decides which of the two ID reads.
#pragma once

#include "model/pipeline/ports.hpp"

namespace lc3 {

class Writeback : public sc_module {
 public:
  In<Commit> commit{"commit"};
  In<MemWb> mem_wb{"mem_wb"};
  Out<Registers> registers{"registers"};

  SC_CTOR(Writeback) {
    SC_METHOD(latch);
    sensitive << commit;
    dont_initialize();
  }

 private:
  void latch() {
    const MemWb& in = mem_wb.read();
    const CpuState& before = registers.read().after;
    Registers file{before, before};
    if (in.slot.valid) {
      apply(in.effect, file.after);
      file.after.saved_sp = in.saved_sp;
    }
    registers.write(file);
  }
};

}  // namespace lc3
