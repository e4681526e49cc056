// Command lines from a person, with editing, history and completion.
#pragma once

#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

struct editline;
struct history;

namespace lc3 {

class Prompt {
 public:
  using Completer = std::function<std::vector<std::string>(std::string_view line)>;

  explicit Prompt(Completer completer);
  Prompt(const Prompt&) = delete;
  Prompt& operator=(const Prompt&) = delete;
  ~Prompt();

  /// Empty at Ctrl-D. Ctrl-C drops the line and starts another.
  std::optional<std::string> read_line();
  /// As if it were typed next.
  void push(const std::string& text);

 private:
  unsigned char complete();

  Completer completer_;
  ::editline* editor_;
  struct ::history* history_;
};

}  // namespace lc3
