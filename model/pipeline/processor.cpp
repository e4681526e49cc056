#include "model/pipeline/processor.hpp"

namespace lc3 {

Processor::Processor(const sc_module_name& name) : sc_module(name) {
  hazard_unit_.if_id(if_id_);
  hazard_unit_.id_ex(id_ex_);
  hazard_unit_.ex_mem(ex_mem_);
  hazard_unit_.mem_wb(mem_wb_);
  hazard_unit_.hazards(hazards_);

  fetch_.hazards(hazards_);
  fetch_.id_redirect(id_redirect_);
  fetch_.ex_redirect(ex_redirect_);
  fetch_.commit(commit_);
  fetch_.id_ex(id_ex_);
  fetch_.ex_mem(ex_mem_);
  fetch_.state(fetch_state_);
  fetch_.if_id(if_id_);

  decode_.hazards(hazards_);
  decode_.ex_redirect(ex_redirect_);
  decode_.commit(commit_);
  decode_.registers(registers_);
  decode_.if_id(if_id_);
  decode_.ex_mem(ex_mem_);
  decode_.redirect(id_redirect_);
  decode_.id_ex(id_ex_);

  execute_.hazards(hazards_);
  execute_.commit(commit_);
  execute_.id_ex(id_ex_);
  execute_.mem_wb(mem_wb_);
  execute_.redirect(ex_redirect_);
  execute_.ex_mem(ex_mem_);

  memory_.hazards(hazards_);
  memory_.registers(registers_);
  memory_.ex_mem(ex_mem_);
  memory_.commit(commit_);
  memory_.mem_wb(mem_wb_);

  writeback_.commit(commit_);
  writeback_.mem_wb(mem_wb_);
  writeback_.registers(registers_);

  sequencer_.hazards(hazards_);
  sequencer_.id_redirect(id_redirect_);
  sequencer_.ex_redirect(ex_redirect_);
  sequencer_.commit(commit_);
  sequencer_.fetch(fetch_state_);
  sequencer_.mem_wb(mem_wb_);

  memory_.bus(bus_.processor);
  bus_.ram(ram_.socket);
  bus_.keyboard(keyboard_.socket);
  bus_.display(display_.socket);
  bus_.system(system_.socket);
}

void Processor::run(Context& context) {
  context_ = &context;
  Latches& latches = context.latches;
  fetch_state_.write(latches.fetch);
  if_id_.write(latches.if_id);
  id_ex_.write(latches.id_ex);
  ex_mem_.write(latches.ex_mem);
  mem_wb_.write(latches.mem_wb);
  registers_.write(latches.registers);

  sequencer_.tick.notify(cycles(1));
  sc_core::sc_start();

  latches = {fetch_state_.read(), if_id_.read(),  id_ex_.read(),
             ex_mem_.read(),      mem_wb_.read(), registers_.read()};
}

}  // namespace lc3
