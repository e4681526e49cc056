#include "model/config/toml_file.hpp"

#include <fmt/format.h>

#include <cctype>

#include "model/support/characters.hpp"
#include "model/support/errors.hpp"
#include "model/support/files.hpp"

namespace lc3 {

constexpr std::size_t max_toml_bytes = 32 << 10;

toml::table read_toml(const std::string& path, std::string_view example) {
  const std::string bytes = read_file(path, max_toml_bytes);
  require_text(bytes, path);
  try {
    return toml::parse(bytes);
  } catch (const toml::parse_error& error) {
    throw FileError(fmt::format(
        "{}:{}:{}: error: {}\nEach line is KEY = VALUE, with text in quotes: {}", path,
        error.source().begin.line, error.source().begin.column, error.description(), example));
  }
}

std::string plain_key(std::string_view key) {
  std::string name;
  for (const unsigned char c : key) name += c == '_' ? '-' : static_cast<char>(std::tolower(c));
  return name;
}

}  // namespace lc3
