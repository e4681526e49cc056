// An assembler's listing: each source line beside its address and words, then the symbols.
#pragma once

#include <string>
#include <string_view>

#include "model/image/image.hpp"

namespace lc3 {

inline constexpr std::string_view listing_heading = "lc3pipe listing v1";

/// The image must come from the assembler, whose spans are in the order of lines and of words.
std::string write_listing(const Image& image);

}  // namespace lc3
