// The labels of one source file. Case does not tell them apart.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "model/assembler/lexer.hpp"
#include "model/image/image.hpp"

namespace lc3::assembler {

class Labels {
 public:
  explicit Labels(Diagnostics& diagnostics) : diagnostics_(diagnostics) {}

  void define(const Token& label, Word address);

  /// The address of `NAME`, `NAME+n` or `NAME-n`.
  std::optional<Word> find(std::string_view text) const;

  void report_undefined(const Token& use) const;

  const std::vector<Symbol>& symbols() const { return symbols_; }

 private:
  struct Definition {
    Word address = 0;
    std::uint32_t line = 0;
  };

  Diagnostics& diagnostics_;
  std::unordered_map<std::string, Definition> by_upper_name_;
  std::vector<Symbol> symbols_;
};

}  // namespace lc3::assembler
