// Guesses the PC after the word in IF: two-bit counters for a BR's direction, and a target buffer
// for jumps through a register. The guess is combinational. The tables are written when a slot
// commits, so the slots in flight are laid over what is read, oldest first.
// The tables have initial values rather than a reset, as an FPGA's memories do.
`include "lc3_types.svh"
module lc3_predictor #(
    parameter CounterBits = 6,
    parameter TargetBits  = 3
) (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [15:0] counters_i,      // How many of each table are used; read at reset.
    input  logic [15:0] targets_i,
    input  logic [2:0]  policy_i,
    input  logic [15:0] pc_i,
    input  logic [15:0] word_i,
    input  slot_t       id_i,
    input  slot_t       ex_i,
    input  slot_t       mem_i,
    input  logic        train_i,         // The slot in MEM commits,
    input  logic [15:0] train_next_pc_i, // and this is its true next PC.
    output logic [15:0] guess_o
);
  // An entry of the buffer is {valid, pc, target}.
  logic [1:0]  counters_q[0:(1<<CounterBits)-1];
  logic [32:0] targets_q [0:(1<<TargetBits)-1];

  logic [15:0] counter_mask_q, target_mask_q;
  logic use_targets_q;
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      counter_mask_q <= counters_i - 16'd1;
      target_mask_q  <= targets_i - 16'd1;
      use_targets_q  <= targets_i != 16'd0;
    end
  end

  integer entry;
  initial begin
    for (entry = 0; entry < (1 << CounterBits); entry = entry + 1) counters_q[entry] = 2'd1;
    for (entry = 0; entry < (1 << TargetBits); entry = entry + 1) targets_q[entry] = '0;
  end

  // `counter` after the instruction at `pc` went on to `next_pc`, if `aliased` says that it is
  // that instruction's counter. A BR to the next word has no direction to learn.
  function automatic logic [1:0] learn(input logic [1:0] counter, input logic aliased,
                                       input logic [15:0] pc, input logic [15:0] word,
                                       input logic [15:0] next_pc);
    if (!aliased || !is_conditional(word) || word[8:0] == 9'd0) learn = counter;
    else if (next_pc != pc + 16'd1) learn = counter == 2'd3 ? counter : counter + 2'd1;
    else learn = counter == 2'd0 ? counter : counter - 2'd1;
  endfunction

  function automatic logic same_entry(input logic [15:0] a, input logic [15:0] b,
                                      input logic [15:0] mask);
    same_entry = ((a ^ b) & mask) == 16'd0;
  endfunction

  logic [CounterBits-1:0] read_counter, write_counter;
  logic [TargetBits-1:0] read_target, write_target;
  assign read_counter  = CounterBits'(pc_i & counter_mask_q);
  assign write_counter = CounterBits'(mem_i.pc & counter_mask_q);
  assign read_target   = TargetBits'(pc_i & target_mask_q);
  assign write_target  = TargetBits'(mem_i.pc & target_mask_q);

  logic [1:0] counter;
  logic [32:0] target;
  logic taken;

  always @* begin
    counter = '0;
    target  = '0;
    taken   = 1'b1;
    guess_o = pc_i + 16'd1;
    if (policy_i < BRANCH_TAKEN) begin
      // These policies never leave the next word.
    end else if (is_register_jump(word_i)) begin
      target = targets_q[read_target];
      if (is_register_jump(mem_i.instruction) && same_entry(mem_i.pc, pc_i, target_mask_q))
        target = {1'b1, mem_i.pc, mem_i.predicted_pc};
      if (is_register_jump(ex_i.instruction) && same_entry(ex_i.pc, pc_i, target_mask_q))
        target = {1'b1, ex_i.pc, ex_i.predicted_pc};
      if (is_register_jump(id_i.instruction) && same_entry(id_i.pc, pc_i, target_mask_q))
        target = {1'b1, id_i.pc, id_i.predicted_pc};
      if (use_targets_q && target[32:16] == {1'b1, pc_i}) guess_o = target[15:0];
    end else if (is_control(word_i)) begin
      counter = counters_q[read_counter];
      // The slot in ID went the way of its counter, so it cannot turn that counter round.
      counter = learn(counter, same_entry(mem_i.pc, pc_i, counter_mask_q), mem_i.pc, mem_i.instruction,
                      mem_i.predicted_pc);
      counter = learn(counter, same_entry(ex_i.pc, pc_i, counter_mask_q), ex_i.pc, ex_i.instruction,
                      ex_i.predicted_pc);
      if (is_conditional(word_i) && policy_i == BRANCH_BTFN) taken = word_i[8];
      if (is_conditional(word_i) && policy_i == BRANCH_BIMODAL) taken = counter[1];
      if (taken) guess_o = target_of(pc_i, word_i);
    end
  end

  always_ff @(posedge clk_i) begin
    if (policy_i >= BRANCH_TAKEN && train_i) begin
      counters_q[write_counter] <=
          learn(counters_q[write_counter], 1'b1, mem_i.pc, mem_i.instruction, train_next_pc_i);
      if (is_register_jump(mem_i.instruction))
        targets_q[write_target] <= {1'b1, mem_i.pc, train_next_pc_i};
    end
  end
endmodule
