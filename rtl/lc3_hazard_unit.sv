// Compares the latches, and orders the cycle's stall and forwarding paths. Combinational.
`include "lc3_types.svh"
module lc3_hazard_unit (
    input  logic [1:0]  forwarding_i,
    input  logic        resolve_in_id_i,
    input  logic        interlock_i,
    /* verilator lint_off UNUSEDSIGNAL */  // A stage's slot is a producer, a consumer, or both.
    input  slot_t       id_i,
    input  slot_t       ex_i,
    input  slot_t       mem_i,
    input  slot_t       wb_i,
    /* verilator lint_on UNUSEDSIGNAL */
    output hazards_t    hazards_o,
    output logic        blocked_o,      // ID needs to wait, interlock or no,
    output logic [3:0]  waited_for_o,   // for this register, or 8 for the condition codes,
    output logic [15:0] producer_pc_o   // from this instruction.
);
  // Sources and results are sets: a bit for each register, and bit 8 for the condition codes.
  logic [8:0] id_a, id_b, ex_a, ex_b, mem_b, ex_results, mem_results, wb_results;
  assign id_a        = {id_i.reads_nzp, 8'(id_i.reads_a) << id_i.word[8:6]};
  assign ex_a        = {ex_i.reads_nzp, 8'(ex_i.reads_a) << ex_i.word[8:6]};
  assign id_b        = 9'(id_i.reads_b) << id_i.b;
  assign ex_b        = 9'(ex_i.reads_b) << ex_i.b;
  assign mem_b       = 9'(mem_i.store) << mem_i.b;
  assign ex_results  = {ex_i.writes_nzp, 8'(ex_i.writes_dr) << ex_i.dr};
  assign mem_results = {mem_i.writes_nzp, 8'(mem_i.writes_dr) << mem_i.dr};
  assign wb_results  = {wb_i.writes_nzp, 8'(wb_i.writes_dr) << wb_i.dr};

  logic forwards, needed_in_id;
  assign forwards = forwarding_i >= FORWARD_EX;
  always @* begin
    needed_in_id = 1'b0;
    if (resolve_in_id_i) needed_in_id = is_control(id_i.word);
  end

  // `late` holds the results that ID cannot have in time. Only the youngest writer counts, and of
  // two producers the younger is named: it is the one that is waited for longer.
  logic [8:0] sources, late;
  always @* begin
    sources       = forwarding_i == FORWARD_MEM && id_i.store ? id_a : id_a | id_b;
    late          = '0;
    producer_pc_o = ex_i.pc;
    if (!forwards || needed_in_id || ex_i.load) late = sources & ex_results;
    if (late == '0 && (!forwards || (needed_in_id && mem_i.load))) begin
      late          = sources & mem_results & ~ex_results;
      producer_pc_o = mem_i.pc;
      if (late == '0 && forwarding_i == FORWARD_NONE) begin
        late          = sources & wb_results;
        producer_pc_o = wb_i.pc;
      end
    end
    blocked_o    = late != '0;
    waited_for_o = 4'd8;
    if (late[7:0] != '0) waited_for_o = {1'b0, |(id_a & late) ? id_i.word[8:6] : id_i.b};
  end

  // A load in MEM has nothing to give yet. Where both paths are on, MEM's is the younger.
  logic [8:0] from_mem, from_wb;
  assign from_mem = forwards && !mem_i.load ? mem_results : '0;
  assign from_wb  = forwards ? wb_results : '0;

  assign hazards_o.stall         = interlock_i && blocked_o;
  assign hazards_o.id_a_from_mem = needed_in_id ? |(id_a & from_mem) : 1'b0;
  assign hazards_o.ex_a_from_mem = |(ex_a & from_mem);
  assign hazards_o.ex_a_from_wb  = |(ex_a & from_wb);
  assign hazards_o.ex_b_from_mem = |(ex_b & from_mem);
  assign hazards_o.ex_b_from_wb  = |(ex_b & from_wb);
  assign hazards_o.mem_b_from_wb = forwarding_i == FORWARD_MEM && wb_i.load &&
                                   |(mem_b & wb_results);
endmodule
