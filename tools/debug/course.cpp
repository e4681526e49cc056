#include "tools/debug/course.hpp"

#include <algorithm>

#include "model/isa/encoding.hpp"

namespace lc3 {
namespace {

constexpr std::size_t max_calls = 32'768;
/// A jump may leave so many routines at once.
constexpr std::ptrdiff_t longest_unwinding = 16;

}  // namespace

bool CourseKeeper::retire(const Retirement& event) {
  last = event;
  course.lost += event.lost;
  if (event.kind == EventKind::refetch) {
    course.refetched_at = event.cycle;
    return true;
  }
  follow(event);
  if (!event.is_instruction()) ++course.entries;
  return event.is_instruction();
}

void CourseKeeper::take(const Batch& batch) {
  last.reset();
  summaries_.resize(batch.stretches.size());
  for (const std::uint32_t number : batch.log) {
    Summary& summary = summaries_[number];
    const Stretch& stretch = batch.stretches[number];
    for (std::size_t n = 0; !summary.made && n < stretch.size(); ++n) {
      summary.lost += stretch[n].lost;
      const Opcode opcode = Instruction{stretch[n].word}.opcode();
      if (opcode == Opcode::JMP || opcode == Opcode::JSR) summary.jumps.push_back(&stretch[n]);
    }
    summary.made = true;
    course.lost += summary.lost;
    for (const Retirement* jump : summary.jumps) follow(*jump);
  }
  for (const Surcharge& extra : batch.surcharges) course.lost.memory += extra.wait;
}

void CourseKeeper::follow(const Effect& event) {
  std::vector<OpenCall>& calls = course.calls;
  const bool entry = event.kind != EventKind::instruction;
  const Opcode opcode = Instruction{event.word}.opcode();
  const bool traps =
      !entry && opcode == Opcode::TRAP && event.accesses[0].kind != AccessKind::service;
  if (entry || traps || opcode == Opcode::JSR) {
    if (calls.size() == max_calls) {
      calls.erase(calls.begin(), calls.begin() + (max_calls / 2));
      course.forgotten_calls += max_calls / 2;
    }
    // A third-edition trap pushes twice before it reads its vector.
    calls.push_back({event.pc, event.next_pc, event.kind, entry || event.accesses.size() > 1});
  } else if (opcode == Opcode::JMP || opcode == Opcode::RTI) {
    const auto ends = [&](const OpenCall& call) {
      return call.handler ||
             (opcode == Opcode::JMP && event.next_pc == static_cast<Word>(call.site + 1));
    };
    const auto oldest = opcode == Opcode::RTI
                            ? calls.rend()
                            : calls.rbegin() + std::min(std::ssize(calls), longest_unwinding);
    const auto call = std::find_if(calls.rbegin(), oldest, ends);
    if (call == oldest || call->handler != (opcode == Opcode::RTI)) return;
    // An RTI to another place has switched to a process whose calls are not known.
    const bool resumes = static_cast<Word>(event.next_pc - call->site) <= 1;
    calls.erase(resumes ? call.base() - 1 : calls.begin(), calls.end());
  }
}

}  // namespace lc3
