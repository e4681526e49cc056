// Reading and writing whole files. Failures throw FileError.
#pragma once

#include <cstddef>
#include <filesystem>
#include <fstream>
#include <string>
#include <string_view>

namespace lc3 {

/// Refuses a file longer than `max_bytes` without reading the rest of it.
std::string read_file(const std::filesystem::path& path, std::size_t max_bytes);

/// A file that replaces `path` only when committed, so a failure leaves the old one whole.
/// A pipe or a device such as /dev/stdout is written directly.
class OutputFile {
 public:
  explicit OutputFile(std::filesystem::path path);
  OutputFile(const OutputFile&) = delete;
  OutputFile& operator=(const OutputFile&) = delete;
  ~OutputFile();

  std::ostream& stream() { return stream_; }
  void commit();

 private:
  [[noreturn]] void fail(int error) const;

  std::filesystem::path path_;
  std::filesystem::path target_;  ///< `path_` with its links followed.
  std::filesystem::path draft_;   ///< Empty when there is none to clean up.
  std::ofstream stream_;
};

void write_file(const std::filesystem::path& path, std::string_view bytes);

}  // namespace lc3
