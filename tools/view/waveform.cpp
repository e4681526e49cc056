#include "tools/view/waveform.hpp"

#include <fmt/format.h>

#include <functional>
#include <utility>

namespace lc3 {
namespace {

constexpr std::uint64_t period = 10;

struct Probe {
  std::string scope;
  std::string name;
  unsigned bits = 1;
  std::function<std::uint32_t(const StepView&)> read;
};

// These three change within a step.
enum : std::size_t { clock_signal, advance_signal, retire_signal };

#define LC3_PROBE(value) ([](const StepView& v) -> std::uint32_t { return v.value; })

const std::vector<Probe>& probes() {
  static const std::vector<Probe> all = [] {
    std::vector<Probe> list{{"", "clk_i"},
                            {"", "advance"},
                            {"", "retire_valid_o"},
                            {"", "fetch_addr_o", 16, LC3_PROBE(latches.fetch.pc)},
                            {"", "id_ex_a", 16, LC3_PROBE(latches.id_ex.a)},
                            {"", "id_ex_b", 16, LC3_PROBE(latches.id_ex.b)},
                            {"", "ex_mem_result", 16, LC3_PROBE(latches.ex_mem.result)},
                            {"", "ex_mem_store_data", 16, LC3_PROBE(latches.ex_mem.store_data)},
                            {"", "ex_mem_next_pc", 16, LC3_PROBE(latches.ex_mem.next_pc)},
                            {"", "mem_redirect", 1, LC3_PROBE(commit.redirect.valid)},
                            {"", "ex_redirect", 1, LC3_PROBE(report.redirect == Stage::ex)},
                            {"", "id_redirect", 1, LC3_PROBE(report.redirect == Stage::id)},
                            {"update", "result", 16, LC3_PROBE(latches.mem_wb.result)},
                            {"update", "psr", 16, LC3_PROBE(latches.registers.after.psr)},
                            {"hazards", "stall", 1, LC3_PROBE(hazards.stall)},
                            {"hazards", "id_a_from_mem", 1, LC3_PROBE(hazards.id_a == Stage::mem)},
                            {"hazards", "ex_a_from_mem", 1, LC3_PROBE(hazards.ex_a == Stage::mem)},
                            {"hazards", "ex_a_from_wb", 1, LC3_PROBE(hazards.ex_a == Stage::wb)},
                            {"hazards", "ex_b_from_mem", 1, LC3_PROBE(hazards.ex_b == Stage::mem)},
                            {"hazards", "ex_b_from_wb", 1, LC3_PROBE(hazards.ex_b == Stage::wb)},
                            {"hazards", "mem_b_from_wb", 1, LC3_PROBE(hazards.mem_b == Stage::wb)}};
    const auto add_slot = [&](const char* latch, auto slot) {
      list.push_back({latch, "valid", 1, [=](const StepView& v) { return slot(v.latches).valid; }});
      list.push_back(
          {latch, "stale", 1, [=](const StepView& v) { return slot(v.latches).overwritten; }});
      list.push_back({latch, "pc", 16, [=](const StepView& v) { return slot(v.latches).pc; }});
      list.push_back(
          {latch, "word", 16, [=](const StepView& v) { return slot(v.latches).instruction.word; }});
    };
    add_slot("if_id", [](const Latches& latches) { return latches.if_id; });
    add_slot("id_ex", [](const Latches& latches) { return latches.id_ex.slot; });
    add_slot("ex_mem", [](const Latches& latches) { return latches.ex_mem.slot; });
    add_slot("mem_wb", [](const Latches& latches) { return latches.mem_wb.slot; });
    return list;
  }();
  return all;
}

char code_of(std::size_t signal) { return static_cast<char>('A' + signal); }

}  // namespace

Waveform::Waveform(std::ostream& stream) : stream_(&stream), values_(probes().size(), UINT32_MAX) {
  stream << "$timescale 1ns $end\n$scope module TOP $end\n$scope module lc3_core $end\n";
  std::string scope;
  for (std::size_t signal = 0; signal < probes().size(); ++signal) {
    const Probe& probe = probes()[signal];
    if (probe.scope != scope) {
      stream << fmt::format("{}$scope module {} $end\n", scope.empty() ? "" : "$upscope $end\n",
                            probe.scope);
      scope = probe.scope;
    }
    stream << fmt::format("$var wire {} {} {}{} $end\n", probe.bits, code_of(signal), probe.name,
                          probe.bits > 1 ? " [15:0]" : "");
  }
  stream << "$upscope $end\n$upscope $end\n$upscope $end\n$enddefinitions $end\n";
}

void Waveform::step(const StepView& view) {
  const std::uint32_t cycles = view.report.cost.cycles();
  for (std::uint32_t n = 0; n < cycles; ++n) {
    begin_cycle(view.cycle + n);
    set(advance_signal, n + 1 == cycles ? 1 : 0);
    set(retire_signal, n == 0 && view.latches.mem_wb.slot.valid ? 1 : 0);
    for (std::size_t signal = retire_signal + 1; n == 0 && signal < values_.size(); ++signal) {
      set(signal, probes()[signal].read(view));
    }
    *stream_ << fmt::format("#{}\n", ((view.cycle + n) * period) + (period / 2));
    set(clock_signal, 0);
  }
  last_ = view;
}

void Waveform::finish() {
  if (!last_.committed.slot.valid) return;
  StepView view{.cycle = last_.cycle + last_.report.cost.cycles(),
                .latches = {.mem_wb = last_.committed}};
  view.latches.registers.after.psr = last_.committed.effect.psr;
  step(view);
}

void Waveform::begin_cycle(std::uint64_t cycle) {
  *stream_ << fmt::format("#{}\n", cycle * period);
  set(clock_signal, 1);
}

void Waveform::set(std::size_t signal, std::uint32_t value) {
  if (std::exchange(values_[signal], value) == value) return;
  *stream_ << (probes()[signal].bits == 1 ? fmt::format("{}{}\n", value, code_of(signal))
                                          : fmt::format("b{:016b} {}\n", value, code_of(signal)));
}

}  // namespace lc3
