// The golden model: the LC-3 one instruction at a time, with no notion of a pipeline.
#pragma once

#include <cstdint>

#include "model/devices/io.hpp"
#include "model/isa/rules.hpp"

namespace lc3 {

class GoldenModel {
 public:
  GoldenModel(Rules rules, const CpuState& start, Memory& memory, Io& io)
      : cpu(start), rules_(rules), memory_(&memory), io_(&io) {}

  /// Executes the instruction at the PC, or enters the exception that it raises. Returns
  /// Stop::none, or why neither could happen; then the processor is unchanged.
  Stop step(Moment now, Effect& effect);

  /// Enters the handler of `request`, in place of the instruction at the PC.
  Stop interrupt(Interrupt request, Moment now, Effect& effect);

  /// Steps without recording, one cycle an instruction, until `retired` reaches `limit` or an
  /// instruction has touched a device.
  Stop run(std::uint64_t& retired, std::uint64_t limit);

  CpuState cpu;
  Fault fault;  ///< After Stop::fault.

 private:
  template <bool recording>
  class Step;

  Rules rules_;
  Memory* memory_;
  Io* io_;
};

}  // namespace lc3
