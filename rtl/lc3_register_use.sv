// What an instruction reads and writes, as far as hazards go. Combinational.
// TRAP and RTI have nothing here: they act in MEM, and squash every slot behind them.
`include "lc3_types.svh"
module lc3_register_use (
    input  logic          third_edition_i,
    input  logic [15:0]   word_i,
    output register_use_t uses_o
);
  logic [3:0] opcode, sr1, sr2, sr;
  assign opcode = word_i[15:12];
  assign sr1    = {1'b0, word_i[8:6]};
  assign sr2    = {1'b0, word_i[2:0]};
  assign sr     = {1'b0, word_i[11:9]};

  logic operates, loads, stores, reads_sr1, reads_sr2, sets_codes, writes_dr;
  assign operates   = opcode == OP_ADD || opcode == OP_AND || opcode == OP_NOT;
  assign loads      = opcode == OP_LD || opcode == OP_LDI || opcode == OP_LDR;
  assign stores     = opcode == OP_ST || opcode == OP_STI || opcode == OP_STR;
  assign reads_sr1  = operates || opcode == OP_LDR || opcode == OP_STR || is_register_jump(word_i);
  assign reads_sr2  = (opcode == OP_ADD || opcode == OP_AND) && !word_i[5];
  assign sets_codes = operates || loads || (opcode == OP_LEA && !third_edition_i);
  assign writes_dr  = operates || loads || opcode == OP_LEA || opcode == OP_JSR;

  assign uses_o.a       = reads_sr1 ? sr1 : is_conditional(word_i) ? `LC3_NZP_SOURCE : `LC3_NO_SOURCE;
  assign uses_o.b       = reads_sr2 ? sr2 : stores ? sr : `LC3_NO_SOURCE;
  assign uses_o.load    = loads;
  assign uses_o.store   = stores;
  assign uses_o.results = {sets_codes, 8'(writes_dr) << destination(word_i)};
endmodule
