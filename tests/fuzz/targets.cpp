// libFuzzer targets. Any input must be refused with a FileError, or give a sound image that
// survives being written and read again.
#include <cstdint>
#include <stdexcept>

#include "model/disassembler/disassembler.hpp"
#include "model/image/lc3tools_object.hpp"
#include "model/image/listing.hpp"
#include "model/image/readmemh.hpp"
#include "model/image/symbol_file.hpp"
#include "model/image/word_list.hpp"
#include "model/isa/memory_map.hpp"
#include "model/loader/format.hpp"
#include "model/support/errors.hpp"

namespace lc3::fuzz {

void require(bool condition, const char* claim) {
  if (!condition) throw std::logic_error(claim);
}

Image read(Format format, std::string_view bytes) {
  std::vector<std::string> warnings;
  Image image = read_image(format, bytes, "input", warnings);
  for (const Block& block : image.blocks) {
    require(block.origin + block.words.size() <= memory_words, "blocks stay in memory");
  }
  for (const SourceSpan& span : image.spans) {
    require(span.line >= 1 && span.line <= image.source.size(), "spans name lines");
    require(span.address + span.size <= memory_words, "spans stay in memory");
  }
  return image;
}

void require_same(const Image& image, Format format, const std::string& written) {
  try {
    require(read(format, written).blocks == image.blocks, "what is written reads back the same");
  } catch (const FileError& error) {
    throw std::logic_error(error.what());
  }
}

void assembler(const std::string& input) {
  const Image image = read(Format::source, input);
  write_listing(image);
  if (!image.spans.empty()) require_same(image, Format::lc3tools, write_lc3tools_object(image));
}

/// The format of any file that no heading or name claims, so this one tries detection too.
void classic(const std::string& input) {
  const Image image = read(detect_format(input, "input"), input);
  if (!image.blocks.empty()) require_same(image, Format::source, disassemble_image(image));
}

void lc3tools(const std::string& input) {
  const Image image = read(Format::lc3tools, "\x1C\x30\x15\xC0\x01\x01\x01" + input);
  require_same(image, Format::readmemh, write_readmemh(image));
}

void gatech(const std::string& input) {
  const Image image = read(Format::gatech, "LC-3 OBJ FILE\n" + input);
  require_same(image, Format::readmemh, write_readmemh(image));
}

void words(const std::string& input) {
  const Image image = read(input.size() % 2 == 0 ? Format::hex : Format::bin, input);
  if (image.blocks.empty()) return;
  require_same(image, Format::hex, write_word_list(image, Digits::hexadecimal));
  require_same(image, Format::bin, write_word_list(image, Digits::binary));
}

void readmemh(const std::string& input) {
  const Image image = read(Format::readmemh, input);
  require_same(image, Format::readmemh, write_readmemh(image));
}

void symbols(const std::string& input) {
  Image image;
  image.blocks = {{0, {0x2002, 0x4801, 0x0FFD, 'a', 'b', 0, 0, 0}}};
  std::vector<std::string> warnings;
  read_symbol_file(input, "input", image, warnings);
  require_same(image, Format::source, disassemble_image(image));
}

}  // namespace lc3::fuzz

// NOLINTNEXTLINE(readability-identifier-naming): libFuzzer's name.
extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  try {
    lc3::fuzz::LC3_FUZZ_TARGET(std::string(data, data + size));
  } catch (const lc3::FileError&) {
    return 0;
  }
  return 0;
}
