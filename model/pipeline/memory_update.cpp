// What the event in MEM leaves behind, once its accesses are made.
#include "model/pipeline/memory_stage.hpp"

namespace lc3 {

void MemoryStage::finish() {
  Commit report{.kind = event.kind};
  event.next_pc = update(ex_mem.read(), report);
  event.psr = out_.psr;
  if (out_.writes_result) event.writes.push_back({out_.dr, out_.result});
  if (out_.links) event.writes.push_back({7, static_cast<Word>(event.pc + 1)});

  halts = host_->halted();
  if (halts) report.redirect = {true, Cause::halt};
  // A slot that retires nothing still costs its cycle, even if its pushes stop the clock.
  if (event.kind != EventKind::instruction) report.redirect.cause = Cause::replacement;
  report.redirect.target = event.next_pc;
  cost.write({cycles_ == 0 ? 0 : cycles_ - 1, cache_});
  commit.write(report);
}

/// Returns the next PC.
Word MemoryStage::update(const ExMem& in, Commit& report) {
  const Slot& slot = in.slot;
  const bool third = settings.read().edition == Edition::third;
  const auto write = [this](std::uint8_t dr, Word value, bool sets_codes) {
    out_.result = value;
    out_.writes_result = true;
    out_.dr = dr;
    if (sets_codes) out_.psr = (out_.psr & ~psr_nzp) | nzp_of(value);
  };
  report.redirect = {work_ != Work::result && work_ != Work::data, Cause::trap};
  switch (work_) {
    case Work::result:
      if (slot.uses.results != 0)
        write(destination(slot.instruction), in.result, slot.uses.writes(nzp_source));
      if (settings.read().resolve == Stage::mem) report.redirect = resolve(out_.slot, in.next_pc);
      break;
    case Work::data:
      if (slot.uses.load) write(slot.instruction.dr(), last_, true);
      report.stored = slot.uses.store;
      report.store_address = address_;
      // Younger slots have read the condition codes that a store to the PSR replaces.
      report.redirect.valid = slot.uses.store && is_psr(address_);
      if (report.redirect.valid) out_.psr = last_ & psr_bits;
      break;
    case Work::host_trap:
      if (trap::reads_key(slot.instruction.trapvect8())) write(0, last_, !third);
      out_.links = !third;
      break;
    case Work::vector: out_.links = report.calls = true; return last_;
    case Work::entry:
      write(6, sp() - 2, false);
      out_.psr = priority_bits_ | (psr() & psr_nzp);
      if (user()) out_.saved_sp = read_register(6);
      return last_;
    case Work::rti: {  // A return to user mode swaps the stacks.
      const Word popped = read_register(6) + 2;
      const bool to_user = (last_ & psr_user) != 0;
      write(6, to_user ? out_.saved_sp : popped, false);
      out_.psr = last_ & psr_bits;
      if (to_user) out_.saved_sp = popped;
      return accesses.front().value;
    }
    case Work::refetch: return slot.pc;
  }
  return in.next_pc;
}

}  // namespace lc3
