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
  logic parked_q, holding_q, parks;
  logic [15:0] held_word_q;
  slot_t fetched;

  assign req_o  = !parked_q && !stall_i && !holding_q;
  assign done_o = !req_o || ready_i;
  assign word_o = holding_q ? held_word_q : rdata_i;
  assign parks  = park_i && is_control(word_o);

  lc3_predecode predecode (
      .third_edition_i,
      .pc_i      (pc_o),
      .word_i    (word_o),
      .followed_i(guess_i),
      .parked_i  (parks),
      .stale_i   (stored_i && store_addr_i == pc_o),
      .slot_o    (fetched)
  );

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
        parked_q <= parks;
        if_id_o  <= fetched;
      end
    end
  end
endmodule
