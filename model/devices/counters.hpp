// PCC_CNT, PCC_OFF and the instruction counter: 32 bits each, in two words.
// Reading a low word latches its high word, so that the pair is from one moment.
#pragma once

#include <array>
#include <cstdint>

#include "model/devices/io.hpp"
#include "model/isa/memory_map.hpp"

namespace lc3 {

class Counters {
 public:
  Counters(std::uint32_t divider, std::uint32_t start) : divider_(divider), start_(start) {}

  Word read(Word address, Moment now) {
    Word& high = latched_.at((address - reg::pcc_cnt) / 4);
    if (address % 4 != 0) return high;
    const std::uint32_t value = count(address, now);
    high = value >> 16;
    return value & 0xFFFF;
  }

  void write(Word address, Word value) {
    if (address == reg::pcc_off) offset_ = (offset_ & 0xFFFF0000) | value;
    if (address == reg::pcc_off + 2) offset_ = (offset_ & 0xFFFF) | (std::uint32_t{value} << 16);
  }

 private:
  std::uint32_t count(Word low_address, Moment now) const {
    switch (low_address) {
      case reg::pcc_cnt: return static_cast<std::uint32_t>(start_ + (now.cycle / divider_));
      case reg::pcc_off: return offset_;
      default: return static_cast<std::uint32_t>(now.instructions);
    }
  }

  std::uint32_t divider_;
  std::uint32_t start_;
  std::uint32_t offset_ = 0;
  std::array<Word, 3> latched_{};
};

}  // namespace lc3
