// The timing of one memory port. `word` is what memory holds at the core's address.
// With a handshake, the core holds its request until it sees `ready`, which lasts one cycle.
module lc3_port #(
  parameter HANDSHAKE = 0
) (
  input sample,  // rises just before the core's active edge
  input drive,   // and this just after it
  input [4:0] latency,
  input steady,  // a handshake always waits one cycle
  input read,
  input write,
  input [15:0] word,
  output [15:0] data,
  output ready,
  output store
);
  reg [16*16-1:0] line = 0;
  reg [15:0] taken = 0;
  reg reading = 0, asked = 0, answering = 0;
  reg [4:0] waited = 0;
  reg [15:0] noise = 16'hACE1;
  wire [15:0] wait_cycles = steady ? 16'd0 : noise % {11'd0, latency};

  assign data = HANDSHAKE != 0 ? line[15:0] : latency == 0 ? word : line[16*(latency-1)+:16];
  assign ready = answering;
  assign store = write === 1'b1 && (HANDSHAKE == 0 || answering);

  always @(posedge sample) begin
    taken <= word;
    reading <= read === 1'b1;
    asked <= read === 1'b1 || write === 1'b1;
  end

  always @(posedge drive)
    if (HANDSHAKE == 0) begin
      line <= {line[15*16-1:0], reading ? taken : line[15:0]};
    end else if (answering || !asked) begin
      answering <= 0;
      waited <= 0;
    end else if ({11'd0, waited} < wait_cycles) begin
      waited <= waited + 1;
    end else begin
      answering <= 1;
      if (reading) line[15:0] <= taken;
      noise <= {noise[14:0], noise[15] ^ noise[13] ^ noise[12] ^ noise[10]};
    end
endmodule
