#include "tools/grade/place.hpp"

#include <fmt/format.h>

#include <boost/algorithm/string/trim.hpp>

#include "model/support/errors.hpp"
#include "model/support/number.hpp"

namespace lc3::grade {

constexpr std::size_t longest_place = 300;

Location Locator::locate(std::string_view text) const {
  if (text.size() > longest_place)
    throw UsageError(fmt::format("a place has at most {} characters", longest_place));
  const std::string place = boost::trim_copy(std::string(text));
  if (const std::size_t plus = place.find_last_of("+)");
      plus != std::string::npos && place[plus] == '+') {
    const Location base = locate(place.substr(0, plus));
    const auto offset = parse_address(boost::trim_copy(place.substr(plus + 1)));
    if (!offset || base.is_register)
      throw UsageError(fmt::format("'{}' is not a word of memory plus a number", place));
    return {false, static_cast<Word>(base.place + *offset)};
  }
  if (place.starts_with('*')) return {false, read(locate(place.substr(1)))};
  if (place.starts_with('(') && place.ends_with(')'))
    return locate(place.substr(1, place.size() - 2));
  if (place.empty() || place.find_first_of(" ()*") != std::string::npos)
    throw UsageError(fmt::format("'{}' is no register, label or address", place));
  if (place.size() == 2 && (place[0] == 'R' || place[0] == 'r')) {
    if (const auto number = parse_digits(place.substr(1), 8)) return {true, *number};
  }
  return {false, address_of(place)};
}

}  // namespace lc3::grade
