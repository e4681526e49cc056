#include "testbench/foreign/flaws.hpp"

#include <fmt/format.h>

#include "testbench/foreign/procedures.hpp"

namespace lc3 {
namespace {

struct UsedModule {
  const ModuleOutline* outline = nullptr;
  std::vector<Procedure> procedures;
  unsigned instances = 0;
};

/// A name in a module. All instances of a module share their nets.
using ModuleNet = std::pair<const UsedModule*, std::string_view>;

class NetGraph {
 public:
  NetGraph(const std::vector<ModuleOutline>& outlines, std::string_view top) {
    for (const ModuleOutline& each : outlines) outlines_.emplace(each.name.text, &each);
    use(top);
  }

  const std::map<std::string_view, UsedModule>& modules() const { return modules_; }

  bool is_read(const ModuleNet& net) const {
    return feeds_.contains(net) || samplers_.contains(net);
  }

  /// Another block on the edge of `writer` that sees `net`, through whatever logic.
  const Procedure* rival(const ModuleNet& net, const Procedure& writer) const {
    std::set<ModuleNet> seen{net};
    for (std::vector<ModuleNet> open{net}; !open.empty();) {
      const ModuleNet next = open.back();
      open.pop_back();
      // Through its ports, a block may reach its twin in another instance.
      const bool twin = net.first->instances > 1 && net.first->outline->inputs.contains(next.second);
      for (auto [at, end] = samplers_.equal_range(next); at != end; ++at) {
        if (at->second->edge == writer.edge && (at->second != &writer || twin)) return at->second;
      }
      for (auto [at, end] = feeds_.equal_range(next); at != end; ++at) {
        if (seen.insert(at->second).second) open.push_back(at->second);
      }
    }
    return nullptr;
  }

 private:
  const UsedModule* use(std::string_view name) {
    if (!outlines_.contains(name)) return nullptr;
    UsedModule& module = modules_[name];
    if (++module.instances > 1) return &module;
    module.outline = outlines_.at(name);
    module.procedures = read_procedures(*module.outline);
    for (const Procedure& procedure : module.procedures) add(module, procedure);
    for (const InstanceOutline& instance : module.outline->instances) {
      if (const UsedModule* inner = use(instance.module))
        connect(module, *inner, instance.connections);
    }
    return &module;
  }

  void add(const UsedModule& module, const Procedure& procedure) {
    for (const std::string_view read : procedure.reads) {
      if (!procedure.edge.empty()) samplers_.emplace(ModuleNet{&module, read}, &procedure);
      if (!procedure.combinational) continue;
      for (const auto& [written, where] : procedure.writes)
        feeds_.emplace(ModuleNet{&module, read}, ModuleNet{&module, written});
    }
  }

  void connect(const UsedModule& outer, const UsedModule& inner, VerilogTokens connections) {
    const auto join = [&](std::string_view port, const VerilogNames& names) {
      for (const std::string_view name : names) {
        const ModuleNet outside{&outer, name};
        const ModuleNet inside{&inner, port};
        if (inner.outline->inputs.contains(port)) feeds_.emplace(outside, inside);
        if (inner.outline->outputs.contains(port)) feeds_.emplace(inside, outside);
      }
    };
    const auto& ports = inner.outline->ports;
    TokenReader list(connections);
    for (std::size_t n = 0; !list.done(); ++n) {
      const VerilogTokens item = list.until(",");
      if (item.size() == 1 && item[0] == ".*") {
        for (const std::string_view port : ports) join(port, {port});
      } else if (item.size() > 1 && item[0] == ".") {
        join(item[1].text, names_in(item.subspan(item.size() > 2 ? 2 : 1)));
      } else if (n < ports.size()) {
        join(ports[n], names_in(item));
      }
    }
  }

  std::map<std::string_view, const ModuleOutline*> outlines_;
  std::map<std::string_view, UsedModule> modules_;
  std::multimap<ModuleNet, ModuleNet> feeds_;            ///< Without a clock between them.
  std::multimap<ModuleNet, const Procedure*> samplers_;  ///< The clocked blocks that read a net.
};

/// One race a block: whoever mends it will see the other assignments.
void note_race(const NetGraph& graph, const UsedModule& module, const Procedure& block,
               DesignFlaws& flaws) {
  for (const auto& [name, where] : block.blocking) {
    const Procedure* rival = graph.rival({&module, name}, block);
    if (rival == nullptr || rival->writes.empty()) continue;
    const auto& [victim, assigned] = *rival->writes.begin();
    flaws.races.push_back(fmt::format(
        "{}: warning: the blocking assignment to {} races with the block that sets {} at {}, "
        "which may see the old value or the new; write <= in place of =",
        where.place(), name, victim, assigned.place()));
    return;
  }
}

void note_procedure(const NetGraph& graph, const UsedModule& module, const Procedure& block,
                    DesignFlaws& flaws) {
  if (block.release && !block.continuous && flaws.release.empty()) flaws.release = block.release->place();
  if (block.wait && flaws.wait.empty()) flaws.wait = block.wait->place();
  // A delay in a clocked block is there to settle the order.
  if (!block.edge.empty() && !block.wait) note_race(graph, module, block, flaws);
  for (const auto& [name, where] : block.writes) {
    if (!block.edge.empty()) flaws.registers.emplace(name);
    const bool used = graph.is_read({&module, name}) || module.outline->outputs.contains(name);
    if (!block.combinational || block.always_writes.contains(name) || !used) continue;
    flaws.latches.push_back(fmt::format(
        "{}: {} is a latch: a path through this block leaves it unassigned", where.place(), name));
  }
}

}  // namespace

DesignFlaws find_flaws(const std::string& verilog, const std::string& top) {
  const auto tokens = split_verilog(verilog);
  const auto outlines = outline_modules(tokens);
  const NetGraph graph(outlines, top);
  DesignFlaws flaws;
  for (const auto& [name, module] : graph.modules()) {
    for (const Procedure& block : module.procedures) note_procedure(graph, module, block, flaws);
  }
  return flaws;
}

}  // namespace lc3
