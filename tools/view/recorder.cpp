#include "tools/view/recorder.hpp"

#include <algorithm>
#include <utility>

namespace lc3 {
namespace {

/// An instruction is in flight for at most ten steps before it commits.
constexpr std::size_t steps_remembered = 12;
constexpr std::size_t table_entries_shown = 256;
constexpr std::size_t keys_kept = std::size_t{16} << 20;

template <class Table, class Value>
void note_changes(const Table& table, Value value_of, std::vector<std::uint32_t>& known,
                  std::uint32_t step, std::vector<TableChange>& changes) {
  known.resize(std::min(table.size(), table_entries_shown), UINT32_MAX);
  for (std::uint32_t index = 0; index < known.size(); ++index) {
    const std::uint32_t value = value_of(table[index]);
    if (std::exchange(known[index], value) != value) changes.push_back({step, index, value});
  }
}

}  // namespace

Recorder::Recorder(Session& session, Window window)
    : window_(window), console_(session.board().line.console) {
  session.watch_steps(*this);
  session.add(static_cast<Tally&>(*this));
  session.board().line.console = this;
}

void Recorder::step(const StepView& view) {
  if (view.committed.slot.valid) {
    last_ = {.mem_wb = view.committed, .registers = view.latches.registers};
  }
  next_cycle_ = view.cycle + view.report.cost.cycles();
  if (window_.from_address) {
    start_at_address(view);
  } else if (view.cycle + view.report.cost.cycles() > window_.from_cycle &&
             view.cycle < window_.from_cycle + window_.cycles) {
    record(view);
    note_tables(view);
  }
}

bool Recorder::satisfied() const {
  return !window_.from_address && next_cycle_ > window_.from_cycle + window_.cycles;
}

/// Only a commit shows that a fetch was not on a wrong path, so the last steps are kept.
void Recorder::start_at_address(const StepView& view) {
  recent_.push_back(view);
  if (recent_.size() > steps_remembered) recent_.pop_front();
  const Slot& slot = view.committed.slot;
  if (!slot.valid || slot.pc != window_.from_address) return;
  // Back through MEM, EX and its steps in ID, to the one in which it left IF.
  std::size_t first = std::max<std::size_t>(recent_.size(), 3) - 3;
  while (first > 0 && recent_[first - 1].hazards.stall) --first;
  first = first == 0 ? 0 : first - 1;
  window_ = {.from_cycle = recent_[first].cycle, .cycles = window_.cycles};
  for (; first < recent_.size(); ++first) record(recent_[first]);
  note_tables(view);
}

void Recorder::record(const StepView& view) {
  const auto index = static_cast<std::uint32_t>(recording_.steps.size());
  if (index == 0) recording_.start = view.latches.registers.after;
  if (!printed_.empty()) recording_.output.emplace_back(index, std::exchange(printed_, {}));
  Step& step = recording_.steps.emplace_back(Step{.cycle = view.cycle,
                                                  .cycles = view.report.cost.cycles(),
                                                  .hazards = view.hazards,
                                                  .redirect = view.report.redirect,
                                                  .cause = view.report.cause,
                                                  .fetch_wait = view.report.cost.fetch.wait,
                                                  .data_wait = view.report.cost.data.wait,
                                                  .a = view.decoded.a,
                                                  .b = view.decoded.b,
                                                  .result = view.executed.result});
  place_flights(view, step);
  if (view.committed.slot.valid) {
    recording_.flights[step.flights[3]].event = {view.committed.effect};
    awaiting_charge_[view.cycle + step.cycles] = step.flights[3];
  }

  const auto& now = step.flights;
  next_ = {no_flight, now[0], now[1], now[2], now[3]};
  if (step.stalls()) next_ = {now[0], now[1], no_flight, now[2], now[3]};
  const auto from = static_cast<unsigned>(step.redirect);
  for (unsigned stage = 0; stage < from; ++stage) {
    if (now[stage] != no_flight)
      recording_.flights[now[stage]].squashed_by = recording_.flights[now[from]].pc;
    next_[stage + 1] = no_flight;
  }
}

void Recorder::place_flights(const StepView& view, Step& step) {
  const Latches& latches = view.latches;
  const std::array slots{&view.fetched, &latches.if_id, &latches.id_ex.slot, &latches.ex_mem.slot,
                         &latches.mem_wb.slot};
  const auto index = static_cast<std::uint32_t>(recording_.steps.size() - 1);
  for (std::size_t stage = slots.size(); stage-- > 0;) {
    std::uint32_t& number = step.flights[stage] = slots[stage]->valid ? next_[stage] : no_flight;
    if (!slots[stage]->valid) continue;
    if (number == no_flight) {
      number = recording_.flights.size();
      recording_.flights.push_back({.pc = slots[stage]->pc, .first_step = index});
      if (stage == 4) recording_.flights.back().event = {latches.mem_wb.effect};
    }
    recording_.flights[number].word = slots[stage]->instruction.word;
    recording_.flights[number].last_step = index;
  }
}

void Recorder::note_tables(const StepView& view) {
  const auto index = static_cast<std::uint32_t>(recording_.steps.size() - 1);
  const auto way = [](const Cache::Way& w) {
    return w.valid ? (2U * (w.line + 1)) + (w.dirty ? 1 : 0) : 0;
  };
  note_changes(view.predictor->counters(), std::identity{}, tables_[0], index, recording_.counters);
  if (const auto& cache = view.memory->icache())
    note_changes(cache->ways(), way, tables_[1], index, recording_.icache);
  if (const auto& cache = view.memory->dcache())
    note_changes(cache->ways(), way, tables_[2], index, recording_.dcache);
}

void Recorder::count(const Retirement& event) {
  if (const auto waiting = awaiting_charge_.extract(event.cycle))
    recording_.flights[waiting.mapped()].event = event;
}

const Recording& Recorder::finish(const Outcome& outcome) {
  std::vector<Step>& steps = recording_.steps;
  recording_.run_cycles = outcome.cycles;
  // A run ends as its last event reaches WB, a step that the pipeline has no need to take.
  const bool in_window = !window_.from_address && outcome.cycles >= window_.from_cycle &&
                         outcome.cycles < window_.from_cycle + window_.cycles;
  if (in_window && next_cycle_ == outcome.cycles) {
    apply(last_.mem_wb.effect, last_.registers.after);
    record({.cycle = outcome.cycles, .latches = last_});
  }
  while (!steps.empty() && steps.back().cycle > outcome.cycles) steps.pop_back();
  if (steps.empty()) return recording_;
  const std::uint64_t end = std::min(
      outcome.cycles, std::max(window_.from_cycle + window_.cycles - 1, steps.back().cycle));
  steps.back().cycles = std::min<std::uint64_t>(steps.back().cycles, end - steps.back().cycle + 1);
  std::erase_if(recording_.flights,
                [&](const Flight& flight) { return flight.first_step >= steps.size(); });
  for (Flight& flight : recording_.flights) {
    if (flight.last_step >= steps.size()) flight.squashed_by.reset();
    flight.last_step = std::min<std::size_t>(flight.last_step, steps.size() - 1);
  }
  return recording_;
}

Key Recorder::take_key(Need need) {
  const Key key = console_->take_key(need);
  if (key.state == Key::State::pressed && keys_.size() < keys_kept)
    keys_ += static_cast<char>(key.code);
  return key;
}

void Recorder::print(std::string_view bytes) {
  console_->print(bytes);
  bytes = bytes.substr(0, output_room_);
  output_room_ -= bytes.size();
  printed_ += bytes;
}

}  // namespace lc3
