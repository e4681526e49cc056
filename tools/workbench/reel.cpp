#include "tools/workbench/reel.hpp"

#include <algorithm>
#include <utility>

namespace lc3 {
namespace {

constexpr std::size_t max_snapshot_bytes = std::size_t{32} << 20;

bool reaches(Moment now, Limits limits) {
  return now.cycle >= limits.cycles || now.instructions >= limits.instructions;
}

}  // namespace

void resume(const Reel::Snapshot& snapshot, Session& session) {
  Console* const console = session.board().line.console;
  session.board() = snapshot.board;
  session.board().line.console = console;
  session.pipeline_engine()->take_over(snapshot.state);
  session.pipeline_engine()->core.latches = snapshot.past.latches;
}

Reel::Reel(Program program, const Config& config, const std::vector<Tape::Keystroke>& keys,
           Edits edits)
    : session_(std::move(program), config, tape_),
      engine_(session_.pipeline_engine()),
      snapshots_(config.timing, max_snapshot_bytes),
      edits_(std::move(edits)),
      finder_(session_, false,
              [this](const std::string& message) { warnings.push_back(message); }) {
  warnings = session_.system_warnings();
  tape_.record([this] { return now().instructions; });
  for (const auto& [at, key] : keys) {
    tape_.append(at, key);
    typed_at_.push_back(at);
  }
  snapshots_.add(snapshot());
  apply_edits();
}

Reel::Snapshot Reel::snapshot() const {
  Snapshot taken{engine_->hand_over(), session_.board(), accrued_, tape_.position};
  taken.past.latches = engine_->core.latches;
  return taken;
}

void Reel::restore(const Snapshot& snapshot) {
  resume(snapshot, session_);
  accrued_ = snapshot.past;
  tape_.position = snapshot.tape;
  apply_edits();
}

bool Reel::seek(Limits target) {
  const auto short_of = [target](Moment at) {
    return at.cycle <= target.cycles && at.instructions < target.instructions;
  };
  const Snapshot& nearest =
      snapshots_.last_that([&](const Snapshot& each) { return short_of(each.state.now); });
  if (!short_of(now()) || nearest.cycle() > now().cycle) restore(nearest);
  return run_on(target, {});
}

bool Reel::run_on(Limits target, const std::set<Word>& breakpoints) {
  const Limits& most = session_.config().limits;
  const std::uint64_t known = furthest().cycle();
  // A step that was refused is not tried again until something has changed.
  if (reaches(now(), target) || (ending_ != Stop::none && now().cycle == known)) return true;
  Limits limits{std::min({target.cycles, most.cycles, now().cycle + slice_cycles}),
                std::min(target.instructions, most.instructions)};
  if (const auto edit = edits_.upper_bound(now().cycle); edit != edits_.end())
    limits.cycles = std::min(limits.cycles, edit->first);
  if (now().cycle < known) limits.cycles = std::min(limits.cycles, known);
  if (now().cycle == known) unmet_.reset();

  breakpoints_ = &breakpoints;
  const Stop stop = engine_->run(limits, this);
  tape_.passed(now().instructions);
  const bool refused = stop == Stop::fault || stop == Stop::end_of_input;
  if (refused || stop == Stop::halt || reaches(now(), most)) end(stop);
  if (refused) {
    // The attempt may have filled a line or printed a prompt, which a run to this step would not.
    const std::uint64_t here = now().cycle;
    restore(snapshots_.at_or_before(here));
    const std::set<Word> none;
    breakpoints_ = &none;
    while (now().cycle < here) {
      const auto edit = edits_.upper_bound(now().cycle);
      engine_->run({edit == edits_.end() ? here : std::min(here, edit->first)}, this);
      apply_edits();
    }
  }
  apply_edits();
  snapshots_.add(snapshot());
  return stop != Stop::limit || reaches(now(), target) || reaches(now(), most);
}

void Reel::end(Stop stop) {
  if (ending_ == Stop::none && stop == Stop::fault) finder_.tell_the_way_to(engine_->state().pc);
  ending_ = stop;
  why_ended_ = stop == Stop::end_of_input ? "the program waits for a key" : session_.explain(stop);
}

Outcome Reel::outcome() const {
  const TimedState& end = furthest().state;
  return {ending_,
          end.last_event_cycle,
          end.now.instructions,
          end.cpu,
          ending_ == Stop::none ? "" : why_ended_,
          nanoseconds(session_.config(), end.last_event_cycle)};
}

bool Reel::retire(const Retirement& event) {
  accrued_.count_last();
  accrued_.last = event;
  if (event.cycle > seen_until_) {
    seen_until_ = event.cycle;
    finder_.see(event);
  }
  return event.kind == EventKind::refetch || !breakpoints_->contains(event.next_pc);
}

Accrued Reel::accrued() const {
  Accrued all = furthest().past;
  if (all.last) static_cast<Charge&>(*all.last) = furthest().state.ledger.closing_charge();
  all.count_last();
  return all;
}

void Reel::forget_future() {
  edits_.erase(edits_.upper_bound(now().cycle), edits_.end());
  snapshots_.forget_after(now().cycle);
  snapshots_.add(snapshot());
  tape_.diverge(now().instructions + 1);
  output_.resize(output(0, tape_.position.printed).size());
  output_start_ = tape_.position.printed - output_.size();
  if (seen_until_ > now().cycle) finder_.miss();
  seen_until_ = std::min(seen_until_, now().cycle);
  ending_ = Stop::none;
  unmet_.reset();
}

void Reel::edit(Edit change) {
  forget_future();
  edits_.emplace(now().cycle, change);
  apply_edits();
}

void Reel::apply_edits() {
  for (auto [each, end] = edits_.equal_range(now().cycle); each != end; ++each) {
    TimedState changed = engine_->hand_over();
    each->second.apply(changed, session_.board(), session_.config().timing);
    engine_->take_over(std::move(changed));
    finder_.miss();
  }
}

void Reel::type(std::string_view keys) {
  const std::size_t taken = tape_.position.keys;
  const auto& recorded = tape_.keystrokes();
  for (std::size_t n = recorded.size(); n > taken; --n)
    typed_.push_front(static_cast<char>(recorded[n - 1].key.code));
  tape_.forget_keys();
  while (typed_at_.size() > taken && typed_at_.back() > now().instructions) {
    typed_at_.pop_back();
    typed_.pop_back();
  }
  typed_.insert(typed_.end(), keys.begin(), keys.end());
  typed_at_.insert(typed_at_.end(), keys.size(), now().instructions);
  forget_future();
}

Key Reel::take_key(Need need) {
  if (typed_.empty()) {
    unmet_ = need;
    return {};
  }
  const Key key{Key::State::pressed, static_cast<std::uint8_t>(typed_.front())};
  typed_.pop_front();
  return key;
}

void Reel::print(std::string_view bytes) {
  output_ += bytes;
  if (output_.size() <= 2 * output_kept) return;
  output_start_ += output_.size() - output_kept;
  output_.erase(0, output_.size() - output_kept);
}

std::string_view Reel::output(std::uint64_t from, std::uint64_t to) const {
  const auto place = [this](std::uint64_t at) {
    return static_cast<std::size_t>(std::clamp(at, output_start_, printed()) - output_start_);
  };
  return std::string_view(output_).substr(place(from), place(std::max(from, to)) - place(from));
}

}  // namespace lc3
