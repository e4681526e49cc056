// One line of source as tokens. Commas, like spaces, only separate.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "model/assembler/diagnostics.hpp"

namespace lc3::assembler {

enum class TokenKind : std::uint8_t {
  word,       ///< A name, number or register: which one depends on where it stands.
  label,      ///< A word with a colon after it. The colon is not in the text.
  string,     ///< In double quotes.
  character,  ///< In single quotes.
};

struct Token {
  TokenKind kind = TokenKind::word;
  std::string_view text;  ///< As written, with any quotes.
  Place place;
};

/// Never fails, since the line may be prose after `.END`. Stops after more tokens than any
/// statement holds.
std::vector<Token> tokenize(std::string_view line, std::uint32_t line_number);

/// The bytes that a string or character token stands for; none after reporting an error.
std::optional<std::string> unquote(const Token& token, Diagnostics& diagnostics);

/// The number of R0 to R7.
std::optional<unsigned> register_number(const Token& token);

}  // namespace lc3::assembler
