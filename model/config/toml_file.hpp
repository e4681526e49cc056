// What the readers of our TOML files share.
#pragma once

#include <toml++/toml.h>

#include <string>
#include <string_view>

namespace lc3 {

/// Throws FileError. A syntax error is followed by `example`, a line of the right form.
toml::table read_toml(const std::string& path, std::string_view example,
                      std::size_t max_bytes = 32 << 10);

/// The value as it would be typed behind a flag. Throws UsageError.
std::string flag_text(const toml::node& node);

/// In lower case, with `-` for `_`.
std::string plain_key(std::string_view key);

}  // namespace lc3
