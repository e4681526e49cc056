#include "model/loader/program.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <utility>

#include "model/assembler/assembler.hpp"
#include "model/image/occupancy.hpp"
#include "model/image/symbol_file.hpp"
#include "model/loader/doubts.hpp"
#include "model/support/errors.hpp"
#include "model/support/files.hpp"

namespace lc3 {
namespace fs = std::filesystem;
namespace {

/// Symbols never stop a program from running.
void add_symbols(Image& image, std::vector<std::string>& warnings) {
  for (const fs::path& path :
       {symbol_file_of(image.path), fs::path(image.path).replace_extension(".sym"),
        fs::path(image.path).replace_extension(".SYM")}) {
    note_input(path);
    std::error_code ignored;
    if (!fs::is_regular_file(path, ignored)) continue;
    try {
      read_symbol_file(read_file(path, max_file_bytes), path.string(), image, warnings);
    } catch (const FileError& error) {
      const std::string cause =
          std::string(error.what()).substr((path.string() + ": error: ").size());
      warnings.push_back(fmt::format("{}: warning: skipped: {}", path.string(), cause));
    }
    return;
  }
}

/// Gives each block to the owner that `owner_of` names, and warns of the first few overlaps.
void claim_blocks(const Image& image, Occupancy& occupancy, auto owner_of, auto name_of,
                  std::vector<std::string>& warnings) {
  constexpr std::size_t most_shown = 10;
  std::size_t count = 0;
  for (std::size_t i = 0; i < image.blocks.size(); ++i) {
    const auto overlap = occupancy.claim(image.blocks[i], owner_of(i));
    if (overlap && ++count <= most_shown) {
      warnings.push_back(fmt::format("{}: warning: overwrites x{:04X} to x{:04X} of {}", image.path,
                                     overlap->first, overlap->last, name_of(overlap->owner)));
    }
  }
  if (count > most_shown) {
    warnings.push_back(
        fmt::format("{}: warning: {} more blocks overlap", image.path, count - most_shown));
  }
}

void require_words(const Image& image) {
  if (std::ranges::all_of(image.blocks, [](const Block& block) { return block.words.empty(); })) {
    throw FileError(fmt::format("{}: error: nothing to load: it has {}no instructions or data",
                                image.path, image.blocks.empty() ? "" : "an origin, but "));
  }
}

/// The assembler knows its own symbols and overlaps.
Image load_object(Format format, std::string_view bytes, const std::string& path,
                  std::vector<std::string>& warnings, const LoadOptions& options) {
  Image image = read_image(format, bytes, path, warnings, options);
  require_words(image);
  if (image.symbols.empty()) add_symbols(image, warnings);
  if (const auto doubt = doubt_layout(image, format, bytes, options)) warnings.push_back(*doubt);
  Occupancy occupancy;
  claim_blocks(
      image, occupancy, [](std::size_t block) { return block; },
      [](std::size_t) { return "an earlier block of its own"; }, warnings);
  return image;
}

void warn_of_editions(const Program& program, std::vector<std::string>& warnings) {
  const Image* last = nullptr;
  for (const Image& image : program.images) {
    if (image.edition) last = &image;
  }
  for (const Image& image : program.images) {
    if (!image.edition || image.edition == last->edition) continue;
    warnings.push_back(fmt::format(
        "{0}: warning: assembled for edition {1}, but {2} for edition {3}; all run as edition {1} "
        "unless --isa says otherwise",
        last->path, static_cast<int>(*last->edition), image.path,
        static_cast<int>(*image.edition)));
  }
}

}  // namespace

Word Program::start() const {
  if (images.empty()) return user_space;
  const auto found = std::find_if(images.rbegin(), images.rend(),
                                  [](const Image& image) { return image.loads(user_space); });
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

Image load_image(const fs::path& path, std::vector<std::string>& warnings,
                 const LoadOptions& options) {
  const std::string name = path.string();
  return std::move(load_program({&name, 1}, warnings, options).images.front());
}

Program load_program(std::span<const std::string> paths, std::vector<std::string>& warnings,
                     const LoadOptions& options) {
  // Every file's labels are known before any source is assembled.
  std::vector<Image> outlines;
  std::map<std::size_t, std::string> sources;
  for (const std::string& path : paths) {
    std::string bytes = read_file(path, max_file_bytes);
    const Format format = detect_format(bytes, path);
    if (format != Format::source) {
      outlines.push_back(load_object(format, bytes, path, warnings, options));
      continue;
    }
    outlines.push_back(paths.size() > 1 ? outline_of(bytes, path) : Image{});
    sources[outlines.size() - 1] = std::move(bytes);
  }
  Program program{outlines};
  Occupancy occupancy;
  for (std::size_t n = 0; n < paths.size(); ++n) {
    Image& image = program.images[n];
    if (sources.contains(n))
      image = read_image(Format::source, sources[n], paths[n], warnings, options, outlines);
    require_words(image);
    claim_blocks(
        image, occupancy, [n](std::size_t) { return n; },
        [&](std::size_t file) { return paths[file]; }, warnings);
  }
  warn_of_editions(program, warnings);
  return program;
}

}  // namespace lc3
