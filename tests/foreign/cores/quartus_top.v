// The core of shared_bus.v on 1,024 words of Quartus's block RAM, which sees ten address bits.
module quartus_top (
  input CLOCK_50,
  input KEY0
);
  wire [15:0] address, data, q;
  wire        oe_n, we_n;

  assign data = oe_n ? 16'bz : q;

  shared_bus cpu (
    .clk(CLOCK_50), .reset(!KEY0), .address(address), .data(data), .oe_n(oe_n), .we_n(we_n)
  );
  quartus_ram ram (.address(address[9:0]), .clock(CLOCK_50), .data(data), .wren(!we_n), .q(q));
endmodule

// A single-port RAM with a registered output, set up by defparam as Quartus's wizard does it.
module quartus_ram (
  input  [9:0]  address,
  input         clock,
  input  [15:0] data,
  input         wren,
  output [15:0] q
);
  altsyncram altsyncram_component (
    .clock0(clock), .address_a(address), .data_a(data), .wren_a(wren), .q_a(q),
    .rden_a(1'b1), .byteena_a(1'b1), .addressstall_a(1'b0),
    .clock1(1'b1), .address_b(1'b1), .data_b(1'b1), .wren_b(1'b0), .q_b(),
    .rden_b(1'b1), .byteena_b(1'b1), .addressstall_b(1'b0),
    .clocken0(1'b1), .clocken1(1'b1), .clocken2(1'b1), .clocken3(1'b1),
    .aclr0(1'b0), .aclr1(1'b0), .eccstatus()
  );
  defparam
    altsyncram_component.clock_enable_input_a = "BYPASS",
    altsyncram_component.clock_enable_output_a = "BYPASS",
    altsyncram_component.intended_device_family = "Cyclone IV E",
    altsyncram_component.lpm_hint = "ENABLE_RUNTIME_MOD=NO",
    altsyncram_component.lpm_type = "altsyncram",
    altsyncram_component.numwords_a = 1024,
    altsyncram_component.operation_mode = "SINGLE_PORT",
    altsyncram_component.outdata_aclr_a = "NONE",
    altsyncram_component.outdata_reg_a = "CLOCK0",
    altsyncram_component.power_up_uninitialized = "FALSE",
    altsyncram_component.read_during_write_mode_port_a = "NEW_DATA_NO_NBE_READ",
    altsyncram_component.widthad_a = 10,
    altsyncram_component.width_a = 16,
    altsyncram_component.width_byteena_a = 1;
endmodule
