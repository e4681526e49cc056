// Text as editors really save it.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

namespace lc3 {

/// The lines of `text` without their ends (LF, CRLF or CR) and without a byte order mark.
std::vector<std::string_view> split_lines(std::string_view text);

/// The runs of characters between spaces and tabs.
std::vector<std::string_view> split_words(std::string_view line);

/// Changes ASCII letters only.
std::string to_upper(std::string_view text);

/// "1 cycle", or "2 cycles".
inline std::string counted(std::uint64_t count, std::string_view noun) {
  return std::to_string(count).append(" ").append(noun).append(count == 1 ? "" : "s");
}

/// `text` as one word of a shell command.
std::string shell_quoted(std::string_view text);

}  // namespace lc3
