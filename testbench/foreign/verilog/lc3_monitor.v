// Writes what an LC-3 core does to a text log, which `lc3 verify CORE.toml --logs DIR` checks.
// Plain Verilog-2001. Inputs are sampled at the rising edge of clk while `active` is true.
// Switch on the parameters for what you connect, and leave the other ports open.
// The log goes to +log=FILE, or else to LOG.
module lc3_monitor #(
  parameter LOG = "lc3.log",
  parameter STORES = 0,       // write, address, write_data
  parameter READS = 0,        // read, address, read_data: logged for device registers only
  parameter SNAPSHOTS = 0,    // valid, pc, registers
  parameter RETIREMENTS = 0,  // valid, pc, rd_we, rd, rd_data
  parameter NZP = 0,
  parameter PSR = 0,
  parameter WORD = 0,
  parameter NEXT_PC = 0,
  parameter KIND = 0,
  parameter VECTOR = 0,
  parameter WRITES = 1,       // how many of the two register writes are connected
  parameter ACCESSES = 0      // how many of the three accesses are connected
) (
  input clk,
  input active,
  input write,
  input read,
  input [15:0] address,
  input [15:0] write_data,
  input [15:0] read_data,
  input valid,
  input [15:0] pc,
  input [127:0] registers,  // R0 in the low bits; the lists below are ordered likewise
  input [2:0] nzp,
  input [15:0] psr,
  input [15:0] word,
  input [15:0] next_pc,
  input [1:0] kind,
  input [7:0] vector,
  input [1:0] rd_we,
  input [5:0] rd,
  input [31:0] rd_data,
  input [5:0] access,
  input [47:0] access_address,
  input [47:0] access_data
);
  integer file, n;
  integer cycle = 0;
  integer events = 0;
  reg [8*255-1:0] name;
  reg [32:0] last_write = 0;
  reg [16:0] last_read = 0;
  reg [143:0] last_snapshot = 0;

  initial begin
    if ($value$plusargs("log=%s", name)) file = $fopen(name, "w");
    else file = $fopen(LOG, "w");
    $fwrite(file, "lc3-core-log 1");
    if (STORES != 0) $fwrite(file, " stores");
    if (READS != 0) $fwrite(file, " reads");
    if (SNAPSHOTS != 0) $fwrite(file, " snapshots");
    if (RETIREMENTS != 0) $fwrite(file, " retirements");
    if (ACCESSES != 0) $fwrite(file, " accesses");
    $fwrite(file, "\n");
  end

  wire writing = STORES != 0 && write === 1'b1;
  wire reading = READS != 0 && read === 1'b1 && (&address[15:9]) === 1'b1;
  // A "done" that is held repeats one state, which no instruction but a jump to itself does.
  wire snapshot = SNAPSHOTS != 0 && (events == 0 || {pc, registers} !== last_snapshot);

  always @(posedge clk)
    if (active === 1'b1) begin
      cycle <= cycle + 1;
      last_write <= {writing, address, write_data};
      last_read <= {reading, address};
      if (writing && {writing, address, write_data} !== last_write)
        $fwrite(file, "W %0d %h %h\n", cycle, address, write_data);
      if (reading && {reading, address} !== last_read)
        $fwrite(file, "R %0d %h %h\n", cycle, address, read_data);
      if (valid === 1'b1 && (snapshot || RETIREMENTS != 0)) begin
        events <= events + 1;
        last_snapshot <= {pc, registers};
        $fwrite(file, "I %0d pc %h", cycle, pc);
        if (snapshot) for (n = 0; n < 8; n = n + 1) $fwrite(file, " r%0d %h", n, registers[16*n+:16]);
        else
          for (n = 0; n < WRITES; n = n + 1)
            if (rd_we[n] === 1'b1) $fwrite(file, " r%0d %h", rd[3*n+:3], rd_data[16*n+:16]);
        if (NZP != 0) $fwrite(file, " nzp %h", nzp);
        if (PSR != 0) $fwrite(file, " psr %h", psr);
        if (WORD != 0) $fwrite(file, " word %h", word);
        if (NEXT_PC != 0) $fwrite(file, " next %h", next_pc);
        if (KIND != 0) $fwrite(file, " kind %h", kind);
        if (VECTOR != 0) $fwrite(file, " vector %h", vector);
        for (n = 0; n < ACCESSES; n = n + 1) begin
          if (access[2*n+:2] === 2'd1) $fwrite(file, " read");
          if (access[2*n+:2] === 2'd2) $fwrite(file, " write");
          if (access[2*n+:2] === 2'd1 || access[2*n+:2] === 2'd2)
            $fwrite(file, " %h %h", access_address[16*n+:16], access_data[16*n+:16]);
        end
        $fwrite(file, "\n");
      end
    end
endmodule
