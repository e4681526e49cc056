// The memory image that Verilog's $readmemh takes: hexadecimal words, and @ before an address.
#pragma once

#include <string>
#include <string_view>

#include "model/image/image.hpp"

namespace lc3 {

/// Words before the first address go to x0000. Throws FileError, naming `path` and the line.
Image read_readmemh(std::string_view text, const std::string& path);

std::string write_readmemh(const Image& image);

}  // namespace lc3
