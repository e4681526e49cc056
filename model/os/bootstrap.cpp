// A step of the build: assembles an operating system, and writes it as a BundledSystem in C++.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstdio>
#include <exception>
#include <span>
#include <string>
#include <vector>

#include "model/assembler/assembler.hpp"
#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "model/support/output_file.hpp"

namespace lc3 {
namespace {

/// Octal escapes, because a hexadecimal one would swallow the digits after it.
std::string literal(std::string_view text) {
  std::string quoted = "\"";
  for (const unsigned char c : text) {
    const bool plain = c >= ' ' && c <= '~' && c != '"' && c != '\\' && c != '?';
    quoted += plain ? std::string(1, static_cast<char>(c)) : fmt::format("\\{:03o}", c);
  }
  return quoted + '"';
}

std::string to_cpp(const Image& image, std::string_view name) {
  std::string text = "#include \"model/os/bundled.hpp\"\nnamespace lc3 {\n";
  text += fmt::format("constexpr Word words[] = {{{}}};\n", fmt::join(image.blocks[0].words, ","));
  text += "constexpr BundledSystem::Label labels[] = {\n";
  for (const Symbol& symbol : image.symbols) {
    text += fmt::format("{{{}, {}}},\n", literal(symbol.name), symbol.address);
  }
  text += "};\nconstexpr const char* source[] = {\n";
  for (const std::string& line : image.source) text += literal(line) + ",\n";
  text += "};\nconstexpr SourceSpan spans[] = {\n";
  for (const SourceSpan& span : image.spans) {
    text += fmt::format("{{{}, {}, {}}},\n", span.address, span.size, span.line);
  }
  return text +
         fmt::format("}};\nconst BundledSystem {}{{{}, words, labels, source, spans}};\n}}\n", name,
                     literal(image.path));
}

void bootstrap(const std::string& source, std::string_view name, const std::string& output) {
  std::vector<std::string> warnings;
  const Image image = assemble(read_file(source, max_file_bytes), source, warnings);
  if (!warnings.empty()) throw FileError(fmt::to_string(fmt::join(warnings, "\n")));
  if (image.blocks.size() != 1 || image.blocks[0].origin != 0) {
    throw FileError(source + ": error: a bundled system is one block, at x0000");
  }
  write_file(output, to_cpp(image, name));
}

}  // namespace
}  // namespace lc3

int main(int argc, char** argv) try {
  const std::span arguments(argv, argc);
  if (arguments.size() != 4) throw lc3::UsageError("usage: lc3_bootstrap SOURCE NAME OUTPUT");
  lc3::bootstrap(arguments[1], arguments[2], arguments[3]);
  return 0;
} catch (const std::exception& error) {
  std::fputs(error.what(), stderr);
  std::fputc('\n', stderr);
  return 1;
}
