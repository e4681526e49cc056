#pragma once

#include <fmt/format.h>

#include <cstdint>
#include <string>

namespace lc3 {

/// FNV-1a, which unlike std::hash is the same on every node of a cluster.
class Fingerprint {
 public:
  template <class... Values>
  void add(const Values&... values) {
    (add_text(fmt::format("{}\n", values)), ...);
  }
  std::string text() const { return fmt::format("{:016x}", hash_); }

 private:
  void add_text(const std::string& text) {
    for (const unsigned char byte : text) hash_ = (hash_ ^ byte) * 0x100000001B3;
  }

  std::uint64_t hash_ = 0xCBF29CE484222325;
};

}  // namespace lc3
