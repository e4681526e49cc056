// The tests. A case that a core cannot run, for want of opcodes or memory, is dropped later.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "testbench/exam/script.hpp"

namespace lc3 {

/// Collects the cases of one row.
class Suite {
 public:
  Suite(const CoreDescription& described, const Scaffold& chosen, std::string name)
      : core(&described), scaffold(&chosen), row(std::move(name)) {}

  /// R0 has been set when `write` is called.
  void add(const std::string& variant, const std::function<void(Script&)>& write) {
    Script script(*scaffold, core->start);
    script.constant(0, 0x600D);
    write(script);
    cases.push_back(std::move(script).finish(row, variant));
  }

  const CoreDescription* core;
  const Scaffold* scaffold;
  std::string row;
  std::vector<TestCase> cases;
};

/// Only the scaffold's own jobs: whether it can be trusted.
std::vector<TestCase> scaffold_cases(const CoreDescription& core, const Scaffold& scaffold);
std::vector<TestCase> opcode_cases(const CoreDescription& core, const Scaffold& scaffold,
                                   std::string_view form);
/// TRAP, RTI and RES.
void add_system_opcode_cases(Suite& suite);

/// Rows beyond the opcodes: the edges of memory, devices, interrupts and exceptions.
std::vector<Suite> system_suites(const CoreDescription& core, const Scaffold& scaffold);
std::vector<Suite> hazard_suites(const CoreDescription& core, const Scaffold& scaffold);

/// Has about `length` instructions, all from `usable`.
TestCase random_case(const CoreDescription& core, const Scaffold& scaffold, const Forms& usable,
                     std::uint64_t seed, unsigned length);

}  // namespace lc3
