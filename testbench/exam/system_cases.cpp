// Traps, interrupts, exceptions, devices and the edges of memory.
#include <fmt/format.h>

#include "testbench/exam/cases.hpp"

namespace lc3 {
namespace {

constexpr unsigned interrupt_delays = 24;

void make_stack(Script& s) {
  s.data({empty_word(), empty_word(), empty_word(), empty_word()});
  s.address(6, s.data({empty_word()}));
}

/// Returns to the next instruction with this PSR, and leaves room below the stack pointer.
void return_with(Script& s, Word psr) {
  const std::string next = s.label();
  s.data({empty_word(), empty_word()});
  s.address(6, s.data({".FILL " + next, fmt::format(".FILL x{:04X}", psr), empty_word()}));
  s.group({"RTI", s.showing(0), next + ":"});
}

/// `instruction` should go to the handler whose address is at `entry`.
void expect_entry(Script& s, const std::string& instruction, Word entry) {
  const std::string handler = s.label();
  s.vector(entry, handler);
  s.group({instruction, s.showing(0), handler + ":"});
}

void add_trap_cases(Suite& suite) {
  const bool stacked = suite.core->quirks.trap_uses_stack;
  // Cores often wire in x20 to x25, and a small program at x0000 covers the low vectors.
  for (const Word vector : {0x30, 0x4F, 0xB5, 0xFF}) {
    for (const Word value : {0x0001, 0x8000}) {
      suite.add(value == 1 ? "link" : "condition codes", [&](Script& s) {
        if (stacked) make_stack(s);
        s.constant(7, 0x7777);
        s.set_nzp(1, value);
        expect_entry(s, fmt::format("TRAP x{:02X}", vector), vector);
        // The third edition leaves the handler's condition codes open.
        if (value != 1 && !stacked) s.show_nzp();
        s.show(7);
        if (stacked) s.show(6);
      });
    }
  }
}

void add_return_cases(Suite& suite) {
  for (const Word psr : {0x0001, 0x0002, 0x0004, 0x0501, 0x8002}) {
    suite.add((psr & psr_user) != 0 ? "to user mode" : "return", [&](Script& s) {
      s.set_nzp(1, psr == 1 ? 0 : 1);
      return_with(s, psr);
      if (psr != 1) s.show_nzp();
      s.show(6);
    });
  }
  if (!suite.core->quirks.trap_uses_stack) return;
  suite.add("from a trap", [&](Script& s) {
    const std::string handler = s.label();
    make_stack(s);
    s.vector(0x4F, handler);
    s.set_nzp(1, 0x8000);
    s.op("TRAP x4F");
    s.show_nzp();
    s.show(6);
    s.end();
    s.place(handler);
    s.set_nzp(1, 1);
    s.op("RTI");
  });
}

Suite exception_suite(const CoreDescription& core, const Scaffold& scaffold) {
  Suite suite(core, scaffold, "exceptions");
  const auto add = [&](const std::string& variant, Word vector, const std::string& instruction) {
    suite.add(variant, [&](Script& s) {
      if (!core.quirks.starts_as_user) return_with(s, psr_user | flag_p);
      s.constant(2, 0x2FFF);
      expect_entry(s, instruction, core.quirks.vector_table + vector);
      s.show(6);
    });
  };
  if (core.forms.has("RES")) add("RTI in user mode", vectors::privilege, "RTI");
  if (core.quirks.access_control) {
    add("load from system space", vectors::access_violation, "LDR R1, R2, #0");
    add("store to system space", vectors::access_violation, "STR R0, R2, #0");
  }
  return suite;
}

void add_interrupt_case(Suite& suite, const std::string& variant, unsigned delay,
                        const std::function<void(Script&)>& prepare,
                        const std::function<void(Script&)>& work) {
  suite.add(variant, [&](Script& s) {
    const std::string handler = s.label();
    s.vector(suite.core->quirks.vector_table + suite.core->vector, handler);
    s.data({fmt::format(".FILL #{}", delay)}, "INTERRUPT_DELAY");
    prepare(s);
    s.group({s.showing(0, "INTERRUPT_ARM")});
    work(s);
    s.end();
    s.place(handler);
    s.group({s.showing(0, "INTERRUPT_ACK")});
    s.set_nzp(5, 0);
    s.constant(5, 0);
    s.op("RTI");
  });
}

Suite interrupt_suite(const CoreDescription& core, const Scaffold& scaffold) {
  Suite suite(core, scaffold, "interrupts");
  const auto arithmetic = [](Script& s) {
    s.group({"ADD R1, R0, #1", "ADD R1, R1, R1", "ADD R1, R1, #3", "ADD R1, R1, R1"});
    s.show(1);
    s.show_nzp();
    s.show(6);
  };
  const auto memory_and_jumps = [](Script& s) {
    const std::string word = s.data({".FILL x8001"});
    const std::string target = s.label();
    s.group({"LDI R1, " + s.data({".FILL " + word}), "BRn " + target, s.showing(0), target + ":",
             "STI R0, " + s.data({".FILL " + word})});
    s.show(1);
  };
  const auto in_mode = [](Word psr) {
    return [psr](Script& s) {
      return_with(s, psr);
      if ((psr & psr_user) != 0) s.constant(6, 0x6666);
    };
  };
  for (unsigned delay = 0; delay < interrupt_delays; ++delay) {
    add_interrupt_case(suite, "entry and return", delay, make_stack, arithmetic);
    add_interrupt_case(suite, "entry and return", delay, make_stack, memory_and_jumps);
    if (delay % 6 != 0 || core.quirks.starts_as_user) continue;
    add_interrupt_case(suite, "from user mode", delay, in_mode(psr_user | flag_p), arithmetic);
    add_interrupt_case(suite, "masked", delay, in_mode((core.priority << 8) | flag_p), arithmetic);
  }
  return suite;
}

/// Through a base register or a pointer, whichever the core has.
void add_access_cases(Suite& suite, const std::string& variant, Word address, bool stores) {
  suite.add(variant, [&](Script& s) {
    s.constant(2, address);
    if (stores) s.op("STR R0, R2, #0");
    if (address == reg::ddr) return;
    for (const unsigned reg : {1, 3}) {
      s.op(fmt::format("LDR R{}, R2, #0", reg));
      s.show(reg);
    }
  });
  suite.add(variant, [&](Script& s) {
    const std::string pointer = s.data({fmt::format(".FILL x{:04X}", address)});
    if (stores) s.op("STI R0, " + pointer);
    if (address == reg::ddr) return;
    s.op("LDI R1, " + pointer);
    s.show(1);
  });
}

}  // namespace

void add_system_opcode_cases(Suite& suite) {
  if (suite.row == "TRAP") add_trap_cases(suite);
  if (suite.row == "RTI") add_return_cases(suite);
  if (suite.row != "RES") return;
  suite.add("entry", [&](Script& s) {
    make_stack(s);
    expect_entry(s, ".FILL xD000", suite.core->quirks.vector_table + vectors::illegal_opcode);
    s.show(6);
  });
}

std::vector<Suite> system_suites(const CoreDescription& core, const Scaffold& scaffold) {
  Suite edges(core, scaffold, "edges of memory");
  Suite devices(core, scaffold, "devices");
  const Word last = core.first_address() + core.size - 1;
  // The small constants of an ADD scaffold are no addresses.
  if (scaffold.load != "ADD") {
    add_access_cases(edges, "last word", last, true);
    if (core.first_address() != core.start) {
      add_access_cases(edges, "first word", core.first_address(), true);
    }
    // Without a strobe, a data port shows reads that are none.
    if (!core.own_devices && (core.memory.read || !core.fetch.described())) {
      for (const Word address : {reg::kbsr, reg::kbdr, reg::dsr}) {
        add_access_cases(devices, "read", address, false);
      }
      add_access_cases(devices, "write", reg::ddr, true);
    }
  }
  Suite interrupts(core, scaffold, "interrupts");
  if (core.request && !scaffold.store.empty()) interrupts = interrupt_suite(core, scaffold);
  return {edges, devices, interrupts, exception_suite(core, scaffold)};
}

}  // namespace lc3
