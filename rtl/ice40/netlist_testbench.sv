// Runs the synthesized netlist of lc3_ice40, which has greeting.asm in its RAM. It prints each new
// character on the display's pins, and raises the interrupt pin from the first full stop until "!".
module netlist_testbench;
  logic clk = 0, rst_n = 0, irq = 0;
  wire [7:0] display;
  lc3_ice40 system (.clk_i(clk), .rst_ni(rst_n), .irq_i(irq), .display_o(display));

  logic [7:0] shown = 0;
  initial begin
    for (int cycle = 0; cycle < 600; cycle++) begin
      #1 clk = 1;
      #1 clk = 0;
      rst_n = cycle >= 2;
      if (display !== shown) $write("%c", display);
      shown = display;
      if (shown == ".") irq = 1;
      if (shown == "!") irq = 0;
    end
    $display;
  end
endmodule
