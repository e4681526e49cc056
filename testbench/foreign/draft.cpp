#include "testbench/foreign/draft.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <toml++/toml.h>

#include <regex>
#include <sstream>

#include "model/support/scratch.hpp"
#include "testbench/foreign/design.hpp"

namespace lc3 {
namespace {

std::string in_quotes(const std::string& text) {
  std::ostringstream stream;
  stream << toml::toml_formatter(toml::value<std::string>(text),
                                 toml::format_flags::allow_unicode_strings);
  return stream.str();
}

bool matches(const std::string& text, const std::string& pattern) {
  return std::regex_search(text, std::regex(pattern, std::regex::icase));
}

class Drafter {
 public:
  explicit Drafter(const Design& design) : design_(&design) {}

  std::string write(const std::vector<std::string>& sources) && {
    std::vector<std::string> files;
    files.reserve(sources.size());
    for (const std::string& source : sources) files.push_back(in_quotes(source));
    text_ = fmt::format("version = 1\nsources = [{}]\ntop = {}\n", fmt::join(files, ", "),
                        in_quotes(design_->top));
    const std::string clock = take("input", 1, "cl(oc)?k");
    put("clock", clock, "the clock's port");
    if (edges("negedge", clock) > edges("posedge", clock)) put("edge", "falling");
    put_optional("reset", level(take("input", 1, "r(e)?s(e)?t")), "if the core has one");
    put_optional("run", level(take("input", 1, "^(i_)?(run|start|go)(_\\w)?$")), "");
    if (text_.find("\nreset") != std::string::npos || text_.find("\nrun") != std::string::npos)
      text_ += "# Each level above is a guess: ! is active low.\n";
    text_ += "start = 0x3000  # a guess\n";
    text_ +=
        "# without = [\"TRAP\", \"RTI\"]  # opcodes that the core lacks, or serves in its own "
        "way\n";
    const std::size_t inputs_at = text_.size();
    write_memory();
    write_snapshot();
    std::vector<std::string> others;
    for (const Variable& port : design_->variables) {
      if (port.direction == "input" && !taken_.contains(port.path))
        others.push_back(port.path + " = 0");
    }
    if (!others.empty()) {
      text_.insert(inputs_at,
                   fmt::format("inputs = {{ {} }}  # a guess\n", fmt::join(others, ", ")));
    }
    return std::move(text_);
  }

 private:
  /// The first port of this shape whose name fits and that no key has yet.
  std::string take(std::string_view direction, unsigned width, const std::string& pattern) {
    for (const Variable& port : design_->variables) {
      const bool fits = width == 1 ? port.width == 1 : port.width >= width;
      if (port.direction == direction && fits && matches(port.path, pattern) &&
          taken_.insert(port.path).second) {
        return port.path;
      }
    }
    return "";
  }

  static std::string level(const std::string& port) {
    return matches(port, "(_n|_ni|_no|_l|_b|^n_?r\\w+|tn)$") ? "!" + port : port;
  }

  std::ptrdiff_t edges(const std::string& edge, const std::string& clock) const {
    const std::regex pattern(fmt::format("{}\\s+{}\\b", edge, clock));
    return std::distance(std::sregex_iterator(design_->text.begin(), design_->text.end(), pattern),
                         {});
  }

  void put(std::string_view key, const std::string& value, std::string_view meaning = {}) {
    text_ += value.empty() ? fmt::format("{} = \"?\"  # {}\n", key, meaning)
                           : fmt::format("{} = {}\n", key, in_quotes(value));
  }

  void put_optional(std::string_view key, const std::string& value, std::string_view meaning) {
    if (value.empty() && meaning.empty()) return;
    if (value.empty()) text_ += "# ";
    put(key, value, meaning);
  }

  void write_memory() {
    std::vector<const Variable*> arrays;
    for (const Variable& each : design_->variables) {
      if (each.words >= 64 && each.width == 16) arrays.push_back(&each);
    }
    const auto code = std::ranges::find_if(
        arrays, [](const Variable* each) { return matches(each->path, "inst|imem|prog|rom"); });
    std::string instructions;
    if (code != arrays.end() && arrays.size() > 1) {
      instructions = fmt::format("\n[fetch]\narray = {}\n", in_quotes((*code)->path));
      arrays.erase(code);
    }
    text_ += "\n[memory]\n";
    if (!arrays.empty()) {
      put("array", (*std::ranges::max_element(arrays, {}, &Variable::words))->path);
      text_ += instructions;
      return;
    }
    const std::string fetch = "^i(mem|nstr?|_?addr|_?data)|instr|fetch";
    const std::string fetch_data = take("input", 16, fetch);
    if (!fetch_data.empty()) {
      instructions = fmt::format("\n[fetch]\naddress = {}\nread-data = {}\n",
                                 in_quotes(or_unknown(take("output", 8, fetch + "|^pc"))),
                                 in_quotes(fetch_data));
    }
    put("address", take("output", 8, "addr|adr|^mar|mem_?a$"), "the address");
    put("write", level(take("output", 1, "(^|_)(we|wen|wr|wc|rw|r_w)($|_)|write")),
        "true during a store");
    const std::string shared = take("inout", 16, "");
    if (shared.empty()) {
      put("write-data", take("output", 16, "wdata|write|dout|data|mdr"), "the word to store");
      put("read-data", take("input", 16, "rdata|read|din|data|mdr"), "the port for the word read");
    } else {
      put("data", shared);
    }
    const std::string ready = level(take("input", 1, "ready|rdy|ack|resp|^r$"));
    put_optional("ready", ready, "");
    put_optional("read", level(take("output", 1, "(^|_)(re|rd|ren|oe|rc)($|_)|read")),
                 ready.empty() ? "" : "the request");
    if (ready.empty()) text_ += "latency = 0  # a guess: 0 is asynchronous, 1 a block RAM\n";
    text_ += instructions;
  }

  static std::string or_unknown(const std::string& name) { return name.empty() ? "?" : name; }

  void write_snapshot() {
    std::string registers;
    std::string pc;
    for (const Variable& each : design_->variables) {
      if (each.width != 16) continue;
      if (registers.empty() && each.words == 8) registers = each.path;
      if (pc.empty() && matches(each.path, "(^|\\.)(pc|program_counter)(_\\w+)?$")) pc = each.path;
    }
    text_ += fmt::format(
        "\n# To name the faulty instruction of a multi-cycle core; a pipeline takes [retirement].\n"
        "# [snapshot]\n# done = \"?\"  # true between instructions\n# pc = {}\n# registers = {}\n",
        in_quotes(or_unknown(pc)), in_quotes(or_unknown(registers)));
  }

  const Design* design_;
  std::string text_;
  std::set<std::string> taken_;
};

}  // namespace

std::string draft_description(const std::vector<std::string>& sources) {
  const ScratchFolder scratch;
  const Design design = elaborate({.path = "lc3", .sources = sources}, scratch.path());
  if (std::ranges::count(design.variables, "input", &Variable::direction) == 0) {
    throw SetupError(fmt::format(
        "lc3: error: the top module, {}, has no inputs; leave out its file if it is a testbench",
        design.top));
  }
  return Drafter(design).write(sources);
}

}  // namespace lc3
