#include "testbench/foreign/file_writes.hpp"

#include <algorithm>

#include "testbench/foreign/tokens.hpp"

namespace lc3 {

std::string without_file_writes(const std::string& verilog) {
  std::string edited = verilog;
  const auto tokens = split_verilog(verilog);
  for (TokenReader reader(tokens); !reader.done();) {
    const std::string_view name = reader.take().text;
    const bool opens = name == "$fopen";
    if (!opens && !(name.starts_with("$dump") && name.size() > 5) && !name.starts_with("$writemem"))
      continue;
    const VerilogTokens arguments = reader.peek() == "(" ? reader.group() : VerilogTokens();
    const bool reads = opens && arguments.size() > 2 &&
                       (arguments.back() == "\"r\"" || arguments.back() == "\"rb\"");
    if (reads || reader.done()) continue;
    // A task becomes one that prints nothing, and no file has the descriptor 0.
    const auto first = edited.begin() + (name.data() - verilog.data());
    const auto end = edited.begin() + (reader.peek().text.data() - verilog.data());
    std::replace_if(first, end, [](char c) { return c != '\n'; }, ' ');
    std::ranges::copy(std::string_view(opens ? "0" : "$write"), first);
  }
  return edited;
}

}  // namespace lc3
