// The totals of a run: plain counters, which the printers present.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>
#include <utility>
#include <vector>

#include "model/engine/tally.hpp"

namespace lc3 {

struct Usage {
  std::uint64_t count = 0;
  std::uint64_t cycles = 0;

  void add(std::uint64_t cost) {
    ++count;
    cycles += cost;
  }
};

struct Statistics final : Tally {
  void count(const Retirement& event) override;

  Lost lost;
  std::array<Usage, 16> opcodes{};
  std::array<Usage, 256> traps{};
  Usage interrupts;
  Usage exceptions;
  Usage refetches;
};

/// Each cause's name and cycles, in the order of the reports.
std::vector<std::pair<std::string_view, std::uint64_t>> by_cause(const Lost& lost);

/// Zero for a run that retired nothing.
double cycles_per_instruction(std::uint64_t cycles, std::uint64_t instructions);

}  // namespace lc3
