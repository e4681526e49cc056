#include "tools/grade/attempt.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "model/support/text.hpp"
#include "tools/flow/call_stack.hpp"
#include "tools/grade/comparison.hpp"
#include "tools/grade/dialogue.hpp"

namespace lc3::grade {
namespace {

/// Follows the run up to its HALT, whose routine may change registers and prints a message.
class Proctor final : public Observer, public Tally {
 public:
  Proctor(const Loaded& loaded, const GradedTest& test, Session& session, Dialogue& dialogue)
      : test_(&test),
        dialogue_(&dialogue),
        start_(session.engine().state()),
        cpu_(start_),
        now_{loaded, cpu_, session.board().memory} {
    for (const std::string& place : test.unchanged) kept_.push_back(now_.read(now_.locate(place)));
    for (const ExpectedCalls& calls : test.calls) {
      const auto trap = std::ranges::find(mnemonics, to_upper(calls.routine), &Mnemonic::name);
      const bool is_trap = !loaded.names.find_label(calls.routine) && trap != mnemonics.end() &&
                           Instruction{trap->bits}.opcode() == Opcode::TRAP;
      // A missing label throws, which it must not do once the run is under way.
      for (const ExpectedCall& call : calls.each) {
        now_.words("", {}, call.arguments);
        for (const Binding& binding : call.holds) now_.binding(binding);
      }
      callees_.push_back(
          {&calls, is_trap, is_trap ? trap->bits : loaded.address_of(calls.routine)});
    }
    if (test.depth > 0) stack_.emplace().set_sp(cpu_.r[6]);
  }

  bool retire(const Retirement& event) override {
    if (halted_at_) return true;
    const bool runs = event.kind == EventKind::instruction;
    if (runs && event.word == 0xF000 + trap::halt) {
      halted_at_ = event.pc;
      return true;
    }
    apply(event, cpu_);
    last_pc_ = event.pc;
    printed_ = dialogue_->output().size();
    if (runs && (test_->call.empty() || event.pc != start_.pc)) note_call(event);
    if (stack_) {
      stack_->begin(event.pc);
      if (runs) stack_->claim(event.pc);
      stack_->follow(event);
      deepest_ = std::max(deepest_, stack_->depth());
    }
    return !dialogue_->flooded();
  }

  void count(const Retirement& event) override {
    stalls += event.lost.data;
    misses += event.icache.misses() + event.dcache.misses();
  }

  /// The test's own HALT is of no interest.
  Word stopped_at() const { return returned() ? last_pc_ : halted_at_.value_or(last_pc_); }

  /// Of a run that has halted.
  std::vector<std::string> faults() {
    if (!test_->call.empty() && !returned())
      return {fmt::format("{} halts instead of returning", test_->call)};
    for (const Binding& binding : test_->expect) add(now_.binding(binding));
    for (std::size_t n = 0; n < kept_.size(); ++n) {
      const std::string& place = test_->unchanged[n];
      add(now_.words(place + " must keep its value", now_.locate(place), {{kept_[n]}}));
    }
    if (!test_->call.empty()) check_stack();
    check_output();
    for (const Callee& callee : callees_) {
      if (callee.count != callee.expected->count) {
        add(fmt::format("calls of {}: expected {}, found {}", callee.expected->routine,
                        callee.expected->count, callee.count));
      }
      add(callee.first_wrong);
    }
    if (deepest_ < test_->depth)
      add(fmt::format("calls must nest {} deep, but nest {}", test_->depth, deepest_));
    return faults_;
  }

  std::uint64_t stalls = 0;
  std::uint64_t misses = 0;

 private:
  struct Callee {
    const ExpectedCalls* expected = nullptr;
    bool is_trap = false;
    Word mark = 0;  ///< The trap's word, or the routine's address.
    std::size_t count = 0;
    Difference first_wrong;
  };

  bool returned() const { return !test_->call.empty() && halted_at_ == Word(start_.pc + 1); }

  void add(const Difference& difference) {
    if (difference) faults_.push_back(*difference);
  }

  void note_call(const Retirement& event) {
    const bool is_jsr = Instruction{event.word}.opcode() == Opcode::JSR;
    for (Callee& callee : callees_) {
      if (callee.is_trap ? event.word != callee.mark : !is_jsr || event.next_pc != callee.mark)
        continue;
      if (callee.count++ >= callee.expected->each.size() || callee.first_wrong) continue;
      const ExpectedCall& call = callee.expected->each[callee.count - 1];
      Difference wrong = now_.words("argument", {false, cpu_.r[6]}, call.arguments);
      for (const Binding& binding : call.holds) wrong = wrong ? wrong : now_.binding(binding);
      if (wrong) {
        callee.first_wrong =
            fmt::format("call {} of {}, on {}: {}", callee.count, callee.expected->routine,
                        now_.loaded.names.place(event.pc), *wrong);
      }
    }
  }

  /// A routine leaves its arguments, and any result on top of them.
  void check_stack() {
    const auto names_r6 = [](const Binding& each) { return to_upper(each.place) == "R6"; };
    if (std::ranges::any_of(test_->expect, names_r6)) return;
    const Word top = start_.r[6] - (test_->result ? 1 : 0);
    add(now_.words("the stack is unbalanced; R6", {true, 6}, {{top}}));
    if (test_->result) add(now_.words("the result", {false, top}, {*test_->result}));
  }

  void check_output() {
    const std::string_view output = std::string_view(dialogue_->output()).substr(0, printed_);
    if (const std::string* awaited = dialogue_->awaited())
      add(fmt::format("output: expected {}, found {}", in_quotes(*awaited),
                      in_quotes(output, output.size())));
    const std::string plain = dialogue_->plain(output);
    if (test_->output)
      add(compare_text(test_->ignore_spacing ? "output, without its spacing" : "output",
                       dialogue_->plain(*test_->output), plain));
    for (const std::string& part : test_->output_contains) {
      if (plain.find(dialogue_->plain(part)) == std::string::npos)
        add(fmt::format("output: expected it to hold {}, found {}", in_quotes(part),
                        in_quotes(output)));
    }
  }

  const GradedTest* test_;
  Dialogue* dialogue_;
  CpuState start_, cpu_;
  Comparison now_;
  std::vector<Word> kept_;
  std::vector<Callee> callees_;
  std::optional<CallStack> stack_;
  std::size_t deepest_ = 0;
  std::size_t printed_ = 0;
  Word last_pc_ = 0;
  std::optional<Word> halted_at_;
  std::vector<std::string> faults_;
};

std::string why_unfinished(const Outcome& outcome, Dialogue& dialogue) {
  const std::string& output = dialogue.output();
  if (dialogue.flooded()) return "it prints without end: " + in_quotes(output);
  if (const std::string* awaited = dialogue.awaited();
      awaited != nullptr && outcome.stop == Stop::end_of_input) {
    return fmt::format("it waits for a key before it has printed {}; it printed {}",
                       in_quotes(*awaited), in_quotes(output, output.size()));
  }
  return "it does not halt: " + outcome.message;
}

}  // namespace

Attempt attempt(const Loaded& loaded, const Staged& staged, const GradedTest& test,
                Scrutiny scrutiny) {
  Attempt result;
  Dialogue dialogue(test.dialogue, test.ignore_spacing);
  Session session(staged.program, staged.config, dialogue);
  Proctor proctor(loaded, test, session, dialogue);
  session.add(static_cast<Observer&>(proctor));
  session.add(static_cast<Tally&>(proctor));
  std::optional<MistakeFinder> finder;
  if (scrutiny != Scrutiny::none) {
    session.appoint(finder.emplace(session, scrutiny == Scrutiny::strict,
                                   [&](const std::string& note) { result.notes.push_back(note); }));
  }
  const Outcome outcome = session.run();
  const bool halted = outcome.stop == Stop::halt;
  result.faults = halted ? proctor.faults() : std::vector{why_unfinished(outcome, dialogue)};
  if (scrutiny == Scrutiny::strict && !result.notes.empty())
    result.faults = {"it breaks a rule of --strict"};
  if (!test.allow_warnings && !(result.notes.empty() && loaded.warnings.empty())) {
    result.faults.emplace_back("it draws a warning");
    result.notes.insert(result.notes.begin(), loaded.warnings.begin(), loaded.warnings.end());
  }
  if (finder && !halted) finder->tell_the_way_to(outcome.state.pc);
  if (finder && halted) finder->tell(proctor.stopped_at(), "note", "it ends here");
  result.measures = {{"cycles", outcome.cycles},
                     {"instructions", outcome.instructions},
                     {"stalls", proctor.stalls},
                     {"misses", proctor.misses},
                     {"size", loaded.size}};
  return result;
}

}  // namespace lc3::grade
