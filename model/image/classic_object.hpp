// The classic object file: an origin, then one block's words, all big-endian.
#pragma once

#include <string>
#include <string_view>

#include "model/image/image.hpp"

namespace lc3 {

/// Throws FileError, naming `path`.
Image read_classic_object(std::string_view bytes, const std::string& path);

/// The object file of complx: for each block its origin, the count of its words, and those.
Image read_complx_object(std::string_view bytes, const std::string& path);

std::string write_classic_object(const Block& block);

}  // namespace lc3
