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
  std::function<std::uint32_t(const Step&)> read;
};

// These three change within a step.
enum : std::size_t { clock_signal, advance_signal, retire_signal };

#define LC3_PROBE(value) ([=](const Step& v) -> std::uint32_t { return value; })

auto redirects(Stage stage) { return LC3_PROBE(v.squash && v.squash->stage == stage); }
auto forwards(Stage from, Stage into, unsigned operand) {
  return LC3_PROBE(v.in(into).operands[operand].from == from);
}

const std::vector<Probe>& probes() {
  static const std::vector<Probe> all = [] {
    std::vector<Probe> list{
        {"", "clk_i"},
        {"", "advance"},
        {"", "retire_valid_o"},
        {"", "fetch_addr_o", 16, LC3_PROBE(v.fetch_pc)},
        {"", "id_ex_a", 16, LC3_PROBE(v.stages[2].operands[0].latched)},
        {"", "id_ex_b", 16, LC3_PROBE(v.stages[2].operands[1].latched)},
        {"", "ex_mem_result", 16, LC3_PROBE(v.stages[3].result)},
        {"", "ex_mem_store_data", 16, LC3_PROBE(v.stages[3].operands[1].latched)},
        {"", "ex_mem_next_pc", 16, LC3_PROBE(v.stages[3].next_pc)},
        {"", "mem_redirect", 1, redirects(Stage::mem)},
        {"", "ex_redirect", 1, redirects(Stage::ex)},
        {"", "id_redirect", 1, redirects(Stage::id)},
        {"update", "result", 16, LC3_PROBE(v.stages[4].result)},
        {"update", "psr", 16, LC3_PROBE(v.cpu.psr)},
        {"hazards", "stall", 1, LC3_PROBE(v.hazard && v.hazard->stalls)},
        {"hazards", "id_a_from_mem", 1, forwards(Stage::mem, Stage::id, 0)},
        {"hazards", "ex_a_from_mem", 1, forwards(Stage::mem, Stage::ex, 0)},
        {"hazards", "ex_a_from_wb", 1, forwards(Stage::wb, Stage::ex, 0)},
        {"hazards", "ex_b_from_mem", 1, forwards(Stage::mem, Stage::ex, 1)},
        {"hazards", "ex_b_from_wb", 1, forwards(Stage::wb, Stage::ex, 1)},
        {"hazards", "mem_b_from_wb", 1, forwards(Stage::wb, Stage::mem, 1)}};
    for (unsigned n = 1; const char* latch : {"if_id", "id_ex", "ex_mem", "mem_wb"}) {
      list.push_back({latch, "valid", 1, LC3_PROBE(v.stages[n].full())});
      list.push_back({latch, "stale", 1, LC3_PROBE(v.stages[n].overwritten)});
      list.push_back({latch, "pc", 16, LC3_PROBE(v.stages[n].full() ? v.stages[n].pc : 0)});
      list.push_back({latch, "word", 16, LC3_PROBE(v.stages[n].instruction.word)});
      ++n;
    }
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

void Waveform::step(const Step& view) {
  const std::uint32_t cycles = view.cycles;
  for (std::uint32_t n = 0; n < cycles; ++n) {
    begin_cycle(view.cycle + n);
    set(advance_signal, n + 1 == cycles ? 1 : 0);
    set(retire_signal, n == 0 && view.retires ? 1 : 0);
    for (std::size_t signal = retire_signal + 1; n == 0 && signal < values_.size(); ++signal) {
      set(signal, probes()[signal].read(view));
    }
    *stream_ << fmt::format("#{}\n", ((view.cycle + n) * period) + (period / 2));
    set(clock_signal, 0);
  }
  last_ = view;
}

void Waveform::finish() {
  if (last_.commits) step(closing_step(last_));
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
