// Makes a slot of a fetched word: what it reads and writes, as far as hazards go. TRAP and RTI
// read and write nothing here: they act in MEM, and discard every slot behind them.
// Combinational.
`include "lc3_types.svh"
module lc3_predecode (
    input  logic        third_edition_i,
    input  logic [15:0] pc_i,
    input  logic [15:0] word_i,
    input  logic [15:0] followed_i,
    input  logic        parked_i,
    input  logic        stale_i,
    output slot_t       slot_o
);
  logic [3:0] opcode;
  logic binary, alu, load, store;

  assign opcode = word_i[15:12];
  assign binary = opcode == OP_ADD || opcode == OP_AND;
  assign alu    = binary || opcode == OP_NOT;
  assign load   = opcode == OP_LD || opcode == OP_LDR || opcode == OP_LDI;
  assign store  = opcode == OP_ST || opcode == OP_STR || opcode == OP_STI;

  assign slot_o.pc         = pc_i;
  assign slot_o.followed   = followed_i;
  assign slot_o.word       = word_i;
  assign slot_o.valid      = 1'b1;
  assign slot_o.stale      = stale_i;
  assign slot_o.parked     = parked_i;
  assign slot_o.reads_a    = alu || opcode == OP_LDR || opcode == OP_STR || is_register_jump(word_i);
  assign slot_o.reads_nzp  = is_conditional(word_i);
  assign slot_o.reads_b    = store || (binary && !word_i[5]);
  assign slot_o.b          = store ? word_i[11:9] : word_i[2:0];
  assign slot_o.load       = load;
  assign slot_o.store      = store;
  assign slot_o.writes_nzp = alu || load || (opcode == OP_LEA && !third_edition_i);
  assign slot_o.writes_dr  = alu || load || opcode == OP_LEA || opcode == OP_JSR;
  assign slot_o.dr         = opcode == OP_JSR ? 3'd7 : word_i[11:9];
endmodule
