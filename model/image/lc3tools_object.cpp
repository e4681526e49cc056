// After the header, each record is a value (2 bytes), whether it is an origin (1), the length of
// its source text (4), and that text. Integers are little-endian.
#include "model/image/lc3tools_object.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdint>
#include <utility>

#include "model/image/edition_mark.hpp"
#include "model/isa/memory_map.hpp"
#include "model/support/errors.hpp"
#include "model/support/text.hpp"

namespace lc3 {
namespace {

constexpr std::string_view magic = "\x1C\x30\x15\xC0\x01";
constexpr std::string_view version = "\x01\x01";

struct Record {
  Word value = 0;
  bool is_origin = false;
  std::string_view text;
};

void append_integer(std::string& bytes, std::size_t value, int size) {
  for (int i = 0; i < size; ++i) bytes += static_cast<char>(value >> (8 * i));
}

void append(std::string& bytes, const Record& record) {
  append_integer(bytes, record.value, 2);
  append_integer(bytes, record.is_origin ? 1 : 0, 1);
  append_integer(bytes, record.text.size(), 4);
  bytes += record.text;
}

class Lc3toolsReader {
 public:
  Lc3toolsReader(std::string_view bytes, const std::string& path) : rest_(bytes) {
    image_.path = path;
  }

  Image read() && {
    if (rest_.starts_with(magic)) {
      take(magic.size());
      if (take(version.size()) != version) fail("an unknown version of lc3tools' object format");
    }
    do {
      Record record;
      record.value = take_integer(2);
      record.is_origin = take_integer(1) != 0;
      record.text = take(take_integer(4));
      if (record.is_origin) {
        start_block(record);
      } else {
        add_word(record);
      }
    } while (!rest_.empty());
    std::erase_if(image_.blocks, [](const Block& block) { return block.words.empty(); });
    return std::move(image_);
  }

 private:
  [[noreturn]] void fail(std::string_view cause) const {
    throw FileError(fmt::format("{}: error: {}", image_.path, cause));
  }

  std::string_view take(std::size_t size) {
    if (size > rest_.size()) fail("this lc3tools object file is cut short");
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::uint32_t take_integer(std::size_t size) {
    const std::string_view bytes = take(size);
    std::uint32_t value = 0;
    while (size-- > 0) value = value << 8 | static_cast<unsigned char>(bytes[size]);
    return value;
  }

  void start_block(const Record& record) {
    if (image_.blocks.empty()) {
      image_.edition = find_edition_mark(record.text).value_or(Edition::third);
    }
    image_.blocks.push_back({record.value, {}});
    characters_ = 0;
    in_data_ = false;
  }

  void add_word(const Record& record) {
    if (image_.blocks.empty()) fail("this lc3tools object file has a word before any origin");
    Block& block = image_.blocks.back();
    const std::size_t address = block.origin + block.words.size();
    if (address == memory_words) {
      fail(fmt::format("too large: the block at x{:04X} runs past xFFFF, the end of memory",
                       block.origin));
    }
    if (++total_words_ > max_image_words) {
      fail(fmt::format("too large: the blocks hold more than {} words", max_image_words));
    }
    block.words.push_back(record.value);
    add_source(address, record.text);
  }

  /// lc3tools gives a string's characters as their own text and its line to the final zero, and
  /// repeats the line of a .BLKW. We give a line to its first word alone.
  void add_source(std::size_t address, std::string_view text) {
    if (text.size() == 1) {
      ++characters_;
      return;
    }
    const std::uint32_t size = std::exchange(characters_, 0) + 1;
    if (in_data_ && size == 1 && (text.empty() || text == image_.source.back())) {
      ++image_.spans.back().size;
    } else if (!text.empty()) {
      image_.source.emplace_back(text.substr(0, text.find_first_of("\r\n")));
      image_.spans.push_back({static_cast<Word>(address + 1 - size), size,
                              static_cast<std::uint32_t>(image_.source.size())});
      const std::string upper = to_upper(text);
      in_data_ =
          upper.find(".BLKW") != std::string::npos || upper.find(".STRINGZ") != std::string::npos;
    } else {
      in_data_ = false;
    }
  }

  std::string_view rest_;
  Image image_;
  std::size_t total_words_ = 0;
  std::uint32_t characters_ = 0;  ///< Of a string whose line is still to come.
  bool in_data_ = false;          ///< The last line may have made more words.
};

}  // namespace

bool is_lc3tools_object(std::string_view bytes) {
  if (bytes.starts_with(magic)) return true;
  // Before 1.0.3 there was no header. The first record is an origin, with a short line of text.
  constexpr std::size_t text_start = 7;
  constexpr std::size_t shortest_text = 7;
  if (bytes.size() < text_start + shortest_text || bytes[2] != 1) return false;
  return bytes.substr(4, 3) == std::string_view("\0\0\0", 3) &&
         static_cast<unsigned char>(bytes[3]) >= shortest_text &&
         std::ranges::all_of(bytes.substr(text_start, shortest_text),
                             [](char c) { return (c >= ' ' && c <= '~') || c == '\t'; });
}

Image read_lc3tools_object(std::string_view bytes, const std::string& path) {
  return Lc3toolsReader(bytes, path).read();
}

std::string write_lc3tools_object(const Image& image) {
  std::string bytes = fmt::format("{}{}", magic, version);
  auto span = image.spans.begin();  // Spans come in the order of the blocks' words.
  for (const Block& block : image.blocks) {
    std::string origin = fmt::format(".ORIG x{:04X}", block.origin);
    if (image.edition && &block == image.blocks.data()) {
      origin += fmt::format(" ; {}", edition_mark(*image.edition));
    }
    append(bytes, {block.origin, true, origin});
    for (std::size_t i = 0; i < block.words.size(); ++i) {
      Record record{block.words[i], false, {}};
      if (span != image.spans.end() && span->address == block.origin + i) {
        record.text = image.source.at((span++)->line - 1);
      }
      append(bytes, record);
    }
  }
  return bytes;
}

}  // namespace lc3
