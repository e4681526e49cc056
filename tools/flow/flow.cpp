#include "tools/flow/flow.hpp"

#include <algorithm>
#include <functional>
#include <utility>

#include "model/isa/encoding.hpp"

namespace lc3 {
namespace {

/// A real recursion runs out of stack long before; past this, a call replaces its caller.
constexpr std::size_t max_depth = 32768;
constexpr std::size_t max_parked = 64;
constexpr std::size_t max_parked_frames = 2 * max_depth;

Word return_address(const Frame& frame) { return frame.site + 1; }
bool awaits_return(const Frame& frame) { return !frame.root && !frame.handler; }

}  // namespace

void Flow::declare_loop(Word head, Word tail) {
  Place& place = places_[head];
  if (place.head && tail <= place.tail) return;
  place.tail = tail;
  place.head = places_[tail].was_tail = true;
  ++loops_version_;
}

bool Flow::divides(Word from, Word to) const {
  return to <= from || places_[to].head ||
         std::any_of(&places_[from], &places_[to], std::mem_fn(&Place::was_tail));
}

void Flow::arrive(const Retirement& event) {
  begin(event.pc);
  if (!event.is_instruction()) return;
  if (follow_loops(event.pc)) listener_->iterated(thread_.loops.back());
  claim(event.pc);
  reached(event.pc, thread_.clock);
}

void Flow::reached(Word pc, std::uint64_t time) {
  Place& place = places_[pc];
  place.reached_at =
      std::exchange(place.turn, turn_) == turn_ ? std::max(place.reached_at, time) : time;
}

void Flow::depart(const Retirement& event) {
  thread_.clock += event.cost();
  sp_before_ = sp_;
  for (const RegisterWrite& write : event.writes) {
    if (write.index == 6) sp_ = write.value;
  }
  if (event.is_instruction()) {
    lead_on(event);
  } else if (event.kind != EventKind::refetch) {
    call(event, true);
  }
}

void Flow::lead_on(const Retirement& event) {
  switch (Instruction{event.word}.opcode()) {
    case Opcode::BR:
      if (event.next_pc <= event.pc) back_edge(event.next_pc, event.pc);
      break;
    case Opcode::JMP: jump(event); break;
    case Opcode::JSR:
      if (!unwind_into(event.next_pc)) call(event, false);
      break;
    case Opcode::TRAP:
      // A third-edition trap pushes twice before it reads its vector.
      if (event.next_pc != Word(event.pc + 1)) call(event, event.accesses.size() > 1);
      break;
    case Opcode::RTI: return_from_handler(event); break;
    default: break;
  }
}

void Flow::finish() {
  end_thread();
  for (; !parked_.empty(); parked_.pop_back()) {
    thread_ = std::move(parked_.back());
    count_active(thread_, 1);
    end_thread();
  }
}

void Flow::call(const Retirement& event, bool handler) {
  const Word caller = top().routine;
  if (thread_.frames.size() == max_depth) pop();
  Frame& frame = thread_.frames.emplace_back();
  frame.routine = event.next_pc;
  frame.caller = caller;
  frame.site = event.pc;
  frame.sp = sp_before_;
  frame.handler = handler;
  open(frame);
}

void Flow::jump(const Retirement& event) {
  const Word target = event.next_pc;
  if (return_to(target)) return;
  const Place& place = places_[target];
  if (!place.executed) return;
  if (place.owner != top().routine) {
    unwind_into(target);
  } else if (target <= event.pc) {
    back_edge(target, event.pc);
  }
}

bool Flow::return_to(Word target) {
  if (places_[target].returns_here == 0) return false;
  while (!awaits_return(top()) || return_address(top()) != target) pop();
  pop();
  return true;
}

/// A jump to what an active routine has already executed goes back into that routine, unless the
/// place is known as an entry. A handler may share code with what it interrupted.
bool Flow::unwind_into(Word target) {
  const Place& place = places_[target];
  if (!place.executed || place.entry || !active(place.owner)) return false;
  for (auto frame = thread_.frames.rbegin(); frame->routine != place.owner; ++frame) {
    if (frame->handler) return false;
  }
  while (top().routine != place.owner) pop();
  return true;
}

void Flow::back_edge(Word head, Word tail) {
  const Place& place = places_[head];
  const bool known = place.head;
  declare_loop(head, tail);
  while (in_loop() && thread_.loops.back().head > head) leave_loop();
  if (!known && place.executed && place.owner == top().routine) {
    listener_->catch_up();
    // The first trip is over by the time that the loop shows.
    enter_loop(head, std::clamp(place.reached_at, top().entered_at, thread_.clock));
    thread_.loops.back().trips = 1;
  }
}

void Flow::return_from_handler(const Retirement& event) {
  if (std::ranges::none_of(thread_.frames.rbegin(), thread_.frames.rend(), &Frame::handler)) return;
  while (!top().handler) pop();
  const Word site = top().site;
  const Word sp = top().sp;
  pop();
  // An interrupt resumes at its site, a trap behind it, and an exception at either.
  const bool same_place = event.next_pc == site || event.next_pc == Word(site + 1);
  if (same_place && sp == sp_) return;
  thread_.resume_pc = site;
  thread_.resume_sp = sp;
  switch_to(event.next_pc);
}

void Flow::switch_to(Word pc) {
  listener_->catch_up();
  ++turn_;
  count_active(thread_, -1);
  parked_.push_back(std::move(thread_));
  const auto frames_parked = [&] {
    std::size_t frames = 0;
    for (const Thread& thread : parked_) frames += thread.frames.size();
    return frames;
  };
  while (parked_.size() > max_parked || frames_parked() > max_parked_frames) {
    thread_ = std::move(parked_.front());
    parked_.pop_front();
    count_active(thread_, 1);
    end_thread();
  }
  const auto next = std::ranges::find_if(parked_, [&](const Thread& thread) {
    return thread.resume_sp == sp_ && (pc == thread.resume_pc || pc == Word(thread.resume_pc + 1));
  });
  thread_ = {};
  if (next != parked_.end()) {
    thread_ = std::move(*next);
    parked_.erase(next);
    count_active(thread_, 1);
  }
  listener_->switched();
}

void Flow::open(Frame& frame) {
  places_[frame.routine].entry = places_[frame.routine].entry || !frame.root;
  frame.entered_at = thread_.clock;
  frame.first_loop = thread_.loops.size();
  frame.outermost = places_[frame.routine].activations++ == 0;
  if (awaits_return(frame)) ++places_[return_address(frame)].returns_here;
  listener_->entered(frame, frame.root ? nullptr : &frame - 1);
}

void Flow::pop() {
  const Frame& frame = top();
  while (in_loop()) leave_loop();
  --places_[frame.routine].activations;
  if (awaits_return(frame)) --places_[return_address(frame)].returns_here;
  listener_->left(frame, thread_.clock - frame.entered_at);
  thread_.frames.pop_back();
}

void Flow::enter_loop(Word head, std::uint64_t since) {
  ActiveLoop& loop = thread_.loops.emplace_back();
  loop.head = head;
  loop.entered_at = since;
  loop.outermost = places_[head].looping++ == 0;
}

void Flow::leave_loop() {
  std::vector<ActiveLoop>& loops = thread_.loops;
  --places_[loops.back().head].looping;
  listener_->left(loops.back(), thread_.clock - loops.back().entered_at);
  loops.pop_back();
}

void Flow::count_active(const Thread& thread, int change) {
  for (const Frame& frame : thread.frames) {
    places_[frame.routine].activations += change;
    if (awaits_return(frame)) places_[return_address(frame)].returns_here += change;
  }
  for (const ActiveLoop& loop : thread.loops) places_[loop.head].looping += change;
}

void Flow::end_thread() {
  while (!thread_.frames.empty()) pop();
}

}  // namespace lc3
