// The operating systems of programs/os, as the bootstrap program writes them into the build.
#pragma once

#include <span>

#include "model/image/image.hpp"

namespace lc3 {

/// An image of one block at x0000, in constants.
struct BundledSystem {
  struct Label {
    const char* name;
    Word address;
  };

  const char* path;
  std::span<const Word> words;
  std::span<const Label> labels;
  std::span<const char* const> source;
  std::span<const SourceSpan> spans;
};

extern const BundledSystem second_edition_system;
extern const BundledSystem third_edition_system;

}  // namespace lc3
