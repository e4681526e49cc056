#include "model/image/occupancy.hpp"

#include <utility>

namespace lc3 {

std::optional<Overlap> Occupancy::claim(const Block& block, std::size_t owner) {
  std::optional<Overlap> overlap;
  for (std::size_t i = 0; i < block.words.size(); ++i) {
    const auto address = static_cast<Word>(block.origin + i);
    const std::uint32_t before = std::exchange(owners_[address], owner);
    if (before == nobody || before == owner) continue;
    if (!overlap) {
      overlap = Overlap{address, address, before};
    } else if (overlap->owner == before && overlap->last + 1 == address) {
      overlap->last = address;
    }
  }
  return overlap;
}

}  // namespace lc3
