#include "model/pipeline/decode.hpp"

namespace lc3 {

Decode::Decode(const sc_module_name& name, ContextRef context)
    : sc_module(name), context_(context) {
  SC_METHOD(evaluate);
  sensitive << hazards;
  dont_initialize();
  SC_METHOD(latch);
  sensitive << commit;
  dont_initialize();
}

void Decode::evaluate() {
  work();
  if (context_->watched()) context_->view.decoded = decoded_;
}

void Decode::work() {
  const Hazards& orders = hazards.read();
  const Timing& timing = context_->timing;
  if (orders.stall) {
    decoded_ = {};
    redirect.write({});
    return;
  }
  const Slot& slot = if_id.read();
  const Registers& both = registers.read();
  const CpuState& file = timing.forwarding == Forwarding::none ? both.before : both.after;
  decoded_ = {slot, operand(file, slot.use.a), operand(file, slot.use.b)};
  if (orders.id_a == Stage::mem) decoded_.a = forwarded(slot.use.a, ex_mem.read().result);
  redirect.write(timing.resolve == Stage::id ? resolve(decoded_.slot, next_pc_of(slot, decoded_.a))
                                             : Redirect{});
}

void Decode::latch() {
  const Commit& committed = commit.read();
  const bool flush = committed.redirect.valid || ex_redirect.read().valid;
  decoded_.slot = committed.checked(decoded_.slot);
  id_ex.write(flush ? IdEx{} : decoded_);
}

}  // namespace lc3
