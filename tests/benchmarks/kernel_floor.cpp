// The kernel floor: five trivial SC_METHODs on an sc_clock, passing structs through signals.
// It is what SystemC alone costs a five-stage model. Usage: lc3-kernel-floor CYCLES
#include <array>
#include <cstdint>
#include <iostream>
#include <string>
#include <systemc>

namespace {

struct Latch {
  bool valid = false;
  std::uint16_t pc = 0;
  std::uint16_t word = 0;
  std::uint16_t value = 0;
  bool operator==(const Latch&) const = default;
};

std::ostream& operator<<(std::ostream& out, const Latch& latch) { return out << latch.pc; }

void sc_trace(sc_core::sc_trace_file* file, const Latch& latch, const std::string& name) {
  sc_core::sc_trace(file, latch.pc, name);
}

struct Stage : sc_core::sc_module {
  sc_core::sc_in<bool> clk{"clk"};
  sc_core::sc_in<Latch> in{"in"};
  sc_core::sc_out<Latch> out{"out"};

  SC_CTOR(Stage) {
    SC_METHOD(tick);
    sensitive << clk.pos();
    dont_initialize();
  }

  void tick() {
    Latch latch = in.read();
    ++latch.pc;  // Every signal changes in every cycle, as in a pipeline that flows.
    out.write(latch);
  }
};

}  // namespace

int sc_main(int argc, char* argv[]) {
  if (argc != 2) {
    std::cerr << "usage: lc3-kernel-floor CYCLES\n";
    return 2;
  }
  const std::uint64_t cycles = std::stoull(argv[1]);

  constexpr int stage_count = 5;
  const sc_core::sc_time period(10, sc_core::SC_NS);
  sc_core::sc_clock clock("clock", period);
  sc_core::sc_vector<Stage> stages("stage", stage_count);
  std::array<sc_core::sc_signal<Latch>, stage_count> latches;
  for (int i = 0; i < stage_count; ++i) {
    stages[i].clk(clock);
    stages[i].in(latches[i]);
    stages[i].out(latches[(i + 1) % stage_count]);
  }
  sc_core::sc_start(period * static_cast<double>(cycles));
  return latches[0].read().pc == static_cast<std::uint16_t>(cycles) ? 0 : 1;
}
