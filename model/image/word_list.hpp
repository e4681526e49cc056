// The .hex and .bin files of hand-assembled programs: an origin, then one word a line.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "model/image/image.hpp"

namespace lc3 {

enum class Digits : std::uint8_t { binary, hexadecimal };

struct WordListForm {
  Digits digits = Digits::hexadecimal;
  std::optional<Word> origin;  ///< For a file that has none.
  bool counted = false;        ///< As from complx: a decimal count follows each block's origin.
};

/// Throws FileError, naming `path` and the line.
Image read_word_list(std::string_view text, const std::string& path, const WordListForm& form);

/// The image must have one block.
std::string write_word_list(const Image& image, Digits digits);

}  // namespace lc3
