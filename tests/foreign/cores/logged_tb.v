// A testbench of the user's own around tiny.v, for a simulator that lc3 does not drive.
module logged_tb;
  reg clk = 0, run_n = 1;
  reg [3:0] bug = 0;
  reg [8*255-1:0] image;

  tiny dut (.Clk(clk), .Run(run_n), .bug(bug));

  lc3_monitor #(.SNAPSHOTS(1)) monitor (
    .clk(clk), .active(run_n), .valid(dut.state == dut.FETCH), .pc(dut.PC),
    .registers({dut.R7, dut.R6, dut.R5, dut.R4, dut.R3, dut.R2, dut.R1, dut.R0})
  );

  always #5 clk = !clk;

  initial begin
    if (!$value$plusargs("bug=%d", bug)) bug = 0;
    #1 if ($value$plusargs("image=%s", image)) $readmemh(image, dut.ram.words);
    #21 run_n = 0;
    #10 run_n = 1;
    #30000 $finish;
  end
endmodule
