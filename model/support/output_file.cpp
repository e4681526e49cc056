#include "model/support/output_file.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/stat.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <map>
#include <mutex>
#include <optional>
#include <system_error>
#include <utility>

#include "model/support/errors.hpp"
#include "model/support/files.hpp"
#include "model/support/signals.hpp"

namespace lc3 {
namespace fs = std::filesystem;
namespace {

constexpr int most_descriptors = 1024;

std::mutex targets_mutex;
std::map<fs::path, std::string> targets;  ///< Of the living OutputFiles, each with its asker.

/// The descriptor through which the shell lets us write this file, under whatever name. Only that
/// knows where the next byte belongs.
std::optional<int> inherited_descriptor(const struct stat& file) {
  for (int fd = STDOUT_FILENO; fd < most_descriptors; ++fd) {
    struct stat other = {};
    if (fcntl(fd, F_GETFD) == 0 && (fcntl(fd, F_GETFL) & O_ACCMODE) != O_RDONLY &&
        fstat(fd, &other) == 0 && other.st_dev == file.st_dev && other.st_ino == file.st_ino) {
      return fd;
    }
  }
  return std::nullopt;
}

/// Processes in containers, or on machines that share a folder, may have the same number.
std::pair<std::FILE*, fs::path> create_draft_beside(const fs::path& target) {
  for (unsigned attempt = 0;; ++attempt) {
    fs::path draft = target.parent_path() / fmt::format(".lc3-{}-{}", getpid(), attempt);
    std::FILE* const file = std::fopen(draft.c_str(), "w+xe");
    if (file != nullptr || errno != EEXIST) return {file, std::move(draft)};
  }
}

}  // namespace

OutputFile::OutputFile(fs::path path, std::string asker)
    : path_(std::move(path)), asker_(std::move(asker)) {
  struct stat file = {};
  const bool exists = stat(path_.c_str(), &file) == 0;
  if (!exists && (errno != ENOENT || path_.empty())) fail(errno);
  const bool special = exists && !S_ISREG(file.st_mode);
  if (!special) refuse_input();
  if (const auto fd = exists ? inherited_descriptor(file) : std::nullopt) {
    file_ = fd == STDOUT_FILENO ? stdout : fdopen(fcntl(*fd, F_DUPFD_CLOEXEC, 0), "w");
  } else if (special) {
    file_ = std::fopen(path_.c_str(), "ae");
  } else {
    // Renaming would take no notice of a read-only file, and root takes none of its mode.
    if (exists && access(path_.c_str(), W_OK) != 0) fail(errno);
    if (exists && (file.st_mode & (S_IWUSR | S_IWGRP | S_IWOTH)) == 0) fail(EACCES);
    start_draft();
  }
  if (file_ == nullptr) fail(errno);
}

OutputFile::~OutputFile() {
  if (!is_stdout()) std::fclose(file_);
  const std::scoped_lock lock(targets_mutex);
  targets.erase(target_);
}

void OutputFile::refuse_input() const {
  if (!is_input(path_)) return;
  throw UsageError(fmt::format("{} would overwrite {}, which this run reads; name another file",
                               asker_, path_.string()));
}

void OutputFile::start_draft() {
  target_ = path_;
  while (fs::is_symlink(target_)) target_ = target_.parent_path() / fs::read_symlink(target_);
  const std::scoped_lock lock(targets_mutex);
  for (const auto& [other, asker] : targets) {
    if (!same_file(other, target_)) continue;
    throw UsageError(
        fmt::format("{}: {} is taken by another report, {}", asker_, path_.string(), asker));
  }
  const BlockedSignals blocked;
  const auto [file, draft] = create_draft_beside(target_);
  if (file == nullptr) fail(errno);
  file_ = file;
  unlink(draft.c_str());
  targets.emplace(target_, asker_);
}

std::streamsize OutputFile::xsputn(const char* bytes, std::streamsize count) {
  if (!failed() && count > 0) note(std::fwrite(bytes, count, 1, file_) == 1);
  return count;
}

OutputFile::int_type OutputFile::overflow(int_type byte) {
  if (!failed()) note(std::fputc(byte, file_) != EOF);
  return byte;
}

int OutputFile::sync() {
  note(std::fflush(file_) == 0);
  return 0;
}

void OutputFile::commit(std::string_view last_bytes) {
  stream_ << last_bytes << std::flush;
  if (replaces() && !failed()) put_in_place();
  // A failure of standard output is the command's to report, once for all that went there.
  if (failed() && !is_stdout()) fail(error_);
}

/// A file without a name cannot be renamed, so it is copied to one that has.
void OutputFile::put_in_place() {
  refuse_input();
  const BlockedSignals blocked;
  const auto [copy, draft] = create_draft_beside(target_);
  if (copy == nullptr) fail(errno);
  if (struct stat old = {}; stat(target_.c_str(), &old) == 0) fchmod(fileno(copy), old.st_mode);
  note(std::fseek(file_, 0, SEEK_SET) == 0);
  std::array<char, 65536> chunk{};
  while (!failed() && std::feof(file_) == 0) {
    const std::size_t size = std::fread(chunk.data(), 1, chunk.size(), file_);
    note(std::ferror(file_) == 0 && std::fwrite(chunk.data(), 1, size, copy) == size);
  }
  note(std::fclose(copy) == 0);
  if (!failed()) note(std::rename(draft.c_str(), target_.c_str()) == 0);
  if (failed()) unlink(draft.c_str());
}

void OutputFile::note(bool succeeded) {
  if (!succeeded && !failed()) error_ = errno;
}

void OutputFile::fail(int error) const {
  throw FileError(fmt::format("{}: error: cannot write: {}", path_.string(),
                              std::generic_category().message(error)));
}

void write_file(const fs::path& path, std::string_view bytes) { OutputFile(path).commit(bytes); }

}  // namespace lc3
