#include "testbench/coverage/coverage.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <stdexcept>

#include "model/isa/describe.hpp"
#include "testbench/coverage/cross.hpp"

namespace lc3 {
namespace {

constexpr std::size_t missed_shown = 12;

/// In the order of pipeline_bins().
enum class BinGroup { opcode, dependence, branch, interrupt };

const Crosses& pipeline_bins() {
  static const BinNames opcodes{"ADD",
                                "ADD imm",
                                "AND",
                                "AND imm",
                                "NOT",
                                "LEA",
                                "LD",
                                "LDR",
                                "LDI",
                                "ST",
                                "STR",
                                "STI",
                                "BR",
                                "JMP",
                                "RET",
                                "JSR",
                                "JSRR",
                                "RTI",
                                "TRAP",
                                "host TRAP",
                                "privilege exception",
                                "illegal opcode",
                                "access violation",
                                "keyboard interrupt",
                                "timer interrupt",
                                "refetch"};
  static const Crosses crosses{{
      {"opcode", {opcodes}, nullptr, "{}"},
      {"producer x consumer x distance",
       {{"ADD", "AND", "NOT", "LEA", "LD", "LDR", "LDI", "JSR"},
        {"ADD a", "ADD b", "AND a", "AND b", "NOT a", "LDR a", "STR a", "STR b", "ST b", "STI b",
         "JMP a", "JSR a", "BR a"},
        {"1", "2", "3"}},
       // A JSR does not set the condition codes.
       [](const BinNames& bin) { return bin[0] != "JSR" || bin[1] != "BR a"; }},
      {"branch x codes x guess",
       {{"BR-", "BRP", "BRZ", "BRZP", "BRN", "BRNP", "BRNZ", "BRNZP"},
        {"N", "Z", "P"},
        {"right", "wrong"}},
       [](const BinNames& bin) { return bin[0] != "BR-" || bin[2] == "right"; }},
      {"interrupt x stage x slot",
       {{"keyboard", "timer"},
        {"IF", "ID", "EX", "MEM", "WB"},
        {"bubble", "ALU", "load", "store", "control", "trap"}},
       // An interrupt takes an instruction's place, and only bubbles follow a trap.
       [](const BinNames& bin) {
         return !(bin[1] == "MEM" && bin[2] == "bubble") && !(bin[1] == "WB" && bin[2] == "trap");
       }},
  }};
  return crosses;
}

/// A name that its axis lacks is a mistake in the caller.
std::size_t bin_number(BinGroup group, std::initializer_list<std::string_view> names) {
  const auto number = pipeline_bins().find(static_cast<std::size_t>(group), names);
  if (!number) throw std::logic_error("no such coverage bin");
  return *number;
}

std::string_view opcode_of(Word word) { return opcode_names[word >> 12]; }

std::string_view variant_of(const Retirement& event) {
  constexpr std::array exceptions{"privilege exception", "illegal opcode", "access violation"};
  switch (event.kind) {
    case EventKind::instruction: break;
    case EventKind::exception: return exceptions.at(event.vector);
    case EventKind::interrupt:
      return event.vector == vectors::keyboard ? "keyboard interrupt" : "timer interrupt";
    case EventKind::refetch: return "refetch";
  }
  const Instruction i{event.word};
  switch (i.opcode()) {
    case Opcode::ADD: return i.immediate() ? "ADD imm" : "ADD";
    case Opcode::AND: return i.immediate() ? "AND imm" : "AND";
    case Opcode::JMP: return i.base() == 7 ? "RET" : "JMP";
    case Opcode::JSR: return i.pc_relative() ? "JSR" : "JSRR";
    case Opcode::TRAP: return event.accesses[0].kind == AccessKind::service ? "host TRAP" : "TRAP";
    default: return opcode_of(event.word);
  }
}

std::string_view class_of(const StageStep& slot) {
  if (!slot.full()) return "bubble";
  if (slot.uses.load) return "load";
  if (slot.uses.store) return "store";
  if (slot.instruction.control() || slot.instruction.opcode() == Opcode::BR) return "control";
  return slot.uses.results != 0 ? "ALU" : "trap";
}

}  // namespace

Coverage::Coverage() : hit_(pipeline_bins().no_hits()) {}

void Coverage::attach(Session& session) {
  edition_ = session.rules().edition;
  psr_ = session.engine().state().psr;
  older_ = {};
  session.add(static_cast<Observer&>(*this));
  session.watch_steps(*this);
}

bool Coverage::retire(const Retirement& event) {
  // An event that fails its check may be anything.
  const Instruction i{event.word};
  const bool sound = event.kind == EventKind::exception
                         ? event.vector <= vectors::access_violation
                         : !event.is_instruction() || i.opcode() != Opcode::RES;
  if (!sound) return true;
  hit_[bin_number(BinGroup::opcode, {variant_of(event)})] = '1';
  if (event.is_instruction()) {
    const RegisterUse use = register_use_of(i, edition_);
    const std::string name(opcode_of(i.word));
    if (use.a != no_source) note_dependence(use.a, name + " a");
    if (use.b != no_source) note_dependence(use.b, name + " b");
    if (const std::string codes = nzp_name(psr_);
        i.opcode() == Opcode::BR && codes.size() == 1 && codes != "-") {
      hit_[bin_number(BinGroup::branch, {"BR" + nzp_name(i.nzp()), codes,
                                         event.mispredicted ? "wrong" : "right"})] = '1';
    }
  }
  older_ = {i.word, older_[0], older_[1]};
  // A redirect from MEM squashes all that was in flight.
  if (event.lost.trap != 0) older_ = {};
  psr_ = event.psr;
  return true;
}

void Coverage::note_dependence(std::uint8_t source, const std::string& consumer) {
  constexpr std::array distances{"1", "2", "3"};
  for (std::size_t n = 0; n < older_.size(); ++n) {
    if (!register_use_of({older_[n]}, edition_).writes(source)) continue;
    hit_[bin_number(BinGroup::dependence, {opcode_of(older_[n]), consumer, distances[n]})] = '1';
    return;
  }
}

void Coverage::step(const Step& step) {
  if (!step.commits || step.commits->kind != EventKind::interrupt) return;
  const char* const source = step.commits->vector == vectors::keyboard ? "keyboard" : "timer";
  for (std::size_t n = 0; n < step.stages.size(); ++n)
    hit_[bin_number(BinGroup::interrupt, {source, stage_names[n], class_of(step.stages[n])})] = '1';
}

void Coverage::merge(std::string_view saved) {
  for (std::size_t n = 0; n < hit_.size(); ++n) hit_[n] = std::max(hit_[n], saved.at(n));
}

bool Coverage::complete() const {
  return std::ranges::all_of(pipeline_bins().groups(hit_),
                             [](const CoverageGroup& group) { return group.missed.empty(); });
}

std::string Coverage::report() const {
  std::string text;
  for (const auto& [name, bins, missed] : pipeline_bins().groups(hit_)) {
    text += fmt::format("  {:<32}{:>4} of {}\n", name, bins - missed.size(), bins);
    const std::size_t shown = std::min(missed.size(), missed_shown);
    for (std::size_t n = 0; n < shown; ++n) text += fmt::format("    missed: {}\n", missed[n]);
    if (shown < missed.size()) text += fmt::format("    and {} more\n", missed.size() - shown);
  }
  return text;
}

}  // namespace lc3
