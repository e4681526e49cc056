#include "model/image/classic_object.hpp"

#include <fmt/format.h>

#include <span>
#include <vector>

#include "model/isa/memory_map.hpp"
#include "model/support/errors.hpp"

namespace lc3 {

namespace {

std::vector<Word> words_of(std::string_view bytes, const std::string& path) {
  if (bytes.empty()) throw FileError(fmt::format("{}: error: the file is empty", path));
  if (bytes.size() % 2 != 0) {
    throw FileError(
        fmt::format("{}: error: odd length ({}): an object file is made of two-byte words, so "
                    "this one is cut short or of another kind",
                    path, bytes.size()));
  }
  std::vector<Word> words;
  for (std::size_t at = 0; at < bytes.size(); at += 2)
    words.push_back(((bytes[at] & 0xFF) << 8) | (bytes[at + 1] & 0xFF));
  return words;
}

Block block_at(Word origin, std::span<const Word> words, const std::string& path) {
  if (origin + words.size() > memory_words) {
    throw FileError(
        fmt::format("{}: error: too large: {} words from x{:04X} run past xFFFF, the end of memory",
                    path, words.size(), origin));
  }
  return {origin, {words.begin(), words.end()}};
}

}  // namespace

Image read_classic_object(std::string_view bytes, const std::string& path) {
  const std::vector<Word> words = words_of(bytes, path);
  return {.path = path, .blocks = {block_at(words[0], std::span(words).subspan(1), path)}};
}

Image read_complx_object(std::string_view bytes, const std::string& path) {
  const std::vector<Word> words = words_of(bytes, path);
  if (words.size() > max_image_words)
    throw FileError(fmt::format("{}: error: too large: over {} words", path, max_image_words));
  Image image{.path = path};
  for (std::span rest(words); !rest.empty(); rest = rest.subspan(rest[1] + 2)) {
    if (rest.size() < 2 || rest[1] == 0 || rest[1] > rest.size() - 2) {
      throw FileError(
          fmt::format("{}: error: not from complx: no count that fits follows the origin x{:04X}",
                      path, rest[0]));
    }
    image.blocks.push_back(block_at(rest[0], rest.subspan(2, rest[1]), path));
  }
  return image;
}

std::string write_classic_object(const Block& block) {
  std::string bytes;
  const auto append = [&](Word word) {
    bytes += static_cast<char>(word >> 8);
    bytes += static_cast<char>(word);
  };
  append(block.origin);
  for (const Word word : block.words) append(word);
  return bytes;
}

}  // namespace lc3
