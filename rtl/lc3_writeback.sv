// WB: the registers and condition codes, written as the step ends. Reads are combinational. MEM's
// always include this step's write; ID's do if bypass_i says so.
module lc3_writeback (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [15:0] boot_sp_i,
    input  logic [2:0]  boot_nzp_i,
    input  logic        bypass_i,
    input  logic        advance_i,
    input  logic        writes_result_i,
    input  logic [2:0]  dr_i,
    input  logic [15:0] result_i,
    input  logic        links_i,
    input  logic [15:0] link_i,
    input  logic [2:0]  nzp_i,
    input  logic [2:0]  a_i,
    input  logic [2:0]  b_i,
    output logic [15:0] a_o,
    output logic [15:0] b_o,
    output logic [2:0]  nzp_o,
    output logic [15:0] r0_o,
    output logic [15:0] r6_o
);
  logic [15:0] registers_q[0:7];
  logic [2:0] nzp_q;

  // A TRAP's link needs no bypass: ID holds a bubble while a TRAP is here.
  assign a_o   = bypass_i && writes_result_i && dr_i == a_i ? result_i : registers_q[a_i];
  assign b_o   = bypass_i && writes_result_i && dr_i == b_i ? result_i : registers_q[b_i];
  assign nzp_o = bypass_i ? nzp_i : nzp_q;
  assign r0_o  = writes_result_i && dr_i == 3'd0 ? result_i : registers_q[0];
  assign r6_o  = writes_result_i && dr_i == 3'd6 ? result_i : registers_q[6];

  integer index;
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      for (index = 0; index < 8; index = index + 1)
        registers_q[index] <= index == 6 ? boot_sp_i : '0;
      nzp_q <= boot_nzp_i;
    end else if (advance_i) begin
      if (writes_result_i) registers_q[dr_i] <= result_i;
      if (links_i) registers_q[7] <= link_i;
      nzp_q <= nzp_i;
    end
  end
endmodule
