#include "testbench/foreign/netlist.hpp"

#include <boost/property_tree/ptree.hpp>
#include <boost/property_tree/xml_parser.hpp>
#include <cstdlib>

namespace lc3 {
namespace {

using Tree = boost::property_tree::ptree;

constexpr std::size_t max_variables = 200'000;

std::string attribute(const Tree& node, const std::string& name) {
  return node.get("<xmlattr>." + name, "");
}

/// Verilator writes constants in hexadecimal, as in 32'shff.
std::uint32_t value_of(const Tree& constant) {
  const std::string text = attribute(constant, "name");
  return std::strtoul(text.substr(text.find('h') + 1).c_str(), nullptr, 16);
}

std::size_t cells_below(const Tree& cell) {
  std::size_t count = 1;
  for (const auto& [tag, child] : cell) count += tag == "cell" ? cells_below(child) : 0;
  return count;
}

class Netlist {
 public:
  Netlist(const Tree& netlist, Design& design) : design_(&design) {
    for (const auto& [tag, node] : netlist) {
      if (tag == "module" || tag == "iface") modules_[attribute(node, "name")] = &node;
    }
    for (const auto& [tag, type] : netlist.get_child("typetable")) {
      types_[attribute(type, "id")] = &type;
      for (const auto& [kind, item] : type) {
        if (kind == "enumitem") note_constant(item);
      }
    }
  }

  void walk_module(const std::string& name, const std::string& prefix) {
    if (const auto found = modules_.find(name); found != modules_.end())
      walk(*found->second, prefix);
  }

 private:
  void walk(const Tree& scope, const std::string& prefix) {
    for (const auto& [tag, node] : scope) {
      if (design_->variables.size() >= max_variables) return;
      const std::string name = attribute(node, "name");
      if (tag == "instance") walk_module(attribute(node, "defName"), prefix + name + ".");
      if (tag == "begin") walk(node, name.empty() ? prefix : prefix + name + ".");
      if (tag != "var") continue;
      if (attribute(node, "param") == "true" || attribute(node, "localparam") == "true") {
        note_constant(node);
        continue;
      }
      Variable variable{prefix + name, prefix.empty() ? attribute(node, "dir") : ""};
      measure(attribute(node, "dtype_id"), variable);
      design_->variables.push_back(variable);
    }
  }

  void note_constant(const Tree& node) {
    if (const auto value = node.get_child_optional("const")) {
      design_->constants[attribute(node, "name")].insert(attribute(*value, "name"));
    }
  }

  void measure(const std::string& id, Variable& variable) const {
    const auto found = types_.find(id);
    if (id.empty() || found == types_.end()) return;
    const Tree& type = *found->second;
    if (const auto range = type.get_child_optional("range"); range && range->count("const") == 2) {
      const std::uint32_t left = value_of(range->find("const")->second);
      const std::uint32_t right = value_of(range->back().second);
      variable.first_index = std::min(left, right);
      variable.words = std::max(left, right) - variable.first_index + 1;
    }
    variable.width = std::abs(type.get("<xmlattr>.left", 0) - type.get("<xmlattr>.right", 0)) + 1;
    if (const std::string inner = attribute(type, "sub_dtype_id"); inner != id) {
      measure(inner, variable);
    }
  }

  Design* design_;
  std::map<std::string, const Tree*> modules_;
  std::map<std::string, const Tree*> types_;
};

}  // namespace

void read_netlist(const std::filesystem::path& xml, Design& design) {
  Tree file;
  boost::property_tree::read_xml(xml, file);
  const Tree& root = file.get_child("verilator_xml");
  Netlist netlist(root.get_child("netlist"), design);
  std::size_t most = 0;
  for (const auto& [tag, cells] : root) {
    if (tag != "cells") continue;
    for (const auto& [kind, cell] : cells) {
      // A module with no ports is a testbench, or a package.
      design.variables.clear();
      netlist.walk_module(attribute(cell, "submodname"), "");
      const bool has_ports = std::ranges::any_of(
          design.variables, [](const Variable& each) { return !each.direction.empty(); });
      const std::size_t weight = has_ports ? 1 + cells_below(cell) : 1;
      if (weight > most) design.top = attribute(cell, "submodname");
      most = std::max(most, weight);
    }
  }
  design.variables.clear();
  netlist.walk_module(design.top, "");
}

}  // namespace lc3
