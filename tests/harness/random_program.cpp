#include "tests/harness/random_program.hpp"

#include "model/isa/memory_map.hpp"
#include "model/support/random.hpp"

namespace lc3 {
namespace {

constexpr int code_words = 96;
constexpr int data_words = 16;
constexpr int data_start = code_words + 8;

/// R0-R2 hold values, R4 points at data, R5 and R7 at code. R6 is left to exceptions.
class Generator {
 public:
  Generator(std::uint64_t seed, bool self_modifying)
      : random_(seed), self_modifying_(self_modifying) {}

  std::vector<Word> words() {
    emit(0xE800 | offset9(data_start));  // LEA R4
    emit(0xEA01);                        // LEA R5
    emit(0xEE00);                        // LEA R7
    while (here() < code_words) instruction();
    while (here() < data_start) emit(0x0E00 | offset9(0));
    for (int n = 0; n < data_words; ++n) emit(datum());
    for (int n = 0; n < data_words; ++n) emit(pointer());
    return words_;
  }

 private:
  int here() const { return static_cast<int>(words_.size()); }
  void emit(int word) { words_.push_back(static_cast<Word>(word)); }
  int below(int bound) { return static_cast<int>(random_.below(bound)); }
  int offset9(int target) const { return (target - here() - 1) & 0x1FF; }

  /// One draw a call, so that a seed means the same program whatever the order of evaluation.
  int with_registers(int bits) {
    const int pair = below(9);
    return bits | (pair / 3 << 9) | (pair % 3 << 6);
  }
  int alu() {
    const int bits = with_registers(below(3) == 0 ? 0x5000 : 0x1000);
    return bits | (below(2) == 0 ? below(3) : 0x20 | below(32));
  }
  /// Data that a store may copy into the code is mostly instructions.
  int datum() { return self_modifying_ ? alu() : below(5) - 2; }
  int pointer() {
    constexpr std::array devices{reg::kbsr, reg::kbdr, reg::dsr, reg::ddr};
    if (below(3) == 0) return devices.at(below(4));
    if (self_modifying_ && below(2) == 0) return user_space + 3 + below(code_words - 3);
    return user_space + data_start + below(data_words);
  }
  int variable() { return offset9(data_start + below(data_words)); }
  int pointer_variable() { return offset9(data_start + data_words + below(data_words)); }

  void instruction() {
    const int r = below(3) << 9;
    switch (below(20)) {
      case 0: return emit(with_registers(0x903F));
      case 1:
      case 2: return emit(0x2000 | r | variable());
      case 3: return emit(0x6100 | r | below(data_words));
      case 4: return emit(0xA000 | r | pointer_variable());
      case 5: return emit(0x3000 | r | (self_modifying_ ? below(6) : variable()));
      case 6: return emit(0x7100 | r | below(data_words));
      case 7: return emit(0xB000 | r | pointer_variable());
      case 8:
      case 9:
      case 10: return branch();
      case 11: return jump();
      case 12: return through_loaded_pointer(r);
      case 13: return emit(0xE000 | r | variable());
      case 14: return rarity();
      case 15:
        if (!self_modifying_) return emit(alu());
        emit(0x2000 | r | variable());
        return emit(0x3000 | r | below(5));
      default: return emit(alu());
    }
  }

  void branch() {
    const int nzp = below(8);
    emit(nzp << 9 | below(4));
  }

  void jump() {
    if (below(3) == 0) return emit(0x4800 | below(3));
    const int base = below(2) == 0 ? 5 : 7;
    emit(0xE000 | base << 9 | (2 + below(3)));
    if (below(2) == 0) emit(alu());
    emit((below(2) == 0 ? 0xC000 : 0x4000) | base << 6);
  }

  /// LD R3, then an LDR or STR with R3 as its base, and at times as its data too.
  void through_loaded_pointer(int r) {
    emit(0x2600 | pointer_variable());
    const int data = below(3) == 0 ? 0x0600 : r;
    emit((below(2) == 0 ? 0x60C0 : 0x70C0) | data);
  }

  void rarity() {
    constexpr std::array choices{0xF020, 0xF021, 0xF023, 0xF030, 0xD000};
    emit(choices.at(below(choices.size())));
  }

  Random random_;
  bool self_modifying_;
  std::vector<Word> words_;
};

}  // namespace

Program random_program(std::uint64_t seed, bool self_modifying) {
  const std::vector<Word> handlers{
      0x1261, 0xC1C0,                  // x1000, TRAP x30: ADD R1, R1, #1; RET
      0x6580, 0x14A1, 0x7580, 0x8000,  // x1002, exceptions: step the saved PC on, and RTI
  };
  return {{Image{.path = "test.obj",
                 .blocks = {{user_space, Generator(seed, self_modifying).words()},
                            {0x0030, {0x1000}},
                            {interrupt_table, {0x1002, 0x1002}},
                            {0x1000, handlers}}}}};
}

}  // namespace lc3
