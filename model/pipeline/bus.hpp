// Routes MEM's transactions by address.
#pragma once

#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include "model/isa/memory_map.hpp"
#include "model/pipeline/ports.hpp"

namespace lc3 {

class Bus : public sc_module {
 public:
  using Branch = tlm_utils::simple_initiator_socket<Bus, 16>;

  tlm_utils::simple_target_socket<Bus, 16> processor{"processor"};
  Branch ram{"ram"};
  Branch keyboard{"keyboard"};
  Branch display{"display"};
  Branch system{"system"};

  explicit Bus(const sc_module_name& name) : sc_module(name) {
    processor.register_b_transport(this, &Bus::b_transport);
  }

 private:
  void b_transport(tlm::tlm_generic_payload& payload, sc_core::sc_time& delay) {
    route(static_cast<Word>(payload.get_address()))->b_transport(payload, delay);
  }

  Branch& route(Word address) {
    if (!is_device(address)) return ram;
    if (address <= reg::kbdr) return keyboard;
    return address <= reg::ddr ? display : system;
  }
};

}  // namespace lc3
