// PCC_CNT: start_i plus the cycle divided by divider_i + 1. The first cycle after reset is 1.
// It stands between the data port and MEM, and puts its own words in place of what xFE20 and
// xFE22 read. Reading the low word latches the high one.
module lc3_cycle_counter (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [31:0] start_i,
    input  logic [3:0]  divider_i,
    input  logic        read_i,     // A read ends in this cycle.
    input  logic [15:0] addr_i,
    input  logic [15:0] rdata_i,
    output logic [15:0] rdata_o
);
  localparam logic [15:0] Low = 16'hFE20;
  localparam logic [15:0] High = 16'hFE22;

  logic [31:0] count_q;
  logic [3:0] phase_q, divider_q;
  logic [15:0] latched_q;

  assign rdata_o = addr_i == Low ? count_q[15:0] : addr_i == High ? latched_q : rdata_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      divider_q <= divider_i;
      count_q   <= start_i + {31'd0, divider_i == 4'd0};
      phase_q   <= {3'd0, divider_i != 4'd0};
      latched_q <= '0;
    end else begin
      if (phase_q == divider_q) count_q <= count_q + 32'd1;
      phase_q <= phase_q == divider_q ? 4'd0 : phase_q + 4'd1;
      if (read_i && addr_i == Low) latched_q <= count_q[31:16];
    end
  end
endmodule
