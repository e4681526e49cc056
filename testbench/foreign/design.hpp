// A user's Verilog as Verilator elaborates it: its ports, signals, arrays and constants.
#pragma once

#include <cstdint>
#include <filesystem>
#include <map>
#include <set>
#include <string>
#include <vector>

#include "testbench/foreign/description.hpp"

namespace lc3 {

struct Variable {
  std::string path;       ///< From the top module.
  std::string direction;  ///< For a port of the top module: input, output or inout.
  unsigned width = 1;
  std::uint32_t words = 0;  ///< Zero unless it is an array.
  std::uint32_t first_index = 0;
};

struct Design {
  std::string top;
  std::string text;            ///< Preprocessed, in one piece.
  bool plain_verilog = false;  ///< It parses only where SystemVerilog's keywords are free.
  std::vector<Variable> variables;
  std::map<std::string, std::set<std::string>> constants;  ///< Enum items and parameters.
  std::vector<std::string> warnings;

  const Variable* find(const std::string& path) const;
};

/// With no `core.top`, takes the module that holds the most others. Throws SetupError.
Design elaborate(const CoreDescription& core, const std::filesystem::path& scratch);

/// The start of a Verilator command that takes `design.text`, saved as `design_file`.
std::vector<std::string> verilator_command(const Design& design, const std::string& design_file);

/// A tool's errors without its warnings, with the user's file names as they were.
std::string errors_in(const std::string& output);

}  // namespace lc3
