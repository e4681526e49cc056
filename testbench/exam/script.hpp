// Writes a test program for a core of which little can be trusted. Setting a register and showing
// one are left to a scaffold: the opcodes that were found to do those jobs on this core.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "testbench/exam/reference.hpp"

namespace lc3 {

struct Scaffold {
  std::string_view load = "LD";   ///< LD, LDR, or ADD for small constants only.
  std::string_view store = "ST";  ///< ST, STR, STI, or none where signals are watched.
  std::string_view anchor;        ///< How LDR and STR get their base: LEA, JSR or LD.
  unsigned spacing = 0;           ///< NOPs that keep a pipeline's instructions apart.
  bool branches = false;          ///< BRn, BRz and BRp work, so they can show the condition codes.
  bool add_sets_nzp = false;      ///< ADD rather than `load` sets them for a test.

  Forms forms() const;
};

struct TestCase {
  std::string row;      ///< The opcode or class that it tests.
  std::string variant;  ///< Cases of one variant are taken to fail for one reason.
  std::string source;   ///< Without its NOPs, and with one statement a line.
  Forms uses;           ///< Beside the scaffold's.
  bool timed = false;   ///< It still runs to its end without its group.
};

class Script {
 public:
  Script(const Scaffold& scaffold, Word start);

  /// The registers that a test may use. The scaffold may keep R4 for itself.
  const std::vector<unsigned>& registers() const { return registers_; }

  void op(const std::string& text);
  /// Instructions and labels with no NOPs between them.
  void group(const std::vector<std::string>& lines);
  std::string label();
  void place(const std::string& label);

  void constant(unsigned reg, Word value);
  void address(unsigned reg, const std::string& label);
  void set_nzp(unsigned reg, Word value);
  /// Puts statements behind the code, and returns their label.
  std::string data(const std::vector<std::string>& statements, std::string label = {});
  /// Points the word at `address` at `label`.
  void vector(Word address, const std::string& label);

  /// The instruction that would show `reg`; a NOP under a scaffold with no store.
  std::string showing(unsigned reg, std::string slot = {});
  void show(unsigned reg) { code_.push_back(showing(reg)); }
  /// Like all of these, it needs R0 to have been set.
  void show_nzp();

  /// Further instructions go behind the end, where only a jump or an interrupt reaches them.
  void end();
  TestCase finish(std::string row, std::string variant) &&;

 private:
  std::string pooled(const std::string& value, std::string label = {});
  void load(unsigned reg, const std::string& value);

  const Scaffold* scaffold_;
  Word start_;
  std::vector<unsigned> registers_;
  std::vector<std::string> code_, pool_, data_, vectors_;
  Forms uses_;
  unsigned labels_ = 0;
  unsigned pool_words_ = 0;
  bool ended_ = false;
  bool grouped_ = false;
  bool branched_ = false;
};

/// What a word that nothing has stored to holds.
inline std::string empty_word() { return ".FILL x0BAD"; }

/// The whole program: with its NOPs, and a loop at its end.
std::string render(const std::string& source, unsigned spacing);
std::string without_group(const std::string& source);
/// One program that does the work of both.
std::string join_sources(const std::string& first, const std::string& second);
/// The instructions of a source that are not NOPs.
std::vector<std::string> instructions_of(const std::string& source);

/// Our own tests are known by their labels, so that a saved one repeats exactly.
Trial make_trial(Image image, Forms allowed);
/// Empty if it does not assemble, or does not fit the core's memory.
std::optional<Trial> assemble_trial(const CoreDescription& core, const std::string& program,
                                    Forms allowed);

}  // namespace lc3
