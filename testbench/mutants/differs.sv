// Whether a mutant of a test core changes behaviour, judged without the golden model or its tests.
// The mutant and the unchanged core run in memories full of random legal instructions, and their
// stores are compared. It prints each mutant that differs.
module differs;
  localparam int PROGRAMS = 3000, CYCLES = 300;
  logic clk = 0, reset = 1;
  logic [15:0] mutant = 0;
  int seed = 0, stores = 0, count;
  logic [31:0] expected[PROGRAMS][CYCLES];
  int made[PROGRAMS];
  logic wrong = 0;

  function automatic [31:0] scrambled(input [31:0] x);
    x = (x ^ (x >> 16)) * 32'h7FEB352D;
    x = (x ^ (x >> 15)) * 32'h846CA68B;
    return x ^ (x >> 16);
  endfunction

  // Stores leave it as it is, so no program changes its own code.
  function automatic [15:0] word_at(input [15:0] address, input int number);
    logic [31:0] bits = scrambled({number[15:0], address});
    logic [15:0] w = bits[18:16] == 0 ? 16'd1 << bits[3:0] : bits[15:0];
    logic [15:0] from_start = address - `START;
    // What the registers hold after reset is no part of the ISA.
    if (from_start < 8) return {4'h2, from_start[2:0], 2'b01, w[6:0]};
    // Jumps and returns are made rarer, since most lead into loops.
    if (w[15:12] inside {4, 8, 12, 13, 15} && bits[20:19] != 0) w[15:12] = bits[21] ? 3 : 1;
`ifndef stepper
    if (w[15:12] inside {8, 13, 15}) w[15:12] = 7;
`endif
    case (w[15:12])
      1, 5: if (!w[5]) w[4:3] = 0;
      4: if (!w[11]) w &= 16'hF1C0;
      8, 13: w[11:0] = 0;
      9: w[5:0] = 6'h3F;
      12: w &= 16'hF1C0;
      15: w[11:8] = 0;
      default: ;
    endcase
    return w;
  endfunction

  wire [15:0] address, write_data, fetch_address;
  wire read, write;
  wire [15:0] read_data = word_at(address, seed), fetch_data = word_at(fetch_address, seed);
`ifdef stepper
  logic ready = 0;
  always @(posedge clk) ready <= !reset && !ready && (read || write);
  // A request that follows the stores comes at the same point of a program, whatever its speed.
  stepper core (.rst_n(!reset), .irq(seed % 4 == 0 && stores % 8 == 3), .*);
`else
  wire ready = 1;
  piped core (.rst(reset), .*);
`endif

  always @(posedge clk)
    if (reset) stores <= 0;
    else if (write && ready) begin
      stores <= stores + 1;
      if (mutant == 0) expected[seed][stores] = {address, write_data};
      else if (stores < made[seed]) wrong |= expected[seed][stores] != {address, write_data};
      else wrong |= stores > 2 * made[seed] + 4;
    end

  initial begin
    if (!$value$plusargs("count=%d", count)) $stop;
    for (int number = 0; number <= count; number++) begin
      mutant = number[15:0];
      wrong = 0;
      for (seed = 0; seed < PROGRAMS && !wrong; seed++) begin
        // A mutant has four times as long to make the same stores.
        for (int cycle = 0; cycle < (stores < made[seed] ? 4 : 1) * CYCLES; cycle++) begin
          reset = cycle < 4;
          #1 clk = 1;
          #1 clk = 0;
          #1;
        end
        if (number == 0) made[seed] = stores;
        wrong |= stores < made[seed];
      end
      if (wrong) $display("differs %0d", number);
    end
    $finish;
  end
endmodule
