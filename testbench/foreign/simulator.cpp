#include "testbench/foreign/simulator.hpp"

#include <fmt/format.h>

#include <bit>
#include <csignal>
#include <fstream>

#include "model/image/readmemh.hpp"
#include "model/support/files.hpp"
#include "model/support/text.hpp"
#include "testbench/foreign/builders.hpp"

namespace lc3 {
namespace {

namespace fs = std::filesystem;

constexpr std::size_t max_log_bytes = std::size_t{256} << 20;

/// Without OutputFile's care, which thousands of scratch files do not need.
void put(const fs::path& path, const std::string& text) {
  if (!(std::ofstream(path) << text << std::flush)) {
    throw SetupError(path.string() + ": error: cannot write this scratch file");
  }
}

std::string why_it_ended(const Finished& done) {
  if (done.status == -SIGKILL || done.status == -SIGXCPU) {
    return "time stood still in the simulation; is there a combinational loop?";
  }
  for (const std::string_view line : split_lines(done.output)) {
    if (done.status != 0 && line.starts_with("%Error")) return errors_in(std::string(line));
  }
  return "the core ended the simulation, as with $finish";
}

}  // namespace

CoreSimulator::CoreSimulator(CoreDescription& core, SimulatorKind kind)
    : core_(&core), kind_(kind) {
  if (core.sources.empty()) core.fail({"", "sources"}, "is missing; list the Verilog files");
  if (!core.top) core.fail({"", "top"}, "is missing; name the top module");
  const Design design = elaborate(core, scratch_.path());
  std::uint32_t words = memory_words;
  std::uint32_t first_index = 0;
  for (const CoreSignal& path : {core.fetch.array, core.memory.array}) {
    if (!path) continue;
    words = std::min(words, find_array(core, design, path).words);
    first_index = find_array(core, design, path).first_index;
  }
  core.settle_memory(words, first_index);
  const Bench bench = write_bench(core, design);
  command_ = kind == SimulatorKind::icarus
                 ? build_with_icarus(core, design, bench, scratch_.path())
                 : build_with_verilator(core, design, bench, scratch_.path(),
                                        kind == SimulatorKind::counting);
  if (kind == SimulatorKind::verilator) warnings_ = design.warnings;
}

/// The core's own $readmemh, as of microcode, looks beside the description.
Finished CoreSimulator::simulate(std::vector<std::string> plusargs, unsigned cpu_seconds) const {
  if (kind_ == SimulatorKind::icarus) {
    plusargs.insert(plusargs.begin(), command_.begin(), command_.end());
    return run_program(plusargs, cpu_seconds, core_->folder());
  }
  std::unique_lock lock(idle_mutex_);
  if (idle_.empty())
    idle_.push_back(std::make_unique<Process>(command_, 1U << 30, core_->folder()));
  auto bench = std::move(idle_.back());
  idle_.pop_back();
  lock.unlock();
  std::string request = std::to_string(cpu_seconds) + '\0';
  for (const std::string& word : plusargs) request += word + '\0';
  Finished done = bench->ask(request + '\0');
  lock.lock();
  if (bench->running()) idle_.push_back(std::move(bench));
  return done;
}

CoreLog CoreSimulator::run(const Stimulus& stimulus, const Variation& variation) const {
  const std::string stem = scratch_.path() / fmt::format("run{}", runs_++);
  std::vector<std::string> plusargs;
  const auto set = [&plusargs](std::string_view name, const auto& value) {
    plusargs.push_back(fmt::format("+{}={}", name, value));
  };
  put(stem + ".hex", write_readmemh(stimulus.image));
  set("image", stem + ".hex");
  set("log", stem + ".log");
  if (variation.waveform) set("vcd", stem + ".vcd");
  if (kind_ == SimulatorKind::counting) set("counts", stem + ".counts");
  if (!stimulus.keys.empty()) {
    std::string keys = "@0\n";
    for (const unsigned char key : stimulus.keys) keys += fmt::format("{:04X}\n", key);
    put(stem + ".keys", keys);
    set("keys", stem + ".keys");
    set("key_count", stimulus.keys.size());
  }
  const unsigned reset_cycles = core_->reset || core_->run ? core_->reset_cycles : 0;
  set("cycles", std::min<std::uint64_t>(stimulus.max_cycles + 2ULL * reset_cycles, 1U << 30));
  set("events", stimulus.events);
  set("changes", stimulus.changes);
  if (stimulus.last_word) set("last_word", *stimulus.last_word);
  if (stimulus.arm) set("arm", *stimulus.arm);
  if (stimulus.ack) set("ack", *stimulus.ack);
  set("delay", stimulus.delay);
  set("start", core_->start);
  set("base", core_->first_address());
  set("size", core_->size);
  set("mask", std::bit_ceil(core_->size) - 1);
  set("reset_cycles", reset_cycles);
  set("falling", int{core_->falling_edge != variation.flip_edge});
  set("flip_reset", int{variation.flip_reset});
  set("latency", variation.latency.value_or(core_->memory.latency));
  set("fetch_latency", variation.latency.value_or(core_->fetch.latency));
  set("steady", int{variation.steady});
  set("skew", variation.skew);
  for (const auto& [port, value] : core_->inputs) set("input_" + port.text, value);

  const Finished done = simulate(plusargs, 3 + stimulus.max_cycles / 2000);
  const auto written = [&stem](const char* ending) {
    return fs::exists(stem + ending) ? read_own_file(stem + ending, max_log_bytes) : "";
  };
  const std::string text = written(".log");
  const std::size_t whole_lines = text.rfind('\n') + 1;
  CoreLog log = whole_lines == 0 ? CoreLog{.tier = core_->watch.tier}
                                 : parse_core_log(text.substr(0, whole_lines), stem + ".log");
  if (!log.cycles) log.cut_short = why_it_ended(done);
  for (const std::string_view line : split_lines(done.output)) {
    const bool lacks = line.find("not found") != line.npos || line.find("to open") != line.npos;
    if (lacks && line.find("$readmem") != line.npos) log.unread_file = line;
  }
  log.first_cycle = reset_cycles;
  log.waveform = written(".vcd");
  log.counts = written(".counts");
  for (const char* ending : {".hex", ".log", ".keys", ".vcd", ".counts"}) fs::remove(stem + ending);
  return log;
}

}  // namespace lc3
