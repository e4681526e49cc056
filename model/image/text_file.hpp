// What the readers of the text formats share.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "model/image/image.hpp"

namespace lc3 {

inline constexpr std::size_t max_text_lines = 1'000'000;

/// The lines of a file, and errors that name the current one. All failures throw FileError.
class TextFile {
 public:
  /// Refuses what is not text, or is too long. `text` must outlive the object.
  TextFile(std::string_view text, std::string path);

  /// Moves to the next line that is not blank, if there is one.
  bool next();
  /// Without the space around it.
  std::string_view line() const { return line_; }
  std::size_t line_number() const { return number_; }

  [[noreturn]] void fail(std::string_view cause) const;
  [[noreturn]] void fail_expecting(std::string_view expected, std::string_view found) const;

  /// Appends to the last block, within the limits of memory and of an image.
  void add_word(Image& image, Word word);

 private:
  std::string path_;
  std::vector<std::string_view> lines_;
  std::string_view line_;
  std::size_t number_ = 0;
  std::size_t total_words_ = 0;
};

/// Without spaces, tabs, no-break spaces or a DOS end-of-file mark at either end.
std::string_view trim_space(std::string_view text);

}  // namespace lc3
