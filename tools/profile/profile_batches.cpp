// The profile of translated code. Flow sees only where loops start and end and where control
// leads on; all else is counted once for many runs.
#include "model/isa/encoding.hpp"
#include "tools/profile/profile.hpp"

namespace lc3 {
namespace {

bool concerns_flow(const Retirement& event) {
  const Opcode opcode = Instruction{event.word}.opcode();
  return opcode == Opcode::JMP || opcode == Opcode::JSR || event.next_pc <= event.pc;
}

}  // namespace

void Profile::take(const Batch& batch) {
  // Moving a route leaves its legs in place.
  routes_.resize(batch.stretches.size());
  auto surcharges = batch.surcharges;
  bool wrote_sp = false;
  flow_.begin(batch.stretches[batch.log.front()][0].pc);
  for (std::size_t position = 0; position < batch.log.size(); ++position) {
    Route& route = routes_[batch.log[position]];
    if (route.legs.empty() || route.loops_version != flow_.loops_version()) {
      plan(route, batch.stretches[batch.log[position]]);
    }
    wrote_sp = wrote_sp || route.writes_sp;
    for (Leg& leg : route.legs) {
      std::size_t extras = 0;
      while (extras < surcharges.size() && surcharges[extras].position == position &&
             surcharges[extras].event < leg.end) {
        ++extras;
      }
      const Frame& frame = flow_.top();
      if (extras > 0 || leg.routine != frame.routine ||
          route.loops_version != flow_.loops_version() || !since_poll_.empty()) {
        count_singly(leg, surcharges.first(extras));
        surcharges = surcharges.subspan(extras);
        continue;
      }
      if (leg.owners_version != flow_.owners_version()) {
        for (std::size_t n = leg.first; n < leg.end; ++n) flow_.claim((*leg.stretch)[n].pc);
        leg.owners_version = flow_.owners_version();
      }
      ++leg.runs;
      if (!leg.listed) unadded_.push_back(&leg);
      leg.listed = true;
      contexts[frame.context].cycles += leg.cycles;
      leg.began_at = flow_.pass(leg.first_pc, leg.cycles);
      if (leg.leads_on != nullptr) flow_.lead_on(*leg.leads_on);
    }
  }
  if (wrote_sp) flow_.set_sp(batch.r6);
}

void Profile::settle() {
  catch_up();
  routes_.clear();
}

void Profile::plan(Route& route, const Stretch& stretch) {
  catch_up();
  route = {.loops_version = flow_.loops_version()};
  for (std::size_t n = 0; n < stretch.size(); ++n) {
    const Retirement& event = stretch[n];
    if (n == 0 || route.legs.back().leads_on != nullptr ||
        flow_.divides(stretch[n - 1].pc, event.pc)) {
      route.legs.push_back(
          {.stretch = &stretch, .first_pc = event.pc, .first = static_cast<std::uint8_t>(n)});
    }
    Leg& leg = route.legs.back();
    leg.end = n + 1;
    leg.cycles += event.cost();
    if (concerns_flow(event)) leg.leads_on = &event;
    route.writes_sp = route.writes_sp || (!event.writes.empty() && event.writes[0].index == 6);
  }
}

void Profile::count_singly(Leg& leg, std::span<const Surcharge> surcharges) {
  if (leg.routine != flow_.top().routine) add_runs(leg);
  leg.routine = flow_.top().routine;
  for (std::size_t n = leg.first; n < leg.end; ++n) {
    Retirement event = (*leg.stretch)[n];
    for (const Surcharge& extra : surcharges) {
      if (extra.event == n) extra.add_to(event);
    }
    count(event);
  }
  leg.owners_version = flow_.owners_version();
}

void Profile::add_runs(Leg& leg) {
  std::uint64_t time = leg.began_at;
  for (std::size_t n = leg.first; n < leg.end && leg.runs > 0; ++n) {
    const Retirement& event = (*leg.stretch)[n];
    add_costs(event, leg.routine.value_or(0), leg.runs);
    flow_.reached(event.pc, time);
    time += event.cost();
  }
  leg.runs = 0;
}

void Profile::catch_up() {
  for (Leg* leg : unadded_) {
    add_runs(*leg);
    leg->listed = false;
  }
  unadded_.clear();
}

}  // namespace lc3
