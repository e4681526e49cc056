// EX: takes forwarded operands, computes the result or address, and decides branches.
// Latency is one step. redirect_o and next_pc_o are combinational.
`include "lc3_types.svh"
module lc3_execute (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [1:0]  resolve_i,
    input  logic        advance_i,
    input  logic        flush_i,
    input  logic        stored_i,
    input  logic [15:0] store_addr_i,
    input  slot_t       id_ex_i,
    input  logic [15:0] id_ex_a_i,
    input  logic [15:0] id_ex_b_i,
    input  logic        a_from_mem_i,
    input  logic        a_from_wb_i,
    input  logic        b_from_mem_i,
    input  logic        b_from_wb_i,
    input  logic [15:0] wb_result_i,
    output logic        redirect_o,
    output logic [15:0] next_pc_o,
    output slot_t       ex_mem_o,
    output logic [15:0] ex_mem_result_o,      // The ALU's result, a link, or the address to access.
    output logic [15:0] ex_mem_store_data_o,
    output logic [15:0] ex_mem_next_pc_o
);
  logic [15:0] word, a, b;
  assign word = id_ex_i.word;
  assign b    = b_from_mem_i ? ex_mem_result_o : b_from_wb_i ? wb_result_i : id_ex_b_i;

  always @* begin
    a = id_ex_a_i;
    if (a_from_mem_i || a_from_wb_i) begin
      a = a_from_mem_i ? ex_mem_result_o : wb_result_i;
      if (id_ex_i.reads_nzp) a = {13'd0, nzp_of(a)};
    end
  end

  assign next_pc_o  = resolve_i == STAGE_ID ? id_ex_i.followed : next_pc_of(id_ex_i.pc, word, a);
  assign redirect_o = resolve_i == STAGE_EX && id_ex_i.valid &&
                      (next_pc_o != id_ex_i.followed || id_ex_i.parked);

  always_ff @(posedge clk_i) begin
    if (!rst_ni || (advance_i && flush_i)) begin
      ex_mem_o <= '0;
    end else if (advance_i) begin
      ex_mem_o <= id_ex_i;
      if (resolve_i == STAGE_EX) ex_mem_o.followed <= next_pc_o;
      if (stored_i && store_addr_i == id_ex_i.pc) ex_mem_o.stale <= 1'b1;
      ex_mem_store_data_o <= b;
      ex_mem_next_pc_o    <= next_pc_o;
      case (word[15:12])
        OP_ADD:         ex_mem_result_o <= a + (word[5] ? {{11{word[4]}}, word[4:0]} : b);
        OP_AND:         ex_mem_result_o <= a & (word[5] ? {{11{word[4]}}, word[4:0]} : b);
        OP_NOT:         ex_mem_result_o <= ~a;
        OP_LDR, OP_STR: ex_mem_result_o <= a + {{10{word[5]}}, word[5:0]};
        OP_JSR:         ex_mem_result_o <= id_ex_i.pc + 16'd1;
        default:        ex_mem_result_o <= target_of(id_ex_i.pc, word);
      endcase
    end
  end
endmodule
