#include "tools/debug/pipeline_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "model/isa/describe.hpp"
#include "model/run/pipeline_engine.hpp"

namespace lc3 {
namespace {

using fmt::format;
using Notes = std::vector<std::string>;

struct LastStep final : StepObserver {
  void step(const Step& now) override { last = now; }
  Step last;
};

const char* name_of(Stage stage) { return stage_names.at(static_cast<unsigned>(stage)); }

std::string operand_text(std::uint8_t source, Word value) {
  return source == nzp_source ? format("nzp={}", nzp_name(value))
                              : format("R{}=x{:04X}", source, value);
}

std::string latch_text(const Step& step, unsigned number) {
  const StageStep& stage = step.stages.at(number);
  if (number <= 1) return format("word=x{:04X}", stage.instruction.word);
  if (number == 2) {
    Notes parts;
    for (const SourceValue& operand : stage.operands) {
      if (operand.source != no_source)
        parts.push_back(operand_text(operand.source, operand.latched));
    }
    return fmt::to_string(fmt::join(parts, " "));
  }
  if (number == 4) return describe_changes(*step.retires);
  if (stage.uses.store)
    return format("address=x{:04X} data=x{:04X}", stage.result, stage.operands[1].latched);
  if (stage.instruction.control()) return format("next=x{:04X}", stage.next_pc);
  return stage.uses.results == 0
             ? ""
             : format("{}=x{:04X}", stage.uses.load ? "address" : "result", stage.result);
}

std::string bubble_text(const StageStep& stage) {
  switch (stage.bubble) {
    case Bubble::fill: break;
    case Bubble::stall: return format("{:<47}x{:04X} stalled", "bubble", stage.pc);
    case Bubble::squash: return format("{:<47}squashed by x{:04X}", "bubble", stage.pc);
    case Bubble::parked: return format("{:<47}fetch waits for a branch", "bubble");
  }
  return "empty";
}

void note_wait(const Step& step, bool fetch, Notes& notes) {
  std::uint32_t cycles = 0;
  CacheUse use;
  for (const PortAccess& access : step.accesses) {
    if ((access.purpose == Purpose::fetch) != fetch) continue;
    cycles += 1 + access.wait;
    if (access.cache) use += access.cache->use;
  }
  if (cycles <= 1) return;
  notes.push_back(format("waits for memory{} (+{})",
                         use.misses() > 0 ? format(": a {} miss", miss_name(use)) : "",
                         cycles - 1));
}

std::string squash_text(const Step& step) {
  const auto& [stage, cause, target] = *step.squash;
  if (cause == Cause::halt) return "halts";
  std::string why = cause == Cause::control ? "mispredicted" : "acts in MEM";
  if (step.in(stage).parked) why = "resolved";
  if (cause == Cause::replacement) {
    const Effect& event = *step.commits;
    why =
        event.kind == EventKind::refetch
            ? "squashed"
            : format("gives way to {} x{:02X}",
                     event.kind == EventKind::interrupt ? "interrupt" : "exception", event.vector);
  }
  return format("{}: sends fetch to x{:04X}", why, target);
}

Notes notes_on(const Step& step, unsigned number) {
  const StageStep& stage = step.stages.at(number);
  const bool squashed = stage.motion == Motion::squashed;
  Notes notes;
  if (stage.overwritten) notes.emplace_back("its word was overwritten");
  if (number == 0) note_wait(step, true, notes);
  if (number == 0 && stage.motion == Motion::held) notes.emplace_back("held by the stall");
  if (number == 0 && stage.next_pc != static_cast<Word>(stage.pc + 1) && !squashed)
    notes.push_back(format("predicted to go to x{:04X}", stage.next_pc));
  if (number == 1 && stage.motion == Motion::held) {
    notes.push_back(format("stalled: waits for {} from x{:04X} in {}",
                           source_name(step.hazard->source), step.in(step.hazard->producer).pc,
                           name_of(step.hazard->producer)));
  }
  for (std::uint8_t told = no_source; const SourceValue& operand : stage.operands) {
    if (operand.from == Stage::none || operand.source == std::exchange(told, operand.source))
      continue;
    notes.push_back(format("{} forwarded from x{:04X} in {}",
                           operand_text(operand.source, operand.value), step.in(operand.from).pc,
                           name_of(operand.from)));
  }
  if (number == 3) note_wait(step, false, notes);
  if (squashed) notes.push_back(format("squashed by x{:04X}", step.in(step.squash->stage).pc));
  if (step.squash && &stage == &step.in(step.squash->stage)) notes.push_back(squash_text(step));
  return notes;
}

Step replay_on_pipeline(Timeline& run) {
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
  LastStep seen;
  pipeline.watch(seen);
  pipeline.run({.cycles = boundary + 1}, nullptr);
  // Without that step, the run ends here, or waits for a key.
  return seen.last.cycle == boundary ? seen.last : pipeline.at_rest();
}

}  // namespace

std::string pipeline_text(Timeline& run, const SourceMap& names) {
  const Step step = replay_on_pipeline(run);
  std::string text = format("cycle {}", run.cycle());
  if (step.cycles > 1) {
    text += format(": {} of the {} for which memory holds all stages",
                   run.cycle() - run.boundary() + 1, step.cycles);
  }
  for (unsigned number = 0; const StageStep& stage : step.stages) {
    std::string line =
        stage.full() ? format("x{:04X}  {:<20} {:<18} {}", stage.pc,
                              names.instruction(stage.pc, stage.instruction.word),
                              latch_text(step, number), fmt::join(notes_on(step, number), "; "))
                     : bubble_text(stage);
    text +=
        format("\n{:<5}{}", stage_names.at(number++), line.erase(line.find_last_not_of(' ') + 1));
  }
  return text + '\n';
}

}  // namespace lc3
