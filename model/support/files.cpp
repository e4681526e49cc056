#include "model/support/files.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <system_error>
#include <utility>

#include "model/support/errors.hpp"

namespace lc3 {
namespace fs = std::filesystem;

std::string read_file(const fs::path& path, std::size_t max_bytes) {
  std::ifstream stream(path, std::ios::binary);
  std::string bytes;
  std::array<char, 16384> chunk{};
  while (stream) {
    stream.read(chunk.data(), chunk.size());
    bytes.append(chunk.data(), stream.gcount());
    if (bytes.size() > max_bytes) {
      throw FileError(
          fmt::format("{}: error: too large: the limit is {} bytes", path.string(), max_bytes));
    }
  }
  if (!stream.eof()) {
    throw FileError(fmt::format("{}: error: cannot read: {}", path.string(),
                                std::generic_category().message(errno)));
  }
  return bytes;
}

OutputFile::OutputFile(fs::path path) : path_(std::move(path)), target_(path_) {
  std::error_code error;
  const fs::file_status status = fs::status(path_, error);
  const bool special = (fs::exists(status) && !fs::is_regular_file(status)) ||
                       path_ == "/dev/stdout" || path_ == "/dev/stderr";
  if (special) {
    stream_.open(path_, std::ios::binary | std::ios::app);
  } else {
    if (fs::exists(status)) target_ = fs::canonical(path_);
    draft_ = target_.parent_path() / fmt::format(".{}.{}", target_.filename().string(), getpid());
    stream_.open(draft_, std::ios::binary);
  }
  if (!stream_) fail(errno);
  if (!special && fs::exists(status)) fs::permissions(draft_, status.permissions(), error);
}

OutputFile::~OutputFile() {
  std::error_code ignored;
  if (!draft_.empty()) fs::remove(draft_, ignored);
}

void OutputFile::commit() {
  stream_.close();
  if (!stream_) fail(errno);
  if (draft_.empty()) return;
  std::error_code error;
  fs::rename(draft_, target_, error);
  if (error) fail(error.value());
  draft_.clear();
}

void OutputFile::fail(int error) const {
  throw FileError(fmt::format("{}: error: cannot write: {}", path_.string(),
                              std::generic_category().message(error)));
}

void write_file(const fs::path& path, std::string_view bytes) {
  OutputFile file(path);
  file.stream() << bytes;
  file.commit();
}

}  // namespace lc3
