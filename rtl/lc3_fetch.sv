// IF: reads the word at the PC, and follows the predictor's guess.
// The word is asked for in the step in which it moves on, so never while ID stalls. One that
// arrives while MEM is still busy is held. A redirect outranks a stall.
`include "lc3_types.svh"
module lc3_fetch (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [15:0] boot_pc_i,
    input  logic        third_edition_i,
    input  logic        park_i,            // Fetch nothing behind a control instruction.
    input  logic        advance_i,
    input  logic        stall_i,
    input  logic        redirect_i,
    input  logic [15:0] redirect_pc_i,
    input  logic        stored_i,
    input  logic [15:0] store_addr_i,
    output logic        req_o,
    output logic [15:0] pc_o,
    input  logic        ready_i,
    input  logic [15:0] rdata_i,
    output logic [15:0] word_o,            // To the predictor,
    input  logic [15:0] guess_i,           // and its answer.
    output logic        done_o,
    output slot_t       if_id_o
);
  logic parked_q, holding_q;
  logic [15:0] held_word_q;

  assign req_o  = !parked_q && !stall_i && !holding_q;
  assign done_o = !req_o || ready_i;
  assign word_o = holding_q ? held_word_q : rdata_i;

  // What an instruction reads and writes, as far as hazards go, in the order of slot_t:
  // {reads_a, reads_nzp, reads_b, b, load, store, writes_nzp, writes_dr, dr}.
  // TRAP and RTI have nothing here: they act in MEM, and discard every slot behind them.
  function automatic logic [12:0] uses_of(input logic [15:0] word, input logic third_edition);
    case (word[15:12])
      OP_ADD, OP_AND: uses_of = {2'b10, !word[5], word[2:0], 4'b0011, word[11:9]};
      OP_NOT:         uses_of = {3'b100, 3'd0, 4'b0011, word[11:9]};
      OP_LEA:         uses_of = {3'b000, 3'd0, 2'b00, !third_edition, 1'b1, word[11:9]};
      OP_LD, OP_LDI:  uses_of = {3'b000, 3'd0, 4'b1011, word[11:9]};
      OP_LDR:         uses_of = {3'b100, 3'd0, 4'b1011, word[11:9]};
      OP_ST, OP_STI:  uses_of = {3'b001, word[11:9], 4'b0100, 3'd0};
      OP_STR:         uses_of = {3'b101, word[11:9], 4'b0100, 3'd0};
      OP_BR:          uses_of = {1'b0, is_conditional(word), 11'd0};
      OP_JMP:         uses_of = {3'b100, 10'd0};
      OP_JSR:         uses_of = {!word[11], 2'b00, 3'd0, 4'b0001, 3'd7};
      default:        uses_of = '0;
    endcase
  endfunction

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      pc_o      <= boot_pc_i;
      parked_q  <= 1'b0;
      holding_q <= 1'b0;
      if_id_o   <= '0;
    end else if (!advance_i) begin
      if (req_o && ready_i) holding_q <= 1'b1;
      held_word_q <= word_o;
    end else begin
      holding_q <= 1'b0;
      if (redirect_i) begin
        pc_o     <= redirect_pc_i;
        parked_q <= 1'b0;
        if_id_o  <= '0;
      end else if (stall_i) begin
        if (stored_i && store_addr_i == if_id_o.pc) if_id_o.stale <= 1'b1;
      end else if (parked_q) begin
        if_id_o <= '0;
      end else begin
        pc_o     <= guess_i;
        if_id_o  <= {pc_o, guess_i, word_o, 1'b1, stored_i && store_addr_i == pc_o, 1'b0,
                     uses_of(word_o, third_edition_i)};
        if (park_i) begin
          parked_q       <= is_control(word_o);
          if_id_o.parked <= is_control(word_o);
        end
      end
    end
  end
endmodule
