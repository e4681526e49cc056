// Two LC-3 cores that share a memory and a peripheral. docs/systemc.md walks through it.
#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <iostream>
#include <lc3pipe/modules.hpp>

using sc_core::SC_NS;
using sc_core::sc_time;

// One register. Writing a number raises the interrupt, and reading its square lowers it.
struct Squarer : sc_core::sc_module {
  tlm_utils::simple_target_socket<Squarer> socket{"socket"};
  sc_core::sc_out<bool> irq{"irq"};
  lc3::Word square = 0;

  explicit Squarer(const sc_core::sc_module_name& name) : sc_module(name) {
    socket.register_b_transport(this, &Squarer::b_transport);
  }

  void b_transport(tlm::tlm_generic_payload& payload, sc_time& delay) {
    wait(delay + sc_time(25, SC_NS));
    delay = sc_core::SC_ZERO_TIME;
    if (payload.is_write()) {
      std::memcpy(&square, payload.get_data_ptr(), sizeof square);
      square *= square;
    } else {
      std::memcpy(payload.get_data_ptr(), &square, sizeof square);
    }
    irq.write(payload.is_write());
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
  }
};

// Adds up one core's lost cycles.
struct Losses : tlm::tlm_analysis_if<lc3::Retirement> {
  void write(const lc3::Retirement& event) override { lost += event.lost; }
  lc3::Lost lost;
};

struct Processor {
  Processor(const char* name, lc3::Word start, lc3::SharedBoard& board, lc3::Bus& bus)
      : core(name, {.period = sc_time(10, SC_NS), .start = start}), traps(board) {
    core.fetch(bus.fetch);
    core.data(bus.data);
    core.service(traps);
    core.retirements(losses);
  }

  void report() const {
    const lc3::Lost& lost = losses.lost;
    std::cout << core.name() << ": " << core.progress().cycle
              << " cycles = " << core.progress().instructions << " instructions + " << lost.fill
              << " fill + " << lost.data << " data + " << lost.control << " control + "
              << lost.memory << " memory + " << lost.trap << " trap\n";
  }

  lc3::Core core;
  lc3::HostTraps traps;
  Losses losses;
};

int sc_main(int argc, char** argv) {
  lc3::ScriptedConsole console;
  lc3::SharedBoard board(console);
  board.load({argc > 1 ? argv[1] : "two_cores.asm"});

  lc3::Bus bus("bus");
  lc3::RamModule ram("ram", board);
  Squarer squarer("squarer");
  ram.add_to(bus);
  bus.add_device(squarer.socket, 0xFE40, 0xFE40);

  Processor sender("sender", 0x3000, board, bus);
  Processor waiter("waiter", 0x4000, board, bus);
  lc3::InterruptLine line("line", {.vector = 0x90, .priority = 4});
  squarer.irq(line);
  waiter.core.interrupt(line);

  sc_core::sc_start(1, sc_core::SC_MS);
  std::cout << console.output();
  sender.report();
  waiter.report();
  return sender.core.stop() == lc3::Stop::halt && waiter.core.stop() == lc3::Stop::halt ? 0 : 1;
}
