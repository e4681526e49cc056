#pragma once

#include <string>
#include <string_view>

#include "model/image/image.hpp"

namespace lc3 {

/// How every disassembly starts.
inline constexpr std::string_view disassembly_heading = "; Disassembled by lc3pipe";

/// Source that assembles to the image's blocks. Throws FileError if it would be more than the
/// assembler takes.
std::string disassemble_image(const Image& image);

}  // namespace lc3
