// Reading whole files. Failures throw FileError.
#pragma once

#include <cstddef>
#include <filesystem>
#include <string>

namespace lc3 {

/// Refuses a file longer than `max_bytes` without reading the rest of it. The file becomes an
/// input.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);
/// The same for a file of our own making, which may be replaced afterwards.
std::string read_own_file(const std::filesystem::path& path, std::size_t max_bytes);

/// An input is a file that this process reads, or looks for. OutputFile never writes one.
void note_input(const std::filesystem::path& path);
bool is_input(const std::filesystem::path& path);

/// Whether the two name one file, which need not exist yet.
bool same_file(const std::filesystem::path& a, const std::filesystem::path& b);

}  // namespace lc3
