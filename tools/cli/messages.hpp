// What the command says on stderr.
#pragma once

#include <fmt/core.h>

#include <cstdio>
#include <string_view>

namespace lc3 {

/// Writes a complete message, such as one that starts with a file's name, after all output so far.
inline void say_raw(std::string_view message) {
  std::fflush(stdout);
  fmt::print(stderr, "{}\n", message);
}

inline void say(std::string_view message) { say_raw(fmt::format("lc3: {}", message)); }

}  // namespace lc3
