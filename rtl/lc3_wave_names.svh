// The signals of the SystemC pipeline's waveform, so that one view in GTKWave serves both.
typedef struct packed {
  logic valid, stale;
  logic [15:0] pc, word;
} shown_slot_t;
typedef struct packed {logic [15:0] result, psr;} shown_update_t;

`define LC3_SHOWN(slot) {slot.valid, slot.overwritten, slot.pc, slot.instruction}
wire shown_slot_t if_id = `LC3_SHOWN(if_id_q), id_ex = `LC3_SHOWN(id_ex_q.slot);
wire shown_slot_t ex_mem = `LC3_SHOWN(ex_mem_q.slot), mem_wb = `LC3_SHOWN(mem_wb_q.slot);
wire shown_update_t update = {mem_wb_q.result, mem_wb_q.psr};
wire [15:0] id_ex_a = id_ex_q.a, id_ex_b = id_ex_q.b, ex_mem_result = ex_mem_q.result;
wire [15:0] ex_mem_store_data = ex_mem_q.store_data, ex_mem_next_pc = ex_mem_q.next_pc;
wire id_redirect = id_redirect_d.valid, ex_redirect = ex_redirect_d.valid;
wire mem_redirect = commit.redirect.valid;
