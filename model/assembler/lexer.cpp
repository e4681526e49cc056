#include "model/assembler/lexer.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/support/characters.hpp"
#include "model/support/number.hpp"

namespace lc3::assembler {
namespace {

constexpr std::size_t max_tokens = 16;

/// The length of the separator that `text` starts with, or 0.
std::size_t separator_size(std::string_view text) {
  // x1A ends a DOS file.
  const bool plain = std::string_view(" \t,\f\v\x1A").find(text.front()) != std::string_view::npos;
  return plain ? 1 : blank_size(text);
}

std::size_t word_size(std::string_view text) {
  std::size_t size = 1;
  while (size < text.size() && separator_size(text.substr(size)) == 0 && text[size] != ';' &&
         text[size] != ':' && text[size] != '"') {
    ++size;
  }
  return size;
}

/// The index of the quote that closes the one at the start of `text`.
std::optional<std::size_t> closing_quote(std::string_view text) {
  if (text.starts_with("'''")) return 2;
  for (std::size_t i = 1; i < text.size(); ++i) {
    if (text[i] == text.front()) return i;
    if (text[i] == '\\') ++i;
  }
  return {};
}

struct Escape {
  char byte = 0;
  std::size_t size = 0;
};

/// `text` starts with a backslash and at least one more character.
std::optional<Escape> read_escape(std::string_view text) {
  constexpr std::string_view letters = "ntreabfv\\\"'";
  constexpr std::string_view bytes = "\n\t\r\x1B\a\b\f\v\\\"'";
  if (const std::size_t i = letters.find(text[1]); i != std::string_view::npos) {
    return Escape{bytes[i], 2};
  }
  // The longest run of up to two hexadecimal or three octal digits that makes a byte.
  const bool hex = text[1] == 'x';
  const std::size_t first = hex ? 2 : 1;
  for (std::size_t end = std::min<std::size_t>(4, text.size()); end > first; --end) {
    const auto value = parse_digits(text.substr(first, end - first), hex ? 16 : 8);
    if (value && *value <= 0xFF) return Escape{static_cast<char>(*value), end};
  }
  return {};
}

}  // namespace

std::vector<Token> tokenize(std::string_view line, std::uint32_t line_number) {
  std::vector<Token> tokens;
  std::size_t at = 0;
  while (at < line.size() && line[at] != ';' && tokens.size() < max_tokens) {
    const std::string_view rest = line.substr(at);
    if (const std::size_t gap = separator_size(rest) + invisible_size(rest); gap != 0) {
      at += gap;
    } else if (rest.front() == ':' && !tokens.empty() && tokens.back().kind == TokenKind::word) {
      tokens.back().kind = TokenKind::label;
      ++at;
    } else {
      Token token;
      if (rest.front() == '"' || rest.front() == '\'') {
        token.kind = rest.front() == '"' ? TokenKind::string : TokenKind::character;
        token.text = rest.substr(0, closing_quote(rest).value_or(rest.size()) + 1);
      } else {
        token.text = rest.substr(0, word_size(rest));
      }
      token.place = {line_number, static_cast<std::uint32_t>(at),
                     static_cast<std::uint32_t>(token.text.size())};
      tokens.push_back(token);
      at += token.text.size();
    }
  }
  return tokens;
}

std::optional<std::string> unquote(const Token& token, Diagnostics& diagnostics) {
  const auto end = closing_quote(token.text);
  if (!end) {
    diagnostics.error(token.place, fmt::format("missing closing {}", token.text.front()),
                      "quoted text ends on its own line; write \\n for a line break");
    return {};
  }
  std::string bytes;
  for (std::uint32_t i = 1; i < *end;) {
    const std::string_view rest = token.text.substr(i, *end - i);
    Escape next{rest.front(), 1};
    if (rest.front() == '\\') {
      if (const auto escape = read_escape(rest)) {
        next = *escape;
      } else {
        diagnostics.warning({token.place.line, token.place.offset + i, 2},
                            fmt::format("unknown escape {}", quote(rest.substr(0, 2))),
                            "the backslash is kept; write \\\\ to say so");
      }
    }
    bytes += next.byte;
    i += next.size;
  }
  return bytes;
}

std::optional<unsigned> register_number(const Token& token) {
  const std::string_view text = token.text;
  if (text.size() != 2 || (text[0] != 'R' && text[0] != 'r')) return {};
  return parse_digits(text.substr(1), 8);
}

}  // namespace lc3::assembler
