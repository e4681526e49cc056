// Which format a file has, and the reader for each.
#pragma once

#include <cstdint>
#include <filesystem>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/image/image.hpp"

namespace lc3 {

enum class Format : std::uint8_t { source, classic, lc3tools, gatech, hex, bin, readmemh, listing };

/// What the extension says, in any letter case. `.obj` says nothing: three formats share it.
std::optional<Format> format_named_by(const std::filesystem::path& path);

/// By the file's heading if it has one, else by its name, else by what it holds. Throws FileError.
Format detect_format(std::string_view bytes, const std::string& path);

/// Reads no other file. Appends each warning as a complete message, and throws FileError.
Image read_image(Format format, std::string_view bytes, const std::string& path,
                 std::vector<std::string>& warnings);

}  // namespace lc3
