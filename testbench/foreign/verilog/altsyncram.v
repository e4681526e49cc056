// A stand-in for the block RAM of Quartus, in all four modes, for ports of equal width.
// The words are in `mem`; init_file is not read. A read that Quartus leaves undefined gives the
// new word if its own port writes it, and the old word if the other port does.
/* verilator lint_off WIDTH */
/* verilator lint_off MULTIDRIVEN */
module altsyncram (
  clock0, clock1, clocken0, clocken1, clocken2, clocken3, aclr0, aclr1, eccstatus,
  address_a, addressstall_a, byteena_a, data_a, rden_a, wren_a, q_a,
  address_b, addressstall_b, byteena_b, data_b, rden_b, wren_b, q_b
);
  parameter operation_mode = "BIDIR_DUAL_PORT";
  parameter read_during_write_mode_mixed_ports = "DONT_CARE";

  parameter width_a = 1, widthad_a = 1, numwords_a = 0, width_byteena_a = 1;
  parameter outdata_reg_a = "UNREGISTERED", outdata_aclr_a = "NONE", address_aclr_a = "NONE";
  parameter clock_enable_input_a = "NORMAL", clock_enable_output_a = "NORMAL";
  parameter read_during_write_mode_port_a = "NEW_DATA_NO_NBE_READ";

  parameter width_b = 1, widthad_b = 1, numwords_b = 0, width_byteena_b = 1;
  parameter outdata_reg_b = "UNREGISTERED", outdata_aclr_b = "NONE", address_aclr_b = "NONE";
  parameter clock_enable_input_b = "NORMAL", clock_enable_output_b = "NORMAL";
  parameter read_during_write_mode_port_b = "NEW_DATA_NO_NBE_READ";
  parameter address_reg_b = "CLOCK1";  // Clocks all the inputs of port B.

  // Accepted, and without effect.
  parameter indata_reg_b = "CLOCK1", byteena_reg_b = "CLOCK1", rdcontrol_reg_b = "CLOCK1";
  parameter wrcontrol_wraddress_reg_b = "CLOCK1", rdcontrol_aclr_b = "NONE";
  parameter indata_aclr_a = "NONE", byteena_aclr_a = "NONE", wrcontrol_aclr_a = "NONE";
  parameter indata_aclr_b = "NONE", byteena_aclr_b = "NONE", wrcontrol_aclr_b = "NONE";
  parameter clock_enable_core_a = "USE_INPUT_CLKEN", clock_enable_core_b = "USE_INPUT_CLKEN";
  parameter init_file = "UNUSED", init_file_layout = "UNUSED", power_up_uninitialized = "FALSE";
  parameter enable_ecc = "FALSE", ecc_pipeline_stage_enabled = "FALSE", width_eccstatus = 3;
  parameter byte_size = 0, maximum_depth = 0, ram_block_type = "AUTO", implement_in_les = "OFF";
  parameter intended_device_family = "Stratix", lpm_hint = "UNUSED", lpm_type = "altsyncram";
  parameter stratixiv_m144k_allow_dual_clocks = "ON", sim_show_memory_data_in_port_b_layout = "OFF";

  // An open enable counts as 1. With four states it is told by its Z; with two it needs a pull,
  // which Icarus would pass on to the driver.
`ifdef VERILATOR
  `define ALTSYNCRAM_ENABLE tri1
`else
  `define ALTSYNCRAM_ENABLE wire
`endif
  input `ALTSYNCRAM_ENABLE clocken0, clocken1, clocken2, clocken3, rden_a, rden_b;
  input `ALTSYNCRAM_ENABLE [width_byteena_a-1:0] byteena_a;
  input `ALTSYNCRAM_ENABLE [width_byteena_b-1:0] byteena_b;
`undef ALTSYNCRAM_ENABLE
  input  clock0, clock1, aclr0, aclr1, addressstall_a, addressstall_b, wren_a, wren_b;
  input  [widthad_a-1:0] address_a;
  input  [widthad_b-1:0] address_b;
  input  [width_a-1:0] data_a;
  input  [width_b-1:0] data_b;
  output [width_a-1:0] q_a;
  output [width_b-1:0] q_b;
  output [width_eccstatus-1:0] eccstatus;

  localparam WORDS    = numwords_a == 0 ? 1 << widthad_a : numwords_a;
  localparam A_WRITES = operation_mode != "ROM";
  localparam B_WRITES = operation_mode == "BIDIR_DUAL_PORT";
  localparam B_READS  = operation_mode == "DUAL_PORT" || B_WRITES;
  localparam B_ON_0   = address_reg_b == "CLOCK0";

  reg [width_a-1:0] mem [0:WORDS-1];

  // Only unknown words are cleared, so an image may be loaded at time 0.
  integer i;
  initial begin
    for (i = 0; i < WORDS; i = i + 1) if (^mem[i] === 1'bx) mem[i] = 0;
    if (B_READS && width_a != width_b) $display("%m: port B must be as wide as port A");
  end

  wire clock_b = B_ON_0 ? clock0 : clock1;
  wire write_a, write_b;
  wire [widthad_a-1:0] at_a, at_b;
  wire [width_a-1:0] merged_a, merged_b;
  wire b_sees_a = read_during_write_mode_mixed_ports == "NEW_DATA" && write_a && at_a == at_b;

  // An unused port B is one bit wide.
  wire [widthad_a-1:0] wide_address_b = address_b;
  wire [width_a-1:0] wide_data_b = data_b;
  wire [width_a-1:0] wide_q_b;

  altsyncram_port #(
    .WIDTH(width_a), .ADDRESS_WIDTH(widthad_a), .LANES(width_byteena_a), .INPUT_CLOCK(0),
    .OUTPUT_REGISTER(outdata_reg_a), .OUTPUT_CLEAR(outdata_aclr_a), .ADDRESS_CLEAR(address_aclr_a),
    .INPUT_ENABLE(clock_enable_input_a), .OUTPUT_ENABLE(clock_enable_output_a),
    .OWN_WRITE(read_during_write_mode_port_a)
  ) port_a (
    .clock0(clock0), .clock1(clock1), .clocken({clocken3, clocken2, clocken1, clocken0}),
    .aclr0(aclr0), .aclr1(aclr1), .address(address_a), .stall(addressstall_a),
    .byteena(byteena_a), .data(data_a), .rden(rden_a), .wren(A_WRITES && wren_a), .q(q_a),
    .at(at_a), .stored(mem[at_a]), .write(write_a), .merged(merged_a)
  );

  altsyncram_port #(
    .WIDTH(width_a), .ADDRESS_WIDTH(widthad_a), .LANES(width_byteena_b), .INPUT_CLOCK(!B_ON_0),
    .OUTPUT_REGISTER(outdata_reg_b), .OUTPUT_CLEAR(outdata_aclr_b), .ADDRESS_CLEAR(address_aclr_b),
    .INPUT_ENABLE(clock_enable_input_b), .OUTPUT_ENABLE(clock_enable_output_b),
    .OWN_WRITE(read_during_write_mode_port_b)
  ) port_b (
    .clock0(clock0), .clock1(clock1), .clocken({clocken3, clocken2, clocken1, clocken0}),
    .aclr0(aclr0), .aclr1(aclr1), .address(wide_address_b), .stall(addressstall_b),
    .byteena(byteena_b), .data(wide_data_b), .rden(B_READS && rden_b), .wren(B_WRITES && wren_b),
    .q(wide_q_b),
    .at(at_b), .stored(b_sees_a ? merged_a : mem[at_b]), .write(write_b), .merged(merged_b)
  );

  always @(posedge clock0) if (write_a) mem[at_a] <= merged_a;
  always @(posedge clock_b) if (write_b) mem[at_b] <= merged_b;

  assign q_b = wide_q_b;
  assign eccstatus = 0;
endmodule

// The enables and registers of one port. `stored` is the word at `at`; `merged` replaces it.
module altsyncram_port #(
  parameter WIDTH = 1, ADDRESS_WIDTH = 1, LANES = 1, INPUT_CLOCK = 0,
  parameter OUTPUT_REGISTER = "", OUTPUT_CLEAR = "", ADDRESS_CLEAR = "",
  parameter INPUT_ENABLE = "", OUTPUT_ENABLE = "", OWN_WRITE = ""
) (
  input                      clock0, clock1, aclr0, aclr1, stall, rden, wren,
  input  [3:0]               clocken,
  input  [ADDRESS_WIDTH-1:0] address,
  input  [LANES-1:0]         byteena,
  input  [WIDTH-1:0]         data, stored,
  output [ADDRESS_WIDTH-1:0] at,
  output                     write,
  output [WIDTH-1:0]         merged, q
);
  localparam OUTPUT_CLOCK = OUTPUT_REGISTER == "CLOCK1";

  wire clear0        = aclr0 === 1'b1;
  wire clear1        = aclr1 === 1'b1;
  wire reading       = rden !== 1'b0;
  wire input_clock   = INPUT_CLOCK ? clock1 : clock0;
  wire output_clock  = OUTPUT_CLOCK ? clock1 : clock0;
  wire input_enable  = INPUT_ENABLE == "BYPASS" ||
                       clocken[INPUT_CLOCK + (INPUT_ENABLE == "ALTERNATE" ? 2 : 0)] !== 1'b0;
  wire output_enable = OUTPUT_ENABLE == "BYPASS" || clocken[OUTPUT_CLOCK] !== 1'b0;
  wire output_clear  = OUTPUT_CLEAR == "CLEAR0" ? clear0 : OUTPUT_CLEAR == "CLEAR1" && clear1;
  wire address_clear = ADDRESS_CLEAR == "CLEAR0" ? clear0 : ADDRESS_CLEAR == "CLEAR1" && clear1;
  wire latch_clear   = OUTPUT_REGISTER == "UNREGISTERED" && output_clear;

  reg [ADDRESS_WIDTH-1:0] held = 0;
  reg [WIDTH-1:0] latched = 0, registered = 0;

  assign at    = address_clear ? 0 : stall === 1'b1 ? held : address;
  assign write = input_enable && wren === 1'b1;
  assign q     = OUTPUT_REGISTER == "UNREGISTERED" ? latched : registered;

  genvar b;
  generate
    for (b = 0; b < WIDTH; b = b + 1) begin : bits
      assign merged[b] = byteena[b * LANES / WIDTH] !== 1'b0 ? data[b] : stored[b];
    end
  endgenerate

  always @(posedge input_clock or posedge address_clear)
    if (address_clear) held <= 0;
    else if (input_enable) held <= at;

  always @(posedge input_clock or posedge latch_clear)
    if (latch_clear) latched <= 0;
    else if (input_enable && reading) latched <= write && OWN_WRITE != "OLD_DATA" ? merged : stored;

  always @(posedge output_clock or posedge output_clear)
    if (output_clear) registered <= 0;
    else if (output_enable) registered <= latched;
endmodule
/* verilator lint_on MULTIDRIVEN */
/* verilator lint_on WIDTH */
