// The one way in which a file is written. docs/command-line.md gives the rules.
#pragma once

#include <cstdio>
#include <filesystem>
#include <ostream>
#include <string>
#include <string_view>

namespace lc3 {

/// Replaces `path` only when committed. Until then its draft has no name, so whatever ends the
/// process leaves the old file whole and nothing beside it. A pipe, a device or a file that the
/// shell has opened for us is written directly.
class OutputFile : private std::streambuf {
 public:
  /// Throws FileError if it cannot be written, or UsageError if it is an input or another
  /// OutputFile's. That message names `asker`, such as an option.
  explicit OutputFile(std::filesystem::path path, std::string asker = "the output");
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile() override;

  std::ostream& stream() { return stream_; }
  bool replaces() const { return !target_.empty(); }
  bool is_stdout() const { return file_ == stdout; }
  /// A write has failed, and commit() will say why.
  bool failed() const { return error_ != 0; }
  /// Writes `last_bytes` and finishes the file. Throws FileError.
  void commit(std::string_view last_bytes = {});

 private:
  std::streamsize xsputn(const char* bytes, std::streamsize count) override;
  int_type overflow(int_type byte) override;
  int sync() override;

  void refuse_input() const;
  void start_draft();
  void put_in_place();
  void note(bool succeeded);
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::string asker_;
  std::filesystem::path target_;  ///< `path_` with its links followed. Empty if written directly.
  std::FILE* file_ = nullptr;
  int error_ = 0;  ///< The first.
  std::ostream stream_{this};
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace lc3
