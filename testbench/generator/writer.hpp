// What the parts of the generator share: dice, registers, labels, and a section's constants.
#pragma once

#include <fmt/format.h>

#include <array>
#include <initializer_list>
#include <string>
#include <utility>

#include "model/isa/word.hpp"
#include "model/support/random.hpp"

namespace lc3 {

/// A set of registers, a bit for each.
using RegisterSet = unsigned;
constexpr RegisterSet only(unsigned index) { return 1U << index; }

class Writer {
 public:
  explicit Writer(std::uint64_t seed) : random_(seed, 7) {}

  unsigned below(unsigned bound) { return random_.below(bound); }
  int between(int low, int high) { return low + static_cast<int>(below(high - low + 1)); }
  bool chance(unsigned percent) { return below(100) < percent; }
  template <class T>
  T one_of(std::initializer_list<T> choices) {
    return choices.begin()[below(choices.size())];
  }

  /// Often an edge of a field `bits` wide.
  int immediate(int bits) {
    const int most = (1 << (bits - 1)) - 1;
    return chance(35) ? one_of({0, 1, -1, most, -most - 1}) : between(-most - 1, most);
  }
  std::string value() {
    return hex(chance(40) ? one_of<unsigned>({0, 1, 0x7FFF, 0x8000, 0xFFFF, 1U << below(16)})
                          : below(0x10000));
  }
  static std::string hex(unsigned word) { return fmt::format("x{:04X}", word & 0xFFFF); }

  /// Mostly one that was written just now.
  unsigned source() { return chance(80) ? recent_[below(recent_.size())] : below(8); }
  unsigned destination(RegisterSet keep) {
    unsigned index = chance(25) ? source() : below(8);
    while ((keep & only(index)) != 0) index = below(8);
    return index;
  }
  void wrote(unsigned index) { recent_ = {index, recent_[0], recent_[1]}; }

  template <class... Arguments>
  void emit(fmt::format_string<Arguments...> format, Arguments&&... arguments) {
    text += "        " + fmt::format(format, std::forward<Arguments>(arguments)...) + '\n';
    ++section_words;
  }
  std::string fresh(std::string_view stem) { return fmt::format("{}_{}", stem, ++labels_); }
  void place(const std::string& label) { text += label + ":\n"; }

  /// Puts a statement behind the section's code, and returns its label.
  std::string pooled(std::string_view stem, const std::string& statement) {
    std::string label = fresh(stem);
    pool_ += fmt::format("{}:\n        {}\n", label, statement);
    ++section_words;
    return label;
  }
  std::string constant(const std::string& word) { return pooled("CONST", ".FILL " + word); }
  void end_section() {
    text += std::exchange(pool_, {}) + "        .END\n";
    section_words = 0;
  }

  std::string text;
  unsigned section_words = 0;

 private:
  Random random_;
  std::array<unsigned, 3> recent_{};
  unsigned labels_ = 0;
  std::string pool_;
};

}  // namespace lc3
