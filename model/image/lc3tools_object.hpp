// The object file of lc3tools, the third edition's tools: any number of blocks, with source lines.
#pragma once

#include <string>
#include <string_view>

#include "model/image/image.hpp"

namespace lc3 {

bool is_lc3tools_object(std::string_view bytes);

/// The image's source holds only the lines that made words. Its edition is the third, unless the
/// file is marked otherwise. Throws FileError, naming `path`.
Image read_lc3tools_object(std::string_view bytes, const std::string& path);

std::string write_lc3tools_object(const Image& image);

}  // namespace lc3
