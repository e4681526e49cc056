#include "testbench/foreign/bench.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include "model/support/nearest.hpp"
#include "testbench/foreign/expression.hpp"
#include "testbench/foreign/shipped.hpp"

namespace lc3 {
namespace {

std::string leaf(const std::string& path) { return path.substr(path.rfind('.') + 1); }

class Wiring {
 public:
  Wiring(const CoreDescription& core, const Design& design) : core_(&core), design_(&design) {
    bench_.text = shipped::lc3_bench.substr(0, shipped::lc3_bench.find("  // THE CORE"));
  }

  Bench finish() && {
    if (core_->clocks.empty()) core_->fail({"", "clock"}, "is missing; name the clock's port");
    if (!core_->memory.described()) {
      core_->fail({"", "memory"}, "is missing; name an `array`, or the signals of a port");
    }
    for (const CoreSignal& clock : core_->clocks) drive(clock, "clock");
    drive(core_->reset, "reset");
    drive(core_->run, "running");
    drive(core_->request, "request");
    for (const auto& [port, value] : core_->inputs) {
      const std::string name = fmt::format("input_{}", port.text);
      line("reg [63:0] {0} = 0;\n  initial if (!$value$plusargs(\"{0}=%d\", {0})) $finish;", name);
      drive(port, name);
    }
    wire_memory();
    wire_arrays();
    wire_monitor();
    instantiate();
    bench_.text += "endmodule\n";
    return std::move(bench_);
  }

 private:
  template <class... Values>
  void line(fmt::format_string<Values...> pattern, Values&&... values) {
    bench_.text += fmt::format("  {}\n", fmt::format(pattern, std::forward<Values>(values)...));
  }

  void from(const CoreSignal& signal) {
    bench_.origins[std::ranges::count(bench_.text, '\n') + 1] = signal;
  }

  /// As the testbench must write it. Icarus cannot reach an enum's item by a dotted name.
  std::string scoped(const CoreSignal& signal) const {
    return map_names(signal.text, [this](const std::string& name) {
      const auto constant = design_->constants.find(leaf(name));
      const bool is_constant = design_->find(name) == nullptr &&
                               constant != design_->constants.end() && constant->second.size() == 1;
      return is_constant ? *constant->second.begin() : "dut." + name;
    });
  }

  /// Declares `name`, `width` bits wide, as the signal, or as `otherwise` if none was given.
  void tap(const std::string& name, unsigned width, const CoreSignal& signal,
           const std::string& otherwise = "0") {
    const std::string value = signal ? fmt::format("({})", scoped(signal)) : otherwise;
    if (signal) from(signal);
    line("wire [{}:0] {} = {};", width - 1, name, width == 1 ? value + " ? 1'b1 : 1'b0" : value);
  }

  void drive(const CoreSignal& port, const std::string& value,
             const std::string& direction = "input") {
    if (!port) return;
    std::vector<std::string> candidates;
    for (const Variable& each : design_->variables) {
      if (each.direction == direction) candidates.push_back(each.path);
    }
    if (std::ranges::count(candidates, port.port()) == 0) {
      core_->fail(port, fmt::format("{} has no {} {}{} Its {}s are: {}", design_->top, direction,
                                    port.port(), did_you_mean(port.port(), candidates, "."),
                                    direction, fmt::join(candidates, ", ")));
    }
    if (!connections_.emplace(port.port(), (port.active_low() ? "!" : "") + value).second) {
      core_->fail(port, fmt::format("{} is driven by another key too", port.port()));
    }
  }

  void wire_port(const CoreMemory& port, const std::string& name, const std::string& rest) {
    line("wire [15:0] {0}_data;\n  wire {0}_ready;", name);
    line(
        "lc3_port #({1}) {0}_port (.sample(sample), .drive(drive), .steady(steady[0]),\n"
        "    .data({0}_data), .ready({0}_ready), {2});",
        name, port.ready ? 1 : 0, rest);
    drive(port.read_data, name + "_data");
    drive(port.ready, name + "_ready");
  }

  void wire_memory() {
    const CoreMemory& port = core_->memory;
    tap("core_address", 16, port.address);
    tap("core_write", 1, port.write);
    tap("core_read", 1, port.read, "!core_write");
    if (port.data) {
      line("wire [15:0] shared_data = read && !write ? memory_data : 16'bz;");
      drive(port.data, "shared_data", "inout");
    }
    tap("core_write_data", 16, port.write_data, port.data ? "shared_data" : "0");
    line("assign address = base[15:0] + ((core_address - base[15:0]) & mask[15:0]);");
    line("assign write = core_write && !in_reset, read = core_read, write_data = core_write_data;");
    line("wire [15:0] raw_word = memory[address];\n  assign plain_word = defined(raw_word);");
    wire_port(port, "memory",
              ".latency(latency[4:0]), .read(read), .write(write), .word(word), .store(store)");
    if (port.is_port()) line("always @(posedge sample) if (store) memory[address] = write_data;");

    if (!core_->fetch.is_port()) return;
    tap("fetch_address", 16, core_->fetch.address);
    tap("fetch_read", 1, core_->fetch.read, "1");
    line(
        "wire [15:0] fetch_word = memory[base[15:0] + ((fetch_address - base[15:0]) & "
        "mask[15:0])];");
    wire_port(core_->fetch, "fetch",
              ".latency(fetch_latency[4:0]), .read(fetch_read), .write(1'b0), "
              ".word(defined(fetch_word)), .store()");
  }

  std::string element(const CoreSignal& array, const std::string& offset) const {
    return fmt::format("{}[{} + {}]", scoped(array),
                       find_array(*core_, *design_, array).first_index, offset);
  }

  void each_word(const CoreSignal& array) {
    line("  for (i = 0; i < size && i < {}; i = i + 1)", find_array(*core_, *design_, array).words);
  }

  void wire_arrays() {
    const CoreSignal& array = core_->memory.array;
    line("task load_arrays; begin");
    for (const CoreSignal& each : {array, core_->fetch.array}) {
      if (!each) continue;
      each_word(each);
      from(each);
      line("    {} = memory[base + i] === 16'bx ? 16'd0 : memory[base + i];", element(each, "i"));
    }
    line("end endtask\n  task log_changed_words; begin");
    if (array) {
      each_word(array);
      line(
          "    if ({0} !== (memory[base + i] === 16'bx ? 16'd0 : memory[base + i]))\n"
          "        $fwrite(monitor.file, \"M 0 %h %h\\n\", wrapped(base[15:0] + i[15:0]), "
          "stored(base + i));",
          element(array, "i"));
    }
    line("end endtask\n  function [15:0] stored(input integer at);");
    line("  stored = at < 0 ? 16'd0 : {};\n  endfunction",
         array ? element(array, "at - base") : "defined(memory[at])");
  }

  /// Signals side by side, the first in the low bits. A negative skew shows them a cycle late.
  std::string watched(const std::string& name, unsigned width, std::vector<CoreSignal> signals,
                      std::size_t places = 1) {
    signals.resize(places);
    std::vector<std::string> parts;
    for (const CoreSignal& signal : signals) {
      parts.insert(parts.begin(), fmt::format("seen_{}_{}", name, parts.size()));
      tap(parts.front(), width, signal);
    }
    line(
        "reg [{1}:0] old_{0} = 0;\n  always @(posedge sample) old_{0} <= {{{2}}};\n"
        "  wire [{1}:0] seen_{0} = skew < 0 ? old_{0} : {{{2}}};",
        name, width * places - 1, fmt::join(parts, ", "));
    return fmt::format(".{0}(seen_{0})", name);
  }

  void wire_monitor() {
    const CoreWatch& watch = core_->watch;
    tap("core_valid", 1, watch.when);
    const std::vector ports{watched("pc", 16, {watch.pc}),
                            watched("registers", 16, watch.registers, 8),
                            watched("nzp", 3, {watch.nzp}),
                            watched("psr", 16, {watch.psr}),
                            watched("word", 16, {watch.word}),
                            watched("next_pc", 16, {watch.next_pc}),
                            watched("kind", 2, {watch.kind}),
                            watched("vector", 8, {watch.vector}),
                            watched("rd_we", 1, watch.rd_we, 2),
                            watched("rd", 3, watch.rd, 2),
                            watched("rd_data", 16, watch.rd_data, 2),
                            watched("access", 2, watch.access, 3),
                            watched("access_address", 16, watch.access_address, 3),
                            watched("access_data", 16, watch.access_data, 3)};
    const bool snapshots = watch.tier == Tier::snapshot;
    line("assign valid_now = core_valid, at_start = {:d} && seen_pc == start[15:0];", snapshots);
    const auto on = [](const CoreSignal& signal) { return signal ? 1 : 0; };
    line(
        "lc3_monitor #(.STORES({}), .READS({:d}), .SNAPSHOTS({:d}), .RETIREMENTS({:d}), .NZP({}),\n"
        "    .PSR({}), .WORD({}), .NEXT_PC({}), .KIND({}), .VECTOR({}), .WRITES(2), .ACCESSES({}))",
        on(core_->memory.write), !core_->own_devices, snapshots, watch.tier == Tier::retirement,
        on(watch.nzp), on(watch.psr), on(watch.word), on(watch.next_pc), on(watch.kind),
        on(watch.vector), watch.access.size());
    line(
        "monitor (.clk(sample), .active(!in_reset), .write(store), .read(read), "
        ".address(address),\n"
        "    .write_data(write_data), .read_data(word), .valid(valid),\n    {});",
        fmt::join(ports, ",\n    "));
  }

  void instantiate() {
    std::vector<std::string> ports;
    for (const Variable& port : design_->variables) {
      if (port.direction.empty()) continue;
      const auto found = connections_.find(port.path);
      const bool tied = port.direction == "input" && port.words == 0;
      const std::string idle = tied ? fmt::format("{}'d0", port.width) : "";
      ports.push_back(
          fmt::format(".{}({})", port.path, found == connections_.end() ? idle : found->second));
    }
    std::vector<std::string> parameters;
    parameters.reserve(core_->parameters.size());
    for (const auto& [name, value] : core_->parameters) {
      parameters.push_back(fmt::format(".{}({})", name, value));
    }
    line("{} {} dut (\n    {});", design_->top,
         parameters.empty() ? "" : fmt::format("#({})", fmt::join(parameters, ", ")),
         fmt::join(ports, ",\n    "));
  }

  const CoreDescription* core_;
  const Design* design_;
  Bench bench_;
  std::map<std::string, std::string> connections_;
};

}  // namespace

Bench write_bench(const CoreDescription& core, const Design& design) {
  return Wiring(core, design).finish();
}

const Variable& find_array(const CoreDescription& core, const Design& design,
                           const CoreSignal& path) {
  const Variable* array = design.find(path.text);
  if (array != nullptr && array->words > 0) return *array;
  std::vector<std::string> arrays;
  for (const Variable& each : design.variables) {
    if (each.words > 8 && arrays.size() < 10) arrays.push_back(each.path);
  }
  core.fail(path, fmt::format("the design has no array {}{} Its arrays are: {}", path.text,
                              did_you_mean(path.text, arrays, "."), fmt::join(arrays, ", ")));
}

std::string suggest_names(const CoreSignal& signal, const Design& design) {
  std::string advice;
  map_names(signal.text, [&](const std::string& name) {
    const auto constant = design.constants.find(leaf(name));
    if (!advice.empty() || design.find(name) != nullptr || constant != design.constants.end()) {
      return name;
    }
    std::vector<std::string> names;
    for (const Variable& each : design.variables) {
      if (advice.empty() && leaf(each.path) == leaf(name)) advice = each.path;
      names.push_back(each.path);
    }
    for (const auto& [known, values] : design.constants) names.push_back(known);
    advice =
        fmt::format("the design has no signal {}{}", name,
                    advice.empty() ? did_you_mean(name, names) : "; did you mean " + advice + "?");
    return name;
  });
  return advice;
}

}  // namespace lc3
