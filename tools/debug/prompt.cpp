#include "tools/debug/prompt.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <histedit.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cwchar>
#include <utility>

#include "model/support/text.hpp"
#include "tools/terminal/interrupt.hpp"
#include "tools/terminal/standard_streams.hpp"

namespace lc3 {
namespace {

constexpr int history_lines = 1000;

const char* prompt_text(EditLine* /*editor*/) { return "(lc3) "; }

/// libedit's own misses a Ctrl-C that comes between two reads.
int read_key(EditLine* /*editor*/, wchar_t* key) {
  for (std::mbstate_t state{}; !interrupted();) {
    if (!sleep_until_readable(STDIN_FILENO, std::nullopt)) continue;
    char byte = 0;
    if (read(STDIN_FILENO, &byte, 1) != 1) return 0;
    const std::size_t used = std::mbrtowc(key, &byte, 1, &state);
    if (used <= 1) return 1;
    if (used == static_cast<std::size_t>(-1)) state = {};
  }
  return -1;
}

EditLine* open_editor() {
  // libedit decodes keys by the locale.
  std::setlocale(LC_CTYPE, "");
  return el_init("lc3", stdin, stdout, stderr);
}

}  // namespace

Prompt::Prompt(Completer completer)
    : completer_(std::move(completer)), editor_(open_editor()), history_(history_init()) {
  HistEvent event{};
  ::history(history_, &event, H_SETSIZE, history_lines);
  ::history(history_, &event, H_SETUNIQUE, 1);
  el_set(editor_, EL_CLIENTDATA, this);
  el_set(editor_, EL_PROMPT, &prompt_text);
  el_set(editor_, EL_EDITOR, "emacs");
  el_set(editor_, EL_SIGNAL, 1);
  el_set(editor_, EL_GETCFN, &read_key);
  el_set(editor_, EL_HIST, &::history, history_);
  // The narrow form leaks its copies of these names.
  el_wset(
      editor_, EL_ADDFN, L"complete", L"Complete a command or label",
      +[](EditLine* editor, wint_t /*key*/) {
        void* self = nullptr;
        el_get(editor, EL_CLIENTDATA, &self);
        return static_cast<Prompt*>(self)->complete();
      });
  el_set(editor_, EL_BIND, "^I", "complete", nullptr);
  el_set(editor_, EL_BIND, "^R", "em-inc-search-prev", nullptr);
}

Prompt::~Prompt() {
  el_end(editor_);
  history_end(history_);
}

std::optional<std::string> Prompt::read_line() {
  for (;;) {
    clear_interrupt();
    int length = 0;
    if (const char* const text = el_gets(editor_, &length); text != nullptr && length > 0) {
      std::string line(text);
      line.erase(line.find_last_not_of("\r\n") + 1);
      HistEvent event{};
      if (!line.empty()) ::history(history_, &event, H_ENTER, line.c_str());
      return line;
    }
    write_stdout("\n");
    if (!interrupted()) return std::nullopt;
  }
}

void Prompt::push(const std::string& text) {
  if (!text.empty()) el_push(editor_, text.c_str());
}

unsigned char Prompt::complete() {
  const LineInfo* const line = el_line(editor_);
  const std::string before(line->buffer, line->cursor);
  const std::vector<std::string> words = completer_(before);
  if (words.empty()) return CC_REFRESH_BEEP;
  std::string common = words.front();
  for (const std::string& word : words) {
    const std::string upper = to_upper(common);
    common.resize(std::ranges::mismatch(upper, to_upper(word)).in1 - upper.begin());
  }
  std::size_t typed = common.size();
  while (!to_upper(before).ends_with(to_upper(common.substr(0, typed)))) --typed;
  if (words.size() > 1 && typed == common.size()) {
    write_stdout(fmt::format("\n{}\n", fmt::join(words, "  ")));
    return CC_REDISPLAY;
  }
  el_deletestr(editor_, static_cast<int>(typed));
  el_insertstr(editor_, (words.size() == 1 ? common + ' ' : common).c_str());
  return CC_REFRESH;
}

}  // namespace lc3
