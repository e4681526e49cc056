// The golden model for other projects: an LC-3 with memory, devices and host traps, stepped one
// event at a time. Installed as <lc3pipe/golden.hpp>.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/isa/retirement.hpp"
#include "model/isa/word.hpp"

namespace lc3 {

class Golden {
 public:
  /// Loads the files and starts where `lc3` would. With no edition given, the files tell it.
  /// Throws std::runtime_error, whose message names the file and the cause.
  static Golden from_files(const std::vector<std::string>& paths,
                           std::optional<Edition> edition = std::nullopt);
  /// Loads the words at `origin` and starts there. Throws std::out_of_range if they pass xFFFF.
  static Golden from_words(Word origin, const std::vector<Word>& words,
                           Edition edition = Edition::second);

  Golden(Golden&& other) noexcept;
  Golden& operator=(Golden&& other) noexcept;
  ~Golden();

  /// Retires one instruction, or enters one handler. Empty if neither can happen: see stop().
  std::optional<Retirement> step();
  /// Runs until the machine stops, or for `instructions` more (Stop::limit).
  Stop run(std::uint64_t instructions);
  /// Why the last step() or run() could go no further; Stop::none if it could.
  Stop stop() const;
  /// The instructions retired so far.
  std::uint64_t instructions() const;

  CpuState state() const;
  void set_state(const CpuState& state);

  /// The word at any address. A device register is seen without the effects of reading it.
  Word read(Word address) const;
  /// Stores a word. A device register reacts as it does to ST.
  void write(Word address, Word value);

  /// Queues keys. After Stop::end_of_input, the program can then go on.
  void add_keys(std::string_view keys);
  /// All that the program has printed.
  const std::string& output() const;
  /// What the assembler and loader warned of.
  const std::vector<std::string>& warnings() const;

 private:
  struct Machine;
  explicit Golden(std::unique_ptr<Machine> machine);

  std::unique_ptr<Machine> machine_;
};

}  // namespace lc3
