#include "tools/debug/pipeline_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>

#include "model/isa/describe.hpp"
#include "model/pipeline/pipeline_engine.hpp"

namespace lc3 {
namespace {

using fmt::format;
using Notes = std::vector<std::string>;

constexpr std::array stages{"IF", "ID", "EX", "MEM", "WB"};

unsigned number_of(Stage stage) { return static_cast<unsigned>(stage); }

std::array<const Slot*, 5> slots_of(const StepView& view) {
  const Latches& in = view.latches;
  return {&view.fetched, &in.if_id, &in.id_ex.slot, &in.ex_mem.slot, &in.mem_wb.slot};
}

/// Keeps the last step, and why each stage that was empty in it was so.
struct LastStep final : StepObserver {
  void step(const StepView& now) override {
    reasons = next;
    view = now;
    next = {"", reasons[0], reasons[1], reasons[2], reasons[3]};
    const auto slots = slots_of(now);
    if (!now.fetched.valid) next[1] = reasons[0] = "fetch waits for a branch";
    if (now.report.stalled) next[2] = format("x{:04X} stalled", slots[1]->pc);
    const unsigned from = number_of(now.report.redirect);
    for (unsigned stage = 1; stage <= from; ++stage)
      next.at(stage) = format("flushed by x{:04X}", slots.at(from)->pc);
  }

  StepView view;
  std::array<std::string, 5> reasons, next;
};

std::string operand_text(std::uint8_t source, Word value) {
  return source == nzp_source ? format("nzp={}", nzp_name(value))
                              : format("R{}=x{:04X}", source, value);
}

std::string operands(const RegisterUse& use, Word a, Word b) {
  Notes parts;
  if (use.a != no_source) parts.push_back(operand_text(use.a, a));
  if (use.b != no_source) parts.push_back(operand_text(use.b, b));
  return fmt::to_string(fmt::join(parts, " "));
}

std::string latch_text(const StepView& view, unsigned stage) {
  const Latches& in = view.latches;
  const Slot& slot = *slots_of(view).at(stage);
  if (stage <= 1) return format("word=x{:04X}", slot.instruction.word);
  if (stage == 2) return operands(slot.use, in.id_ex.a, in.id_ex.b);
  if (stage == 4) return describe_changes(in.mem_wb.effect);
  if (slot.use.store)
    return format("address=x{:04X} data=x{:04X}", in.ex_mem.result, in.ex_mem.store_data);
  if (slot.instruction.control()) return format("next=x{:04X}", in.ex_mem.next_pc);
  return slot.use.results == 0
             ? ""
             : format("{}=x{:04X}", slot.use.load ? "address" : "result", in.ex_mem.result);
}

void note_forwarding(const StepView& view, Stage from, std::uint8_t source, Notes& notes) {
  if (from == Stage::none) return;
  const Word result = from == Stage::mem ? view.latches.ex_mem.result : view.latches.mem_wb.result;
  notes.push_back(format("{} forwarded from x{:04X} in {}",
                         operand_text(source, forwarded(source, result)),
                         slots_of(view).at(number_of(from))->pc, stages.at(number_of(from))));
}

void note_wait(const PortCost& cost, Notes& notes) {
  const CacheUse& use = cost.cache;
  const char* const kind = use.compulsory > 0 ? "compulsory"
                           : use.capacity > 0 ? "capacity"
                                              : "conflict";
  if (cost.wait > 0) {
    notes.push_back(format("waits for memory{} (+{})",
                           use.misses() > 0 ? format(": a {} miss", kind) : "", cost.wait));
  }
}

std::string redirect_text(const StepView& view) {
  const Effect& event = view.committed.effect;
  if (view.report.cause == Cause::halt) return "halts";
  std::string why = view.report.cause == Cause::control ? "mispredicted" : "acts in MEM";
  if (slots_of(view).at(number_of(view.report.redirect))->parked) why = "resolved";
  if (view.report.cause == Cause::replacement) {
    why =
        event.kind == EventKind::refetch
            ? "discarded"
            : format("gives way to {} x{:02X}",
                     event.kind == EventKind::interrupt ? "interrupt" : "exception", event.vector);
  }
  return format("{}: sends fetch to x{:04X}", why, view.redirect_target);
}

Notes notes_on(const StepView& view, unsigned stage) {
  const auto slots = slots_of(view);
  const Slot& slot = *slots.at(stage);
  const Hazards& orders = view.hazards;
  const unsigned from = number_of(view.report.redirect);
  Notes notes;
  if (slot.overwritten) notes.emplace_back("stale: its word was overwritten");
  if (stage == 0) note_wait(view.report.cost.fetch, notes);
  const bool flushed = stage < from;
  if (stage == 0 && orders.stall && !flushed) notes.emplace_back("held by the stall");
  if (stage == 0 && slot.predicted_pc != static_cast<Word>(slot.pc + 1) && !flushed) {
    notes.push_back(format("predicted to go to x{:04X}", slot.predicted_pc));
  }
  if (stage == 1 && orders.stall && !flushed) {
    notes.push_back(format("stalled: waits for {} from x{:04X} in {}",
                           source_name(orders.waited_for), orders.producer_pc,
                           stages.at(number_of(orders.blocker))));
  }
  if (stage == 1) note_forwarding(view, orders.id_a, slot.use.a, notes);
  if (stage == 2) {
    note_forwarding(view, orders.ex_a, slot.use.a, notes);
    if (slot.use.a != slot.use.b) note_forwarding(view, orders.ex_b, slot.use.b, notes);
  }
  if (stage == 3) {
    note_forwarding(view, orders.mem_b, slot.use.b, notes);
    note_wait(view.report.cost.data, notes);
  }
  if (flushed) notes.push_back(format("flushed by x{:04X}", slots.at(from)->pc));
  if (stage == from && from > 0) notes.push_back(redirect_text(view));
  return notes;
}

LastStep replay_on_pipeline(Timeline& run) {
  const std::uint64_t cycle = run.cycle();
  const std::uint64_t boundary = run.boundary();
  const std::uint64_t lead = 12 * run.longest_step();
  run.go_to_cycle(std::max(run.last_edit(), std::max(boundary, lead) - lead));
  const auto before = std::make_unique<Snapshot>(run.snapshot());
  run.go_to_cycle(cycle);

  PipelineEngine pipeline(run.session().rules(), run.session().config().timing, before->state.cpu,
                          before->board);
  Tape::Playback keys(run.tape(), before->tape,
                      [&pipeline] { return pipeline.progress().instructions; });
  before->board.line.console = &keys;
  pipeline.take_over(before->state);
  LastStep last;
  pipeline.watch(last);
  pipeline.run({.cycles = boundary + 1}, nullptr);
  if (last.view.cycle != boundary) {
    // The run ends here, or waits for a key.
    last.reasons = last.next;
    last.view = {.latches = pipeline.latches()};
  }
  return last;
}

}  // namespace

std::string pipeline_text(Timeline& run, const SourceMap& names) {
  const LastStep last = replay_on_pipeline(run);
  std::string text = format("cycle {}", run.cycle());
  if (const std::uint32_t cycles = last.view.report.cost.cycles(); cycles > 1) {
    text += format(": {} of the {} for which memory holds all stages",
                   run.cycle() - run.boundary() + 1, cycles);
  }
  for (unsigned stage = 0; stage < stages.size(); ++stage) {
    const Slot& slot = *slots_of(last.view).at(stage);
    const std::string& reason = last.reasons.at(stage);
    std::string line = slot.valid       ? format("x{:04X}  {:<20} {:<18} {}", slot.pc,
                                                 names.instruction(slot.pc, slot.instruction.word),
                                                 latch_text(last.view, stage),
                                                 fmt::join(notes_on(last.view, stage), "; "))
                       : reason.empty() ? "empty"
                                        : format("{:<47}{}", "bubble", reason);
    text += format("\n{:<5}{}", stages.at(stage), line.erase(line.find_last_not_of(' ') + 1));
  }
  return text + '\n';
}

}  // namespace lc3
