#include "model/loader/program.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "model/assembler/assembler.hpp"
#include "model/image/classic_object.hpp"
#include "model/image/lc3tools_object.hpp"
#include "model/image/occupancy.hpp"
#include "model/image/symbol_file.hpp"
#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "model/support/text.hpp"

namespace lc3 {
namespace fs = std::filesystem;
namespace {

bool loads(const Image& image, Word address) {
  return std::ranges::any_of(image.blocks, [&](const Block& block) {
    return address >= block.origin && address < block.origin + block.words.size();
  });
}

/// A classic object file has no header, so any text of even length would pass for one. Real ones
/// hold control bytes almost at once, if only the zero in an origin such as x3000.
bool is_text(std::string_view bytes) {
  const auto plain = [](char c) { return (c >= ' ' && c <= '~') || c == '\t'; };
  const std::vector<std::string_view> lines = split_lines(bytes.substr(0, 64));
  return bytes.find_first_of("\r\n") != std::string_view::npos &&
         bytes.find('\0') == std::string_view::npos &&
         std::ranges::all_of(lines,
                             [&](std::string_view l) { return std::ranges::all_of(l, plain); });
}

/// The name decides where it can; a pipe or a `.txt` is told by what it holds.
bool is_source(const fs::path& path, std::string_view bytes) {
  if (to_upper(path.extension().string()) == ".ASM") return true;
  return bytes.find('\0') == std::string_view::npos &&
         to_upper(bytes).find(".ORIG") != std::string::npos;
}

void add_symbols(Image& image, std::vector<std::string>& warnings) {
  const fs::path path = symbol_file_of(image.path);
  std::error_code ignored;
  if (!fs::is_regular_file(path, ignored)) return;
  read_symbol_file(read_file(path, max_file_bytes), path.string(), image, warnings);
}

Image read_image(const fs::path& path, std::vector<std::string>& warnings) {
  const std::string bytes = read_file(path, max_file_bytes);
  if (is_source(path, bytes)) return assemble(bytes, path.string(), warnings);
  if (is_text(bytes)) {
    throw FileError(
        fmt::format("{}: error: this is text, not an object file, and it has no .ORIG to assemble",
                    path.string()));
  }
  Image image = is_lc3tools_object(bytes) ? read_lc3tools_object(bytes, path.string())
                                          : read_classic_object(bytes, path.string());
  add_symbols(image, warnings);
  return image;
}

}  // namespace

Word Program::start() const {
  if (images.empty()) return user_space;
  const auto found = std::find_if(images.rbegin(), images.rend(),
                                  [](const Image& image) { return loads(image, user_space); });
  const Image& image = found == images.rend() ? images.back() : *found;
  for (const Block& block : image.blocks) {
    if (block.origin >= system_space) return block.origin;
  }
  return image.blocks.empty() ? user_space : image.blocks.front().origin;
}

std::optional<Edition> Program::edition() const {
  std::optional<Edition> told;
  for (const Image& image : images) {
    if (image.edition) told = image.edition;
  }
  return told;
}

void Program::copy_to(Memory& memory) const {
  for (const Image& image : images) {
    for (const Block& block : image.blocks) {
      std::ranges::copy(block.words, memory.begin() + block.origin);
    }
  }
}

Image load_image(const fs::path& path, std::vector<std::string>& warnings) {
  Image image = read_image(path, warnings);
  if (std::ranges::all_of(image.blocks, [](const Block& block) { return block.words.empty(); })) {
    throw FileError(fmt::format(
        "{}: error: nothing to load: it has an origin, but no instructions or data", image.path));
  }
  return image;
}

Program load_program(std::span<const std::string> paths, std::vector<std::string>& warnings) {
  Program program;
  Occupancy occupancy;
  for (const std::string& path : paths) {
    const std::optional<Edition> earlier = program.edition();
    const Image& image = program.images.emplace_back(load_image(path, warnings));
    for (const Block& block : image.blocks) {
      if (const auto overlap = occupancy.claim(block, program.images.size() - 1)) {
        warnings.push_back(fmt::format("{}: warning: overwrites x{:04X} to x{:04X} of {}", path,
                                       overlap->first, overlap->last, paths[overlap->owner]));
      }
    }
    if (earlier && image.edition && earlier != image.edition) {
      warnings.push_back(
          fmt::format("{}: warning: assembled for edition {}, but an earlier file for edition {}; "
                      "--isa chooses",
                      path, static_cast<int>(*image.edition), static_cast<int>(*earlier)));
    }
  }
  return program;
}

}  // namespace lc3
