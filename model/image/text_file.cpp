#include "model/image/text_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "model/isa/memory_map.hpp"
#include "model/support/characters.hpp"
#include "model/support/errors.hpp"
#include "model/support/text.hpp"

namespace lc3 {

TextFile::TextFile(std::string_view text, std::string path) : path_(std::move(path)) {
  require_text(text, path_);
  const std::size_t ends = std::max(std::ranges::count(text, '\n'), std::ranges::count(text, '\r'));
  if (ends > max_text_lines) fail(fmt::format("too long: the limit is {} lines", max_text_lines));
  lines_ = split_lines(text);
}

bool TextFile::next() {
  while (number_ < lines_.size()) {
    line_ = trim_space(lines_[number_++]);
    if (!line_.empty()) return true;
  }
  return false;
}

void TextFile::fail(std::string_view cause) const {
  throw FileError(fmt::format("{}{}: error: {}", path_,
                              number_ == 0 ? "" : fmt::format(":{}", number_), cause));
}

void TextFile::fail_expecting(std::string_view expected, std::string_view found) const {
  constexpr std::size_t longest = 40;
  std::string shown(found.substr(0, longest));
  std::ranges::replace_if(shown, [](unsigned char c) { return c < ' ' || c > '~'; }, '?');
  const std::string odd = odd_character(found, true);
  fail(fmt::format("expected {}, found '{}{}'{}{}", expected, shown,
                   found.size() > longest ? "..." : "", odd.empty() ? "" : ", with ", odd));
}

void TextFile::add_word(Image& image, Word word) {
  Block& block = image.blocks.back();
  if (block.origin + block.words.size() == memory_words) {
    fail(fmt::format("too large: the block at x{:04X} runs past xFFFF, the end of memory",
                     block.origin));
  }
  if (++total_words_ > max_image_words) {
    fail(fmt::format("too large: the blocks hold more than {} words", max_image_words));
  }
  block.words.push_back(word);
}

std::string_view trim_space(std::string_view text) {
  for (std::size_t before = 0; before != text.size();) {
    before = text.size();
    text.remove_prefix(blank_size(text) + invisible_size(text));
    for (const std::string_view space : {" ", "\t", "\xC2\xA0", "\x1A"}) {
      while (text.starts_with(space)) text.remove_prefix(space.size());
      while (text.ends_with(space)) text.remove_suffix(space.size());
    }
  }
  return text;
}

}  // namespace lc3
