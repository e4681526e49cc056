#include "testbench/exam/script.hpp"

#include <fmt/format.h>

#include <regex>
#include <utility>

#include "model/assembler/assembler.hpp"
#include "model/support/number.hpp"
#include "model/support/text.hpp"

namespace lc3 {
namespace {

constexpr std::string_view end_label = "END_OF_TEST";
constexpr std::string_view delay_label = "INTERRUPT_DELAY";
constexpr std::string_view tight = " ;tight";
constexpr std::string_view gap = ";gap";
/// An interrupt must be taken within so many instructions of its request.
constexpr unsigned interrupt_bound = 16;

bool is_instruction(std::string_view line) {
  return !line.empty() && line.find(':') == line.npos && !line.starts_with('.') &&
         !line.starts_with(';');
}

std::string_view form_named(std::string_view text) {
  const std::string_view name = text.substr(0, text.find(' '));
  if (name == ".FILL") return "RES";
  return name.starts_with("BR") || name == "NOP" ? "BR" : name == "RET" ? "JMP" : name;
}

}  // namespace

Forms Scaffold::forms() const {
  Forms forms;
  for (const std::string_view name : {load, store, anchor}) {
    if (!name.empty()) forms.set(name);
  }
  if (load == "ADD") forms.set("AND");
  if (anchor == "JSR" || add_sets_nzp) forms.set("ADD");
  if (branches) forms.set("BR");
  return forms;
}

Script::Script(const Scaffold& scaffold, Word start) : scaffold_(&scaffold), start_(start) {
  for (unsigned reg = 0; reg < 8; ++reg) {
    if (reg != 4 || scaffold.anchor.empty()) registers_.push_back(reg);
  }
  if (scaffold.anchor == "LEA") code_.emplace_back("LEA R4, POOL");
  if (scaffold.anchor == "LD") code_.push_back("LD R4, " + data({".FILL POOL"}));
  if (scaffold.anchor == "JSR") code_.emplace_back("ADD R4, R7, #0");
}

void Script::op(const std::string& text) {
  uses_.set(form_named(text));
  code_.push_back(text);
}

void Script::group(const std::vector<std::string>& lines) {
  grouped_ = true;
  for (const std::string& line : lines) {
    if (line.ends_with(':')) {
      code_.push_back(line);
      continue;
    }
    const std::string_view form = form_named(line);
    if (line != "NOP" && form != scaffold_->store && !(form == "BR" && scaffold_->branches))
      uses_.set(form);
    code_.push_back(line + std::string(tight));
  }
  code_.emplace_back(gap);
}

std::string Script::label() { return fmt::format("L{}", ++labels_); }
void Script::place(const std::string& label) { code_.push_back(label + ":"); }

std::string Script::pooled(const std::string& value, std::string label) {
  if (label.empty()) label = this->label();
  pool_.push_back(label + ": " + value);
  ++pool_words_;
  return label;
}

void Script::load(unsigned reg, const std::string& value) {
  const std::string word = pooled(".FILL " + value);
  code_.push_back(scaffold_->load == "LD" ? fmt::format("LD R{}, {}", reg, word)
                                          : fmt::format("LDR R{}, R4, #{}", reg, pool_words_ - 1));
}

void Script::constant(unsigned reg, Word value) {
  if (scaffold_->load != "ADD") {
    load(reg, fmt::format("x{:04X}", value));
    return;
  }
  const int small = (value & 0x8000) != 0 ? (value % 16) - 16 : value == 0 ? 0 : 1 + (value % 15);
  code_.push_back(fmt::format("AND R{0}, R{0}, #0", reg));
  code_.push_back(fmt::format("ADD R{0}, R{0}, #{1}", reg, small));
}

void Script::address(unsigned reg, const std::string& label) {
  if (scaffold_->load == "ADD") {
    op(fmt::format("LEA R{}, {}", reg, label));
  } else {
    load(reg, label);
  }
}

void Script::set_nzp(unsigned reg, Word value) {
  constant(reg, value);
  if (scaffold_->add_sets_nzp) code_.push_back(fmt::format("ADD R{0}, R{0}, #0", reg));
}

std::string Script::data(const std::vector<std::string>& statements, std::string label) {
  if (label.empty()) label = this->label();
  // On one line, a word and its label are deleted together or not at all.
  data_.push_back(label + (is_instruction(statements.front()) ? ":\n" : ": ") + statements.front());
  data_.insert(data_.end(), statements.begin() + 1, statements.end());
  return label;
}

void Script::vector(Word address, const std::string& label) {
  vectors_.insert(vectors_.end(),
                  {fmt::format(".ORIG x{:04X}", address), ".FILL " + label, ".END"});
}

std::string Script::showing(unsigned reg, std::string slot) {
  if (scaffold_->store.empty()) return "NOP";
  if (scaffold_->store == "STI") {
    return fmt::format("STI R{}, {}", reg,
                       pooled(".FILL " + data({empty_word()}, std::move(slot))));
  }
  slot = pooled(empty_word(), std::move(slot));
  return scaffold_->store == "ST" ? fmt::format("ST R{}, {}", reg, slot)
                                  : fmt::format("STR R{}, R4, #{}", reg, pool_words_ - 1);
}

void Script::show_nzp() {
  if (!scaffold_->branches) return;
  branched_ = true;
  for (const char flag : {'n', 'z', 'p'}) {
    const std::string past = label();
    code_.push_back(fmt::format("BR{} {}", flag, past));
    show(0);
    place(past);
  }
}

void Script::end() {
  show(0);
  place(std::string(end_label));
  ended_ = true;
}

TestCase Script::finish(std::string row, std::string variant) && {
  if (!ended_) end();
  pool_.insert(pool_.begin(), "POOL:");
  std::string source = fmt::format(".ORIG x{:04X}\n", start_);
  const auto add = [&source](const std::vector<std::string>& lines) {
    for (const std::string& line : lines) source += line + '\n';
  };
  // A JSR over the pool leaves its address in R7.
  if (scaffold_->anchor == "JSR") {
    add({"JSR MAIN ;over"});
    add(std::exchange(pool_, {}));
    add({"MAIN:", std::string(gap)});
  }
  add(code_);
  add(pool_);
  add(data_);
  add({".END"});
  add(vectors_);
  return {std::move(row), std::move(variant), source, uses_, grouped_ && !branched_};
}

std::string render(const std::string& source, unsigned spacing) {
  const auto lines = split_lines(source);
  const auto delay =
      std::ranges::find_if(lines, [](auto line) { return line.starts_with(delay_label); });
  std::string program;
  const auto add = [&program](std::string_view line) {
    const bool indented = line.find(':') == line.npos;
    program += fmt::format("{}{}\n", indented ? "        " : "", line.substr(0, line.find(" ;")));
  };
  for (const std::string_view line : lines) {
    const bool is_end = line.starts_with(end_label);
    if (is_end && delay != lines.end()) {
      const auto cycles = parse_number(split_words(*delay).back()).value_or(Number{}).value;
      add(fmt::format(".BLKW {}", interrupt_bound + cycles));
    }
    if (line != gap) add(line);
    if (spacing > 0 && (line == gap || (is_instruction(line) && line.find(';') == line.npos))) {
      add(fmt::format(".BLKW {}", spacing));
    }
    if (!is_end) continue;
    // One of these holds a core whose BR is partly wrong.
    for (const char* flags : {"nzp", "n", "z", "p"}) add(fmt::format("BR{} {}", flags, end_label));
    add(".BLKW 4");
  }
  return program;
}

std::string without_group(const std::string& source) {
  std::string rest;
  for (const std::string_view line : split_lines(source)) {
    if (!line.ends_with(tight)) rest.append(line) += '\n';
  }
  return rest;
}

std::string join_sources(const std::string& first, const std::string& second) {
  static const std::regex own_label(R"(\b(L\d+|POOL|MAIN)\b)");
  const std::string end = fmt::format("{}:\n", end_label);
  const std::string other =
      std::regex_replace(second, own_label, fmt::format("$1_{}", first.size()));
  const std::size_t code = other.find('\n') + 1;
  const std::size_t tail = other.find(end) + end.size();
  const std::size_t vectors = other.find(".END\n");
  const std::size_t first_end = first.find(end);
  const std::size_t first_vectors = first.find(".END\n");
  return first.substr(0, first_end) + other.substr(code, tail - end.size() - code) +
         first.substr(first_end, first_vectors - first_end) + other.substr(tail, vectors - tail) +
         first.substr(first_vectors) + other.substr(other.find('\n', vectors) + 1);
}

std::vector<std::string> instructions_of(const std::string& source) {
  std::vector<std::string> found;
  for (const std::string_view line : split_lines(source)) {
    if (is_instruction(line) && !line.starts_with("NOP"))
      found.emplace_back(line.substr(0, line.find(" ;")));
  }
  return found;
}

Trial make_trial(Image image, Forms allowed) {
  Trial trial{.image = std::move(image), .allowed = allowed};
  for (const auto& [name, address] : trial.image.symbols) {
    if (name == end_label) trial.end = address;
    if (name == "INTERRUPT_ARM") trial.arm = address;
    if (name == "INTERRUPT_ACK") trial.ack = address;
    if (name == delay_label) trial.delay = word_at(trial.image, address);
  }
  if (trial.end) trial.keys = "lc3";
  return trial;
}

std::optional<Trial> assemble_trial(const CoreDescription& core, const std::string& program,
                                    Forms allowed) {
  try {
    std::vector<std::string> warnings;
    Trial trial = make_trial(assemble(program, "test.asm", warnings), allowed);
    const bool fits = std::ranges::all_of(trial.image.blocks, [&core](const Block& block) {
      return core.holds(block.origin) && core.holds(block.origin + block.words.size() - 1);
    });
    if (fits && trial.end) return trial;
  } catch (const FileError&) {
    return std::nullopt;
  }
  return std::nullopt;
}

}  // namespace lc3
