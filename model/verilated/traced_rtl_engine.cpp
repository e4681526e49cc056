// The same core, Verilated again with tracing, which would slow every other run.
#include <Vlc3_traced.h>
#include <verilated_vcd_c.h>

#include <ostream>

#include "model/verilated/rtl_engine.hpp"
#include "model/verilated/simulation.hpp"
#include "model/verilated/testbench.hpp"

namespace lc3 {
namespace {

class StreamFile final : public VerilatedVcdFile {
 public:
  explicit StreamFile(std::ostream& stream) : stream_(&stream) {}
  bool open(const std::string& /*name*/) override { return true; }
  void close() override {}
  // Verilator aborts at a failed write, so that is left to the stream's owner.
  ssize_t write(const char* bytes, ssize_t size) override {
    stream_->write(bytes, size);
    return size;
  }

 private:
  std::ostream* stream_;
};

/// Cycle n lasts from 10n to 10n + 10 ns, and starts with the clock's rising edge.
class TracedSimulation {
 public:
  explicit TracedSimulation(std::ostream& stream) : file_(stream) {
    context_.traceEverOn(true);
    core_.trace(&vcd_, all_levels);
    vcd_.set_time_unit("1ns");
    vcd_.set_time_resolution("1ns");
    vcd_.open("");
    core_.clk_i = 1;
  }

  Vlc3_traced& core() { return core_; }
  void settle() { core_.eval(); }

  void cycle() {
    // The testbench has set this cycle's inputs by now, so they show from its start.
    for (const bool high : {true, false}) {
      core_.clk_i = high;
      core_.eval();
      vcd_.dump(time_);
      time_ += half_period;
    }
    core_.clk_i = 1;
    core_.eval();
  }

  void flush() {
    vcd_.dump(time_);
    vcd_.dump(time_ + half_period);
    vcd_.close();
  }

  TracedSimulation(const TracedSimulation&) = delete;
  TracedSimulation& operator=(const TracedSimulation&) = delete;
  ~TracedSimulation() { flush(); }

 private:
  static constexpr int all_levels = 99;
  static constexpr std::uint64_t half_period = 5;

  SingleThreadedContext context_;
  Vlc3_traced core_{&context_};
  StreamFile file_;
  VerilatedVcdC vcd_{&file_};
  std::uint64_t time_ = 0;
};

}  // namespace

std::unique_ptr<Engine> make_traced_rtl_engine(const Config& config, Rules rules,
                                               const CpuState& start, Board& board,
                                               std::ostream& vcd) {
  return std::make_unique<Testbench<TracedSimulation>>(config, rules, start, board, vcd);
}

}  // namespace lc3
