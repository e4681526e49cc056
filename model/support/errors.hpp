#pragma once

#include <stdexcept>
#include <string>

namespace lc3 {

/// A file could not be read, assembled or written. The message is complete: it starts with the
/// file's name, and may span several lines.
class FileError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// An option or setting is wrong. The message names it and what is allowed.
class UsageError : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// Calls `read`, and puts the option's name before any UsageError.
template <class Read>
auto reading_option(const std::string& name, Read read) {
  try {
    return read();
  } catch (const UsageError& error) {
    throw UsageError(std::string("--").append(name).append(": ").append(error.what()));
  }
}

}  // namespace lc3
