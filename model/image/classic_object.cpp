#include "model/image/classic_object.hpp"

#include <fmt/format.h>

#include <utility>

#include "model/isa/memory_map.hpp"
#include "model/support/errors.hpp"

namespace lc3 {

Image read_classic_object(std::string_view bytes, const std::string& path) {
  if (bytes.empty()) throw FileError(fmt::format("{}: error: the file is empty", path));
  if (bytes.size() % 2 != 0) {
    throw FileError(
        fmt::format("{}: error: odd length ({}): an object file is made of two-byte words, so "
                    "this one is cut short or of another kind",
                    path, bytes.size()));
  }
  const auto word_at = [&](std::size_t at) {
    return static_cast<Word>(static_cast<unsigned char>(bytes[at]) << 8 |
                             static_cast<unsigned char>(bytes[at + 1]));
  };
  Block block{word_at(0), {}};
  const std::size_t size = (bytes.size() / 2) - 1;
  if (block.origin + size > memory_words) {
    throw FileError(
        fmt::format("{}: error: too large: {} words from x{:04X} run past xFFFF, the end of memory",
                    path, size, block.origin));
  }
  for (std::size_t at = 2; at < bytes.size(); at += 2) block.words.push_back(word_at(at));
  Image image;
  image.path = path;
  image.blocks.push_back(std::move(block));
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
