#include "model/image/word_list.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/image/edition_mark.hpp"
#include "model/image/text_file.hpp"
#include "model/support/number.hpp"

namespace lc3 {
namespace {

bool take_prefix(std::string_view& text, char lower, char upper) {
  const std::size_t at = text.starts_with('0') ? 1 : 0;
  if (text.size() <= at || (text[at] != lower && text[at] != upper)) return false;
  text.remove_prefix(at + 1);
  return true;
}

/// People group a word's digits by field.
std::string without_gaps(std::string_view text) {
  std::string digits;
  for (; !text.empty(); text.remove_prefix(1)) {
    if (text.starts_with("\xC2\xA0")) {
      text.remove_prefix(1);
    } else if (text.front() != ' ' && text.front() != '\t' && text.front() != '_') {
      digits += text.front();
    }
  }
  return digits;
}

Word read_word(const TextFile& file, std::string_view written, Digits kind) {
  std::string_view text = written;
  // B is a hexadecimal digit, so it is a prefix in a .bin alone.
  const bool hex = take_prefix(text, 'x', 'X') || kind == Digits::hexadecimal;
  if (!hex) take_prefix(text, 'b', 'B');
  const std::string digits = without_gaps(text);
  if (hex) {
    // "1 2" is more likely two words than one.
    const bool whole = digits.size() == 4 || (digits.size() < 4 && digits.size() == text.size());
    if (const auto word = parse_digits(digits, 16); word && whole) return *word;
    if (written.starts_with(':')) file.fail("this is Intel HEX, not one LC-3 word a line");
    file.fail_expecting("one word of up to four hexadecimal digits, or a comment after ';'",
                        written);
  }
  if (digits.find_first_not_of("01") != std::string::npos) {
    file.fail_expecting("sixteen binary digits, or a comment after ';'", written);
  }
  if (digits.size() != 16) {
    file.fail(fmt::format("a word has 16 binary digits, and this line has {}", digits.size()));
  }
  return *parse_digits(digits, 2);
}

}  // namespace

Image read_word_list(std::string_view text, const std::string& path, Digits digits) {
  TextFile file(text, path);
  Image image;
  image.path = path;
  image.edition = find_edition_mark(text);
  while (file.next()) {
    const std::string_view line = file.line();
    const std::string_view written =
        trim_space(line.substr(0, std::min(line.find(';'), line.find("//"))));
    if (written.empty()) continue;
    const Word word = read_word(file, written, digits);
    if (image.blocks.empty()) {
      image.blocks.push_back({word, {}});
    } else {
      file.add_word(image, word);
    }
  }
  return image;
}

std::string write_word_list(const Image& image, Digits digits) {
  const auto spell = [&](Word word) {
    return digits == Digits::binary ? fmt::format("{:016b}", word) : fmt::format("{:04X}", word);
  };
  const Block& block = image.blocks.front();
  std::string text = spell(block.origin);
  if (image.edition) text += fmt::format(" ; {}", edition_mark(*image.edition));
  for (const Word word : block.words) text += '\n' + spell(word);
  return text + '\n';
}

}  // namespace lc3
