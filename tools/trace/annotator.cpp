#include "tools/trace/annotator.hpp"

#include <fmt/format.h>

#include <utility>

#include "model/isa/describe.hpp"
#include "model/isa/register_use.hpp"

namespace lc3 {

std::string annotated(const Retirement& event, const SourceMap& names) {
  std::string what = names.instruction(event.pc, event.word);
  if (event.kind == EventKind::interrupt) what = fmt::format("(interrupt x{:02X})", event.vector);
  if (event.kind == EventKind::exception) what += fmt::format(" (exception x{:02X})", event.vector);
  if (event.kind == EventKind::refetch) what = "(fetched again)";
  Effect changes = event;
  changes.next_pc = event.pc + 1;
  const bool sets_codes =
      event.is_instruction() && register_use_of({event.word}, Edition::third).writes(nzp_source);
  return fmt::format("{:>8}  x{:04X}  {:<10} {:<9} {:<22} {}{}", event.cycle, event.pc,
                     names.label(event.pc), names.line(event.pc) == 0 ? "" : names.place(event.pc),
                     what, describe_changes(changes),
                     sets_codes ? fmt::format(" {}", nzp_name(event.psr)) : "");
}

Annotator::Annotator(Board& board, const CpuState& start, const SourceMap& names,
                     TraceFilter filter)
    : board_(&board),
      console_(board.line.console),
      names_(&names),
      filter_(filter),
      blocks_(board.memory, start.pc,
              [this](Word head, Word tail) { flow_.declare_loop(head, tail); }) {
  flow_.set_sp(start.r[6]);
  board.line.console = this;
}

bool Annotator::retire(const Retirement& event) {
  flow_.arrive(event);
  flush_notes();
  blocks_.see(event);
  showing_ = filter_.cycles.holds(event.cycle) && filter_.addresses.holds(event.pc) &&
             (!filter_.routine || flow_.active(*filter_.routine));
  if (showing_) {
    if (event.is_instruction() && blocks_.number(event.pc) != 0) {
      notes_ += fmt::format("-- block {}{}\n", blocks_.number(event.pc), iteration_);
    }
    std::string line = fmt::format("{:<76}{}", annotated(event, *names_), remarks(event));
    notes_ += line.erase(line.find_last_not_of(' ') + 1) + '\n';
  }
  iteration_.clear();
  flow_.depart(event);
  flush_notes();
  return true;
}

void Annotator::finish() {
  flow_.finish();
  flush_notes();
}

void Annotator::print(std::string_view bytes) {
  console_->print(bytes);
  mid_line_ = !bytes.ends_with('\n');
}

void Annotator::iterated(const ActiveLoop& loop) {
  iteration_ = fmt::format(", loop {} iteration {}", names_->name(loop.head), loop.trips);
}

void Annotator::left(const ActiveLoop& loop, std::uint64_t /*cycles*/) {
  notes_ += fmt::format("-- loop {} ends after {} trip{}\n", names_->name(loop.head), loop.trips,
                        loop.trips == 1 ? "" : "s");
}

std::string Annotator::remarks(const Retirement& event) const {
  std::string text = destination(event);
  const auto add = [&text](std::uint64_t cycles, const char* cause, const std::string& why) {
    if (cycles != 0) text += fmt::format(" [+{} {}{}]", cycles, cause, why);
  };
  const Lost& lost = event.lost;
  add(lost.fill, "fill", "");
  add(lost.data, "data",
      fmt::format(": {} from {}", source_name(event.waited_for), names_->place(event.producer_pc)));
  add(lost.control, "control", "");
  add(lost.memory, "memory",
      fmt::format("{}{}", event.icache.misses() != 0 ? ", fetch missed" : "",
                  event.dcache.misses() != 0 ? ", data missed" : ""));
  add(lost.trap, "trap", "");
  return text;
}

std::string Annotator::destination(const Retirement& event) const {
  const Instruction i{event.word};
  const Word next = event.next_pc;
  const bool away = next != Word(event.pc + 1);
  const std::string target = fmt::format("block {} ({})", blocks_.number(next), names_->name(next));
  if (event.kind == EventKind::refetch) return {};
  if (!event.is_instruction()) return fmt::format(" enters the handler at {}", target);
  switch (i.opcode()) {
    case Opcode::BR:
      if (!i.control()) return {};
      return fmt::format(" {} to {}",
                         i.nzp() == 7 || (i.nzp() & event.psr) != 0 ? "taken" : "not taken, on",
                         target);
    case Opcode::JMP:
    case Opcode::JSR: return fmt::format(" to {}", target);
    case Opcode::TRAP: return away ? fmt::format(" to {}", target) : "";
    case Opcode::RTI:
      return fmt::format(" resumes at {}: {}", names_->place(next),
                         names_->instruction(next, board_->memory[next]));
    default: return {};
  }
}

/// Notes go with the event before them.
void Annotator::flush_notes() {
  if (showing_ && !notes_.empty())
    console_->print(fmt::format("{}{}", std::exchange(mid_line_, false) ? "\n" : "", notes_));
  notes_.clear();
}

}  // namespace lc3
