// The core in platforms other than lc3's. SystemC elaborates once, so each test has a process.
#include <gmock/gmock.h>
#include <tlm_utils/peq_with_get.h>
#include <tlm_utils/simple_initiator_socket.h>
#include <tlm_utils/simple_target_socket.h>

#include <cstring>
#include <deque>

#include "model/assembler/assembler.hpp"
#include "model/pipeline/signal.hpp"
#include "model/platform/modules.hpp"
#include "model/run/session.hpp"
#include "testbench/generator/generator.hpp"

namespace lc3 {
namespace {

using sc_core::SC_NS;
using sc_core::sc_time;
using tlm::tlm_generic_payload;

/// The failures of `body` go to stderr, where the parent shows them.
void in_own_process(const std::function<void()>& body) {
  const auto run = [&] {
    body();
    const auto& result = *testing::UnitTest::GetInstance()->current_test_info()->result();
    for (int n = 0; n < result.total_part_count(); ++n) std::cerr << result.GetTestPartResult(n);
    _exit(result.Failed() ? 1 : 0);
  };
  EXPECT_EXIT(run(), testing::ExitedWithCode(0), "");
}

Program assembled(const std::string& source) {
  std::vector<std::string> warnings;
  return {{assemble(source, "test.asm", warnings)}};
}

/// The ways in which the base protocol lets a target answer.
enum class Style : std::uint8_t { annotates, blocks, responds_at_once, four_phases };

struct SlowMemory : sc_module {
  SlowMemory(const sc_module_name& name, std::span<Word> storage, Style way, const sc_time& time)
      : sc_module(name), words(storage), style(way), latency(time) {
    LC3_HAS_PROCESS(SlowMemory);
    socket.register_transport_dbg(this, &SlowMemory::access);
    if (style == Style::annotates || style == Style::blocks) {
      socket.register_b_transport(this, &SlowMemory::b_transport);
    } else {
      socket.register_nb_transport_fw(this, &SlowMemory::nb_transport_fw);
    }
    SC_METHOD(respond);
    sensitive << due.get_event();
    dont_initialize();
  }

  // NOLINTNEXTLINE(readability-make-member-function-const): a socket takes no const method.
  unsigned access(tlm_generic_payload& payload) {
    Word& word = words[payload.get_address() / 2];
    if (payload.is_read()) std::memcpy(payload.get_data_ptr(), &word, 2);
    if (payload.is_write()) std::memcpy(&word, payload.get_data_ptr(), 2);
    payload.set_response_status(tlm::TLM_OK_RESPONSE);
    return 2;
  }
  /// As in lc3, the device page never waits.
  sc_time wait_for(const tlm_generic_payload& payload) const {
    return payload.get_address() / 2 >= device_page ? sc_core::SC_ZERO_TIME : latency;
  }
  void b_transport(tlm_generic_payload& payload, sc_time& delay) {
    delay += wait_for(payload);
    if (style == Style::blocks) wait(std::exchange(delay, sc_core::SC_ZERO_TIME));
    access(payload);
  }
  tlm::tlm_sync_enum nb_transport_fw(tlm_generic_payload& payload, tlm::tlm_phase& phase,
                                     sc_time& delay) {
    EXPECT_TRUE(payload.has_mm());
    EXPECT_EQ(phase, open ? tlm::END_RESP : tlm::BEGIN_REQ);
    open = !open;
    if (!open) return tlm::TLM_COMPLETED;
    EXPECT_EQ(payload.get_response_status(), tlm::TLM_INCOMPLETE_RESPONSE);
    access(payload);
    if (style == Style::four_phases) {
      due.notify(payload, delay + wait_for(payload));
      phase = tlm::END_REQ;
    } else {
      delay += wait_for(payload);
      phase = tlm::BEGIN_RESP;
    }
    return tlm::TLM_UPDATED;
  }
  void respond() {
    tlm::tlm_phase phase = tlm::BEGIN_RESP;
    sc_time delay;
    open = socket->nb_transport_bw(*due.get_next_transaction(), phase, delay) == tlm::TLM_ACCEPTED;
  }

  tlm_utils::simple_target_socket<SlowMemory> socket{"socket"};
  tlm_utils::peq_with_get<tlm_generic_payload> due{"due"};
  std::span<Word> words;
  Style style;
  sc_time latency;
  bool open = false;
};

struct Events final : tlm::tlm_analysis_if<Retirement>, Observer {
  void write(const Retirement& event) override { all.push_back(event); }
  bool retire(const Retirement& event) override {
    write(event);
    return true;
  }
  std::vector<Retirement> all;
};

struct Computer : sc_module {
  Computer(const sc_module_name& name, const std::string& source, const CoreSettings& settings = {})
      : sc_module(name), core("core", settings) {
    assembled(source).copy_to(board.board().memory);
    core.service(traps);
    core.retirements(events);
  }
  void join_bus() {
    core.fetch(bus.fetch);
    core.data(bus.data);
  }

  ScriptedConsole console;
  SharedBoard board{console};
  HostTraps traps{board};
  Events events;
  Core core;
  Bus bus{"bus"};
};

std::vector<Retirement> on_fast_engine(const std::string& source, const Timing& timing) {
  ScriptedConsole console;
  Session session(assembled(source), {.engine = EngineKind::fast, .timing = timing}, console);
  Events events;
  session.add(events);
  session.run();
  return events.all;
}

std::string random_source(unsigned seed) {
  return generate({.seed = seed, .length = 80, .rounds = 1, .self_modifying = true}).source;
}

Timing random_timing(unsigned seed) {
  return {.forwarding = static_cast<Forwarding>(seed / 4 % 4),
          .resolve = static_cast<Stage>(1 + (seed % 3)),
          .branch = static_cast<BranchPolicy>(seed / 2 % 8)};
}

TEST(Platform, every_way_of_answering_gives_the_cycles_of_that_latency) {
  in_own_process([] {
    std::deque<Computer> computers;
    std::deque<SlowMemory> memories;
    for (unsigned seed = 0; seed < 32; ++seed) {
      const auto name = [](const char* stem) { return sc_core::sc_gen_unique_name(stem); };
      Computer& computer = computers.emplace_back(name("c"), random_source(seed),
                                                  CoreSettings{.timing = random_timing(seed)});
      const auto memory = [&]() -> SlowMemory& {
        return memories.emplace_back(name("m"), computer.board.memory(),
                                     static_cast<Style>(seed % 4), sc_time(15, SC_NS));
      };
      computer.bus.add_memory(memory().socket);
      if (seed < 16) {
        computer.join_bus();
      } else {
        computer.core.fetch(memory().socket);
        computer.core.data(memory().socket);
      }
    }
    sc_core::sc_start();
    for (unsigned seed = 0; seed < 32; ++seed) {
      Timing timing = random_timing(seed);
      timing.mem_latency = 3;  // Its own cycle, and 15 ns rounded up.
      EXPECT_EQ(computers[seed].core.stop(), Stop::halt) << seed;
      EXPECT_TRUE(computers[seed].events.all == on_fast_engine(random_source(seed), timing))
          << seed;
    }
  });
}

TEST(Platform, caches_in_front_of_the_ram_give_the_cycles_of_lc3) {
  in_own_process([] {
    const CoreSettings settings{.timing = {.icache = {{16, 2, 2}},
                                           .dcache = {{8, 2, 1}},
                                           .mem_latency = 4,
                                           .mem_jitter = 2,
                                           .unified_memory = true}};
    Computer computer("c", random_source(1), settings);
    CacheModule icache("icache", settings, CacheModule::Side::fetch);
    CacheModule dcache("dcache", settings, CacheModule::Side::data);
    RamModule ram("ram", computer.board);
    computer.core.fetch(icache.core);
    computer.core.data(dcache.core);
    icache.memory(computer.bus.fetch);
    dcache.memory(computer.bus.data);
    icache.share_port_with(dcache);
    computer.bus.add_memory(ram.socket);
    sc_core::sc_start();
    EXPECT_TRUE(computer.events.all == on_fast_engine(random_source(1), settings.timing));
  });
}

constexpr auto loads_far = ".ORIG x3000\nLDI R0, FAR\nHALT\nFAR .FILL x8000\n.END";

TEST(Platform, a_target_s_thousand_cycles_are_the_core_s) {
  in_own_process([] {
    Computer computer("c", loads_far);
    RamModule near("near", computer.board);
    RamModule far("far", computer.board, sc_time(10'000, SC_NS), 0x8000);
    computer.join_bus();
    computer.bus.add_memory(near.socket, 0, 0x7FFF);
    computer.bus.add_memory(far.socket, 0x8000, 0xFFFF);
    computer.board.memory()[0x8000] = 42;
    sc_core::sc_start();
    // Two instructions, the fill, and the LDI's second access.
    EXPECT_EQ(computer.core.progress().cycle, 2 + 4 + 1 + 1000);
    EXPECT_EQ(sc_core::sc_time_stamp(), sc_time(10 * 1006, SC_NS));
    EXPECT_EQ(computer.core.state().r[0], 42);
  });
}

TEST(Platform, an_error_response_stops_the_core_with_its_address_but_not_on_a_wrong_path) {
  in_own_process([] {
    std::deque<Computer> computers;
    std::deque<RamModule> rams;
    for (const char* source :
         {loads_far, ".ORIG x3000\nNOP\nNOP\nNOP\n.END", ".ORIG x3000\nNOP\nNOP\nHALT\n.END"}) {
      Computer& computer = computers.emplace_back(sc_core::sc_gen_unique_name("c"), source);
      computer.join_bus();
      computer.bus.add_memory(
          rams.emplace_back(sc_core::sc_gen_unique_name("r"), computer.board).socket, 0, 0x3002);
    }
    sc_core::sc_start();
    EXPECT_EQ(computers[0].core.stop(), Stop::fault);
    EXPECT_EQ(computers[0].core.bus_error().value().address, 0x8000);
    EXPECT_EQ(computers[0].core.progress().instructions, 0);
    EXPECT_EQ(computers[1].core.bus_error().value().address, 0x3003);
    EXPECT_EQ(computers[1].core.progress().instructions, 3);
    EXPECT_EQ(computers[2].core.stop(), Stop::halt);
  });
}

TEST(Platform, two_cores_take_turns_at_a_target) {
  in_own_process([] {
    Computer computer("c", loads_far);
    Core second("second");
    HostTraps traps(computer.board);
    RamModule ram("ram", computer.board);
    SlowMemory slow("slow", computer.board.memory(), Style::four_phases, sc_time(50, SC_NS));
    computer.join_bus();
    second.fetch(computer.bus.fetch);
    second.data(computer.bus.data);
    second.service(traps);
    computer.bus.add_memory(ram.socket);
    computer.bus.add_device(slow.socket, 0x8000, 0x8000);
    sc_core::sc_start();
    EXPECT_THAT((std::array{computer.core.progress().cycle, second.progress().cycle}),
                testing::UnorderedElementsAre(7 + 5, 7 + 10));
  });
}

TEST(Platform, a_reset_starts_the_core_afresh_even_within_an_access) {
  in_own_process([] {
    Computer computer("c", loads_far);
    sc_core::sc_signal<bool> reset("reset", true);
    SlowMemory slow("slow", computer.board.memory(), Style::four_phases, sc_time(20, SC_NS));
    computer.join_bus();
    computer.bus.add_memory(slow.socket);
    computer.core.reset(reset);
    const auto hold = [&](bool level, double nanoseconds) {
      reset.write(level);
      sc_core::sc_start(nanoseconds, SC_NS);
    };
    hold(true, 1000);
    EXPECT_TRUE(computer.events.all.empty());
    hold(false, 1000);
    const auto first = std::exchange(computer.events.all, {});
    EXPECT_EQ(first.size(), 2);
    hold(true, 10);
    hold(false, 45);
    hold(true, 1);
    hold(false, 1000);
    EXPECT_TRUE(computer.events.all == first);
  });
}

TEST(Platform, no_step_begins_during_a_reset_and_a_cleared_mcr_does_not_outlast_it) {
  in_own_process([] {
    Computer computer("c", ".ORIG x3000\nNOP\nSTI R0, MCR\nMCR .FILL xFFFE\n.END");
    sc_core::sc_signal<bool> reset("reset");
    RamModule ram("ram", computer.board);
    DeviceModule mcr("mcr", computer.board, 0xFFFE, 0xFFFE);
    computer.join_bus();
    ram.add_to(computer.bus);
    mcr.add_to(computer.bus);
    EXPECT_THROW(mcr.add_to(computer.bus), std::invalid_argument);
    computer.core.reset(reset);
    // The NOP would commit at 30 ns.
    for (const auto& [nanoseconds, events] : {std::pair{25, 0}, {100, 2}, {100, 4}}) {
      reset.write(false);
      sc_core::sc_start(nanoseconds, SC_NS);
      reset.write(true);
      sc_core::sc_start(50, SC_NS);
      EXPECT_EQ(computer.events.all.size(), events);
    }
  });
}

TEST(Platform, our_targets_take_only_whole_words) {
  in_own_process([] {
    struct Prober : sc_module {
      explicit Prober(const sc_module_name& name) : sc_module(name) {}
      tlm_utils::simple_initiator_socket<Prober> socket{"socket"};
    } prober("prober");
    ScriptedConsole console;
    SharedBoard board(console);
    RamModule ram("ram", board);
    prober.socket(ram.socket);
    sc_core::sc_start(sc_core::SC_ZERO_TIME);
    std::array<unsigned char, 4> bytes{1, 1, 1, 1};
    const auto write = [&](std::uint64_t address, unsigned length, bool enables) {
      tlm_generic_payload payload;
      payload.set_write();
      payload.set_address(address);
      payload.set_data_ptr(bytes.data());
      payload.set_data_length(length);
      if (enables) payload.set_byte_enable_ptr(bytes.data());
      sc_time delay;
      prober.socket->b_transport(payload, delay);
      return payload.get_response_status();
    };
    EXPECT_EQ(write(1, 2, false), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(write(0x20000, 2, false), tlm::TLM_ADDRESS_ERROR_RESPONSE);
    EXPECT_EQ(write(0, 4, false), tlm::TLM_BURST_ERROR_RESPONSE);
    EXPECT_EQ(write(0, 2, true), tlm::TLM_BYTE_ENABLE_ERROR_RESPONSE);
    EXPECT_EQ(write(2, 2, false), tlm::TLM_OK_RESPONSE);
    EXPECT_THAT(std::vector(board.memory().begin(), board.memory().begin() + 3),
                testing::ElementsAre(0, 0x0101, 0));
  });
}

}  // namespace
}  // namespace lc3
