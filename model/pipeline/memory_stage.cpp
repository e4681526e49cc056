// MEM's ordinary work: results, loads and stores. Traps and entries are in memory_stage_traps.cpp.
#include "model/pipeline/memory_stage.hpp"

#include <bit>

namespace lc3 {

MemoryStage::MemoryStage(const sc_module_name& name, ContextRef context)
    : sc_module(name), context_(context) {
  payload_.set_data_ptr(reinterpret_cast<unsigned char*>(&payload_word_));
  payload_.set_data_length(sizeof(Word));
  payload_.set_streaming_width(sizeof(Word));
  SC_METHOD(evaluate);
  sensitive << hazards;
  dont_initialize();
}

void MemoryStage::evaluate() {
  const ExMem& in = ex_mem.read();
  if (context_->watched()) {
    context_->view.latches.mem_wb = mem_wb.read();
    context_->view.latches.registers = registers.read();
  }
  out_ = {};
  report_ = {};
  if (in.slot.valid) {
    context_->stop = commit_slot(in);
    if (context_->stop != Stop::none) {
      context_->memory_timing.abandon_step();
      return;
    }
    if (context_->board->halted) redirect(out_.effect.next_pc, Cause::halt);
  }
  mem_wb.write(out_);
  commit.write(report_);
}

Stop MemoryStage::commit_slot(const ExMem& in) {
  Context& context = *context_;
  const CpuState& cpu = registers.read().after;
  out_.slot = in.slot;
  out_.saved_sp = cpu.saved_sp;
  out_.effect.pc = in.slot.pc;
  out_.effect.psr = cpu.psr;
  delay_ = sc_core::SC_ZERO_TIME;

  if (const auto request = context.board->interrupt(cpu.psr, context.now)) {
    return interrupt(*request);
  }
  if (context.storm.due(context.now)) {
    context.storm.strike(context.now);
    if (context.defect == Defect::load_before_discard && in.slot.use.load) {
      load_or_store(in);
      out_.effect = {.pc = in.slot.pc, .psr = cpu.psr};
    }
    return refetch();
  }
  if (in.slot.overwritten && context.defect != Defect::stale_words_execute) return refetch();
  return execute(in);
}

Stop MemoryStage::execute(const ExMem& in) {
  const Slot& slot = in.slot;
  out_.effect.word = slot.instruction.word;
  out_.effect.next_pc = in.next_pc;
  if (!may_access(slot.pc, false)) return raise(vectors::access_violation, slot.pc);
  if (slot.use.load || slot.use.store) return load_or_store(in);
  switch (slot.instruction.opcode()) {
    case Opcode::TRAP: return trap(slot.instruction.trapvect8());
    case Opcode::RTI: return return_from_interrupt();
    case Opcode::RES: return raise(vectors::illegal_opcode);
    default: break;
  }
  if (slot.use.results != 0) write_result(in.result);
  if (context_->timing.resolve == Stage::mem) report_.redirect = resolve(out_.slot, in.next_pc);
  if (context_->predictor.guesses() && slot.instruction.control()) {
    context_->predictor.train({slot.pc, slot.instruction, in.next_pc});
  }
  return Stop::none;
}

Stop MemoryStage::load_or_store(const ExMem& in) {
  const bool load = in.slot.use.load;
  Word address = in.result;
  if (in.slot.instruction.indirect()) {
    if (!may_access(address, true)) return raise(vectors::access_violation, address);
    address = read(address);
  }
  if (!may_access(address, load)) return raise(vectors::access_violation, address);
  if (load) {
    write_result(read(address));
    return Stop::none;
  }
  write(address, hazards.read().mem_b == Stage::wb ? mem_wb.read().result : in.store_data);
  // Younger slots have read the condition codes that a new PSR replaces.
  if (address == reg::psr && context_->rules.third()) redirect(in.next_pc, Cause::trap);
  return Stop::none;
}

void MemoryStage::write_result(Word value) {
  const RegisterUse& use = out_.slot.use;
  out_.result = value;
  out_.effect.writes.push_back({static_cast<std::uint8_t>(std::countr_zero(use.results)), value});
  if (use.writes(nzp_source)) out_.effect.psr = (out_.effect.psr & ~psr_nzp) | nzp_of(value);
}

bool MemoryStage::may_access(Word address, bool data_read) const {
  if (!context_->rules.access_control() || (out_.effect.psr & psr_user) == 0) return true;
  return (address >= user_space && address < device_page) || (data_read && is_counter(address));
}

Word MemoryStage::read(Word address) {
  Word value = transport(tlm::TLM_READ_COMMAND, address, 0);
  if (address == reg::psr && context_->rules.third()) value = out_.effect.psr;
  out_.effect.accesses.push_back({AccessKind::read, address, value});
  return value;
}

void MemoryStage::write(Word address, Word value) {
  out_.effect.accesses.push_back({AccessKind::write, address, value});
  const bool to_psr = address == reg::psr && context_->rules.third();
  if (to_psr) out_.effect.psr = value & psr_bits;
  // The PSR is inside the processor, but its access holds the port like any other.
  transport(to_psr ? tlm::TLM_IGNORE_COMMAND : tlm::TLM_WRITE_COMMAND, address, value);
  report_.stored = true;
  report_.store_address = address;
}

Word MemoryStage::transport(tlm::tlm_command command, Word address, Word value) {
  payload_word_ = value;
  payload_.set_command(command);
  payload_.set_address(address);
  payload_.set_response_status(tlm::TLM_INCOMPLETE_RESPONSE);
  bus->b_transport(payload_, delay_);
  return payload_word_;
}

}  // namespace lc3
