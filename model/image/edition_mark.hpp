// The words by which a file of ours records its edition, in a place that other tools ignore.
#pragma once

#include <optional>
#include <string_view>

#include "model/isa/word.hpp"

namespace lc3 {

constexpr std::string_view edition_mark(Edition edition) {
  return edition == Edition::second ? "lc3pipe v1: --isa 2" : "lc3pipe v1: --isa 3";
}

constexpr std::optional<Edition> find_edition_mark(std::string_view text) {
  for (const Edition edition : {Edition::second, Edition::third}) {
    if (text.find(edition_mark(edition)) != std::string_view::npos) return edition;
  }
  return {};
}

}  // namespace lc3
