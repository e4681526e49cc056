// Each opcode alone: its values, registers, offsets and condition codes.
#include <fmt/format.h>

#include <array>

#include "testbench/exam/cases.hpp"

namespace lc3 {
namespace {

constexpr std::array<Word, 3> one_of_each_sign{0x8421, 0x0000, 0x1248};
constexpr std::array<std::array<Word, 2>, 10> operand_pairs{{{0x0003, 0x0005},
                                                             {0xFFFF, 0x0001},
                                                             {0x7FFF, 0x0001},
                                                             {0x8000, 0x8000},
                                                             {0x5555, 0xAAAA},
                                                             {0x00FF, 0x0F81},
                                                             {0xFFFF, 0xFFFF},
                                                             {0xF0F0, 0x9999},
                                                             {0x0000, 0x0000},
                                                             {0x3C3C, 0x4E71}}};

std::string fill(Word value) { return fmt::format(".FILL x{:04X}", value); }

/// Writes one instruction of `form` with `reg` as its own register and `base` as its other, if it
/// has them. A load loads `value`.
void write_instruction(
    Script& s, const std::string& form, unsigned reg, unsigned base, Word value,
    const std::function<void()>& just_before = [] {}) {
  const bool loads = form.starts_with("LD");
  const std::string target = s.label();
  std::string text = fmt::format("{} R{}, ", form, reg);
  if (form.starts_with("ST")) s.constant(reg, value);
  if (loads || form.starts_with("ST") || form == "LEA") {
    s.data({loads ? fill(value) : empty_word()}, target);
    if (form.ends_with('R')) s.address(base, target);
    text += form.ends_with('R')   ? fmt::format("R{}, #0", base)
            : form.ends_with('I') ? s.data({".FILL " + target})
                                  : target;
    just_before();
    s.group({text});
  } else if (form == "ADD" || form == "AND" || form == "NOT") {
    s.constant(base, value);
    just_before();
    s.group({text + fmt::format(fmt::runtime(form == "NOT" ? "R{0}" : "R{0}, R{0}"), base)});
  } else {
    const bool by_register = form == "JMP" || form == "JSRR";
    if (by_register) s.address(base, target);
    just_before();
    s.group({by_register ? fmt::format("{} R{}", form, base) : form + " " + target, s.showing(0),
             target + ":"});
  }
}

bool writes_register(const std::string& form) {
  return !form.starts_with("ST") && !form.starts_with('J') && form != "BR";
}

void add_common_cases(Suite& suite) {
  const std::string& form = suite.row;
  const auto registers = Script(*suite.scaffold, 0).registers();
  for (std::size_t n = 0; n < registers.size(); ++n) {
    const unsigned reg = registers[(n + 1) % registers.size()];
    const unsigned base = registers[(n + 2) % registers.size()];
    suite.add(form == "JSRR" && base == 7 ? "JSRR R7" : "registers", [&](Script& s) {
      write_instruction(s, form, reg, base, static_cast<Word>(0x1357 * (n + 3)));
      if (writes_register(form)) s.show(reg);
      if (form.starts_with("JSR")) s.show(7);
    });
  }
  suite.add("registers", [&](Script& s) {
    write_instruction(s, form, 3, 3, 0xA5C3);
    s.show(3);
  });
  for (const Word before : one_of_each_sign) {
    for (const Word value : {0x0000, 0x8000, 0x0001, 0xFFFF}) {
      if (!writes_register(form) && value > 1) continue;
      suite.add("condition codes", [&](Script& s) {
        write_instruction(s, form, 1, 2, value, [&] { s.set_nzp(3, before); });
        s.show_nzp();
      });
    }
  }
  suite.add("other registers", [&](Script& s) {
    for (const unsigned reg : registers) s.constant(reg, 0x1111 * (reg + 1));
    write_instruction(s, form, 1, 2, 0x2BCD);
    for (const unsigned reg : registers) s.show(reg);
  });
}

void add_alu_cases(Suite& suite) {
  for (const auto& pair : operand_pairs) {
    suite.add("values", [&](Script& s) {
      s.constant(1, pair[0]);
      s.constant(2, pair[1]);
      s.op(suite.row == "NOT" ? "NOT R3, R1" : suite.row + " R3, R1, R2");
      s.show(3);
    });
  }
  if (suite.row == "NOT") return;
  for (const int immediate : {0, 1, 10, 15, -1, -11, -16}) {
    suite.add("immediate", [&](Script& s) {
      for (const Word value : {0xFFFF, 0x5A5A}) {
        s.constant(1, value);
        s.op(fmt::format("{} R2, R1, #{}", suite.row, immediate));
        s.show(2);
      }
    });
  }
}

void add_offset_cases(Suite& suite) {
  const bool loads = suite.row == "LDR";
  for (const int offset : {1, 10, 21, 31, -1, -22, -32}) {
    suite.add("offset", [&](Script& s) {
      const std::string word = loads ? fill(0xC0DE) : empty_word();
      const std::string between = fmt::format(".BLKW {}", std::abs(offset));
      if (offset < 0) s.data({word});
      if (offset < -1) s.data({fmt::format(".BLKW {}", -offset - 1)});
      s.address(2, offset < 0 ? s.data({empty_word()}) : s.data({between, word}));
      s.op(fmt::format("{} R{}, R2, #{}", suite.row, loads ? 1 : 0, offset));
      if (loads) s.show(1);
    });
  }
}

void add_relative_cases(Suite& suite) {
  const std::string& form = suite.row;
  const unsigned reg = form.starts_with("ST") ? 0 : 1;
  for (const unsigned distance : {40, 85, 170}) {
    suite.add("offset", [&](Script& s) {
      const std::string near = s.data({reg == 0 ? empty_word() : fill(0xBEEF)});
      s.data({fmt::format(".BLKW {}", distance)});
      const std::string far = s.data({form.ends_with('I') ? ".FILL " + near : fill(0x7E57)});
      s.op(fmt::format("{} R{}, {}", form, reg, far));
      s.show(reg);
    });
  }
  // The only words before the code are instructions that have run.
  suite.add("negative offset", [&](Script& s) {
    const std::string back = s.label();
    s.place(back);
    s.constant(2, 0x1234);
    if (form.ends_with('I')) {
      s.address(2, s.data({fill(0x4321)}));
      s.op("ST R2, " + back);
    }
    s.op(fmt::format("{} R{}, {}", form, reg, back));
    s.show(reg);
  });
}

void add_distance_cases(Suite& suite, const std::string& jump) {
  suite.add("negative offset", [&](Script& s) {
    const std::array labels{s.label(), s.label(), s.label()};
    s.set_nzp(1, 1);
    for (const int n : {0, 1, 2}) {
      s.op(jump + " " + labels.at(n));
      s.show(0);
      s.place(labels.at((n + 2) % 3));
    }
  });
  for (const unsigned distance : {70, 150, 300, 700}) {
    suite.add("offset", [&](Script& s) {
      const std::string target = s.label();
      const std::string back = s.label();
      if (suite.row == "BR") s.set_nzp(1, 1);
      s.op(jump + " " + target);
      s.place(back);
      s.end();
      s.data({fmt::format(".BLKW {}", distance)});
      s.data({jump + " " + back}, target);
    });
  }
}

void add_branch_cases(Suite& suite) {
  for (const std::string flags : {"p", "z", "n", "nz", "np", "zp", "nzp"}) {
    for (const Word value : {0x1248, 0x0000, 0x8421}) {
      suite.add(flags.size() == 1 ? "one flag" : "several flags", [&](Script& s) {
        const std::string target = s.label();
        s.set_nzp(1, value);
        s.group({fmt::format("BR{} {}", flags, target), s.showing(0), target + ":"});
      });
    }
  }
  for (const Word value : one_of_each_sign) {
    suite.add("condition codes", [&](Script& s) {
      s.set_nzp(1, value);
      s.op("NOP");
      for (const char flag : std::string_view("nzpnzp")) {
        const std::string target = s.label();
        s.op(fmt::format("BR{} {}", flag, target));
        s.show(0);
        s.place(target);
      }
    });
  }
  add_distance_cases(suite, "BRp");
}

}  // namespace

std::vector<TestCase> scaffold_cases(const CoreDescription& core, const Scaffold& scaffold) {
  Suite suite(core, scaffold, std::string(scaffold.store.empty() ? scaffold.load : scaffold.store));
  for (const Word pattern : {0x1234, 0xFEDC, 0x0000}) {
    suite.add("kit", [&](Script& s) {
      for (const unsigned reg : s.registers()) s.constant(reg, pattern * (reg + 1));
      for (const unsigned reg : s.registers()) s.show(reg);
    });
  }
  return suite.cases;
}

std::vector<TestCase> opcode_cases(const CoreDescription& core, const Scaffold& scaffold,
                                   std::string_view form) {
  Suite suite(core, scaffold, std::string(form));
  if (form == "BR") {
    add_branch_cases(suite);
  } else if (form == "TRAP" || form == "RTI" || form == "RES") {
    add_system_opcode_cases(suite);
  } else {
    add_common_cases(suite);
  }
  if (form == "ADD" || form == "AND" || form == "NOT") add_alu_cases(suite);
  if (form == "LDR" || form == "STR") add_offset_cases(suite);
  if (form == "LEA" || form == "LD" || form == "ST" || form == "LDI" || form == "STI") {
    add_relative_cases(suite);
  }
  if (form == "JSR") add_distance_cases(suite, "JSR");
  return suite.cases;
}

}  // namespace lc3
