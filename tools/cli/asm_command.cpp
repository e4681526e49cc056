// lc3 asm: source to an object file and its symbols.
#include <fmt/core.h>

#include <filesystem>

#include "model/assembler/assembler.hpp"
#include "model/image/classic_object.hpp"
#include "model/image/lc3tools_object.hpp"
#include "model/image/symbol_file.hpp"
#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "model/support/text.hpp"
#include "tools/cli/commands.hpp"
#include "tools/cli/messages.hpp"

namespace lc3 {
namespace {

namespace fs = std::filesystem;

Image assemble_file(const std::string& path) {
  return saying_warnings(
      [&](auto& warnings) { return assemble(read_file(path, max_file_bytes), path, warnings); });
}

std::string object_bytes(const Image& image, const std::optional<std::string>& format) {
  if (format == "lc3tools" || (!format && image.blocks.size() > 1)) {
    return write_lc3tools_object(image);
  }
  if (image.blocks.size() > 1) {
    throw FileError(fmt::format(
        "{}: error: it has {} blocks, and a classic object file holds one; use --format lc3tools",
        image.path, image.blocks.size()));
  }
  return write_classic_object(image.blocks.front());
}

/// A pipe or a device has no place beside it for symbols.
bool is_stream(const fs::path& path) {
  std::error_code ignored;
  return path.parent_path() == "/dev" || fs::is_other(path, ignored);
}

void refuse_overwriting(const fs::path& source, const fs::path& output) {
  std::error_code ignored;
  if (fs::equivalent(source, output, ignored)) {
    throw UsageError(fmt::format("writing {} would destroy the source; name another file with -o",
                                 output.string()));
  }
}

int assemble_to_files(const Arguments& arguments) {
  if (arguments.files.size() != 1) throw UsageError("asm takes one source file");
  const std::string& source = arguments.files.front();
  const auto edition = static_cast<Edition>(arguments.number("isa", 2, 3).value_or(2));
  const std::optional<std::string> format = arguments.value("format");
  if (format && format != "classic" && format != "lc3tools") {
    throw UsageError(fmt::format("--format: '{}' is neither classic nor lc3tools", *format));
  }
  const fs::path object =
      arguments.value("output").value_or(fs::path(source).replace_extension(".obj"));
  const fs::path symbols = symbol_file_of(object);
  if (to_upper(object.extension().string()) == ".SYM") {
    throw UsageError("-o names the object file; the .sym is written beside it");
  }
  refuse_overwriting(source, object);
  refuse_overwriting(source, symbols);

  Image image = assemble_file(source);
  image.edition = edition;
  // The object is put in place last, so a failure never leaves it without its symbols.
  const std::string bytes = object_bytes(image, format);
  OutputFile file(object);
  file.stream() << bytes;
  if (!is_stream(object)) write_file(symbols, write_symbol_file(image));
  file.commit();
  return 0;
}

}  // namespace

Command asm_command() {
  return {
      "asm",
      "FILE",
      "assemble a program into an object file and its .sym",
      {
          {"output,o", "OUT", "the object file (default: FILE with the extension .obj)"},
          {"format", "NAME",
           "classic or lc3tools (default: classic, unless there are several .ORIG blocks)"},
          {"isa", "2|3", "the edition that the object file runs in (default: 2)"},
      },
      "  lc3 asm hello.asm\n"
      "  lc3 asm timer.asm --isa 3 --format lc3tools -o build/timer.obj\n",
      assemble_to_files,
  };
}

}  // namespace lc3
