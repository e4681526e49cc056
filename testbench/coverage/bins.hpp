// The coverage bins: four groups, each the cross of its axes, numbered in one sequence.
#pragma once

#include <cstddef>
#include <initializer_list>
#include <string>
#include <string_view>
#include <vector>

namespace lc3 {

struct Bin {
  std::string_view group;
  std::string name;
  bool reachable = true;
};

enum class BinGroup { opcode, dependence, branch, interrupt };

const std::vector<Bin>& bins();

/// The number of the bin with these names on the group's axes. A name that the axis lacks is a
/// mistake in the caller.
std::size_t bin_number(BinGroup group, std::initializer_list<std::string_view> names);

}  // namespace lc3
