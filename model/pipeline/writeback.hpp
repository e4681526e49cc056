// WB: the registers and condition codes, written as the step ends.
#pragma once

#include "model/pipeline/latches.hpp"
#include "model/pipeline/signal.hpp"

namespace lc3 {

class Writeback : public sc_module {
 public:
  In<MemWb> mem_wb{"mem_wb"};
  Out<Registers> registers{"registers"};

  explicit Writeback(const sc_module_name& name) : sc_module(name) {}

  void latch() {
    if (mem_wb.read().slot.valid) registers.write(written(registers.read(), mem_wb.read()));
  }
};

}  // namespace lc3
