#pragma once

#include <cstdint>
#include <string_view>

#include "model/devices/console.hpp"

namespace lc3 {

/// The connection to the console that keyboard and display share. It notices a program that
/// polls for a key and prints nothing.
struct Line {
  static constexpr std::uint32_t polls_until_end = 100'000;

  Console* console = nullptr;
  std::uint32_t polls_after_end = 0;

  void print(std::string_view bytes) {
    polls_after_end = 0;
    console->print(bytes);
  }
  bool starved() const { return polls_after_end >= polls_until_end; }
};

}  // namespace lc3
