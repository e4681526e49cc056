// Finds blocks that overwrite one another.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "model/image/image.hpp"
#include "model/isa/memory_map.hpp"

namespace lc3 {

struct Overlap {
  Word first = 0;
  Word last = 0;
  std::size_t owner = 0;  ///< Whose words those were.
};

class Occupancy {
 public:
  /// Gives the block's addresses to `owner`, and returns the first run taken from another.
  std::optional<Overlap> claim(const Block& block, std::size_t owner);

 private:
  static constexpr std::uint32_t nobody = UINT32_MAX;
  std::vector<std::uint32_t> owners_ = std::vector(memory_words, nobody);
};

}  // namespace lc3
