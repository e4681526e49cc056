#include "model/pipeline/fetch.hpp"

namespace lc3 {

Fetch::Fetch(const sc_module_name& name, ContextRef context, const sc_core::sc_event& tick)
    : sc_module(name), context_(context) {
  SC_METHOD(read_word);
  sensitive << tick;
  dont_initialize();
  SC_METHOD(latch);
  sensitive << commit;
  dont_initialize();
}

void Fetch::read_word() {
  const auto [pc, parked] = state.read();
  fetched_ = parked ? Slot{} : slot_at(pc);
  if (context_->watched()) {
    context_->view.fetched = fetched_;
    context_->view.latches.fetch = state.read();
  }
}

Slot Fetch::slot_at(Word pc) const {
  const Instruction instruction{context_->board->memory[pc]};
  Slot slot{.valid = true,
            .pc = pc,
            .instruction = instruction,
            .predicted_pc = static_cast<Word>(pc + 1),
            .use = register_use_of(instruction, context_->rules.edition)};
  if (context_->timing.branch != BranchPolicy::not_taken && instruction.control()) {
    slot.parked = context_->timing.branch == BranchPolicy::stall;
    if (!slot.parked) slot.predicted_pc = predict(slot);
  }
  return slot;
}

Word Fetch::predict(const Slot& slot) const {
  ShortList<Jump, 3> in_flight;
  for (const Slot* older : {&ex_mem.read().slot, &id_ex.read().slot, &if_id.read()}) {
    if (older->instruction.control()) {
      in_flight.push_back({older->pc, older->instruction, older->predicted_pc});
    }
  }
  return context_->predictor.predict(slot.pc, slot.instruction, in_flight);
}

void Fetch::latch() {
  const Commit& committed = commit.read();
  // The oldest redirect wins, and any redirect outranks a stall.
  for (const Redirect* redirect : {&committed.redirect, &ex_redirect.read(), &id_redirect.read()}) {
    if (redirect->valid) {
      state.write({redirect->target});
      if_id.write({});
      return;
    }
  }
  if (hazards.read().stall) {
    if_id.write(committed.checked(if_id.read()));
    return;
  }
  if (fetched_.valid) state.write({fetched_.predicted_pc, fetched_.parked});
  if_id.write(committed.checked(fetched_));
}

}  // namespace lc3
