// ID: reads the operands, and decides branches if resolve_i says so.
// Latency is one step. A stall sends a bubble on, and suppresses redirect_o.
`include "lc3_types.svh"
module lc3_decode (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic        resolve_i,
    input  logic        advance_i,
    input  logic        stall_i,
    input  logic        flush_i,
    input  logic        stored_i,
    input  logic [15:0] store_addr_i,
    input  slot_t       if_id_i,
    input  logic [15:0] file_a_i,
    input  logic [15:0] file_b_i,
    input  logic [2:0]  file_nzp_i,
    input  logic        a_from_mem_i,
    input  logic [15:0] mem_result_i,
    output logic        redirect_o,    // Combinational, like next_pc_o.
    output logic [15:0] next_pc_o,
    output slot_t       id_ex_o,
    output logic [15:0] id_ex_a_o,
    output logic [15:0] id_ex_b_o
);
  logic [15:0] a;
  always @* begin
    a = if_id_i.reads_nzp ? {13'd0, file_nzp_i} : file_a_i;
    if (a_from_mem_i) a = if_id_i.reads_nzp ? {13'd0, nzp_of(mem_result_i)} : mem_result_i;
  end

  always @* begin
    next_pc_o  = if_id_i.followed;
    redirect_o = 1'b0;
    if (resolve_i && if_id_i.valid && !stall_i) begin
      next_pc_o  = next_pc_of(if_id_i.pc, if_id_i.word, a);
      redirect_o = next_pc_o != if_id_i.followed || if_id_i.parked;
    end
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (advance_i && (flush_i || stall_i))) begin
      id_ex_o <= '0;
    end else if (advance_i) begin
      id_ex_o          <= if_id_i;
      id_ex_o.followed <= next_pc_o;
      if (stored_i && store_addr_i == if_id_i.pc) id_ex_o.stale <= 1'b1;
      id_ex_a_o <= a;
      id_ex_b_o <= file_b_i;
    end
  end
endmodule
