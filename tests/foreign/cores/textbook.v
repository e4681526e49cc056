// A multi-cycle LC-3 of the second edition, with the textbook's datapath and state numbers.
// It has no RTI, interrupts or exceptions. Memory answers one rising edge after the address.
module textbook (
  input         clk,
  input         reset,
  output [15:0] address,
  output        read,
  output        write,
  output [15:0] write_data,
  input  [15:0] read_data
);
  wire [15:0] ir;
  wire [1:0]  pcmux, addr2mux, aluk;
  wire        ben, ld_mar, ld_mdr, ld_ir, ld_ben, ld_reg, ld_cc, ld_pc;
  wire        gate_pc, gate_mdr, gate_alu, gate_marmux;
  wire        addr1mux, marmux, sr1mux, drmux, mio_en;

  textbook_control control (
    .clk(clk), .reset(reset), .ir(ir), .ben(ben), .read(read), .write(write),
    .ld_mar(ld_mar), .ld_mdr(ld_mdr), .ld_ir(ld_ir), .ld_ben(ld_ben),
    .ld_reg(ld_reg), .ld_cc(ld_cc), .ld_pc(ld_pc),
    .gate_pc(gate_pc), .gate_mdr(gate_mdr), .gate_alu(gate_alu), .gate_marmux(gate_marmux),
    .pcmux(pcmux), .addr1mux(addr1mux), .addr2mux(addr2mux), .marmux(marmux),
    .sr1mux(sr1mux), .drmux(drmux), .aluk(aluk), .mio_en(mio_en)
  );

  textbook_datapath datapath (
    .clk(clk), .reset(reset), .ir(ir), .ben(ben),
    .mar(address), .mdr(write_data), .read_data(read_data),
    .ld_mar(ld_mar), .ld_mdr(ld_mdr), .ld_ir(ld_ir), .ld_ben(ld_ben),
    .ld_reg(ld_reg), .ld_cc(ld_cc), .ld_pc(ld_pc),
    .gate_pc(gate_pc), .gate_mdr(gate_mdr), .gate_alu(gate_alu), .gate_marmux(gate_marmux),
    .pcmux(pcmux), .addr1mux(addr1mux), .addr2mux(addr2mux), .marmux(marmux),
    .sr1mux(sr1mux), .drmux(drmux), .aluk(aluk), .mio_en(mio_en)
  );
endmodule

// The state machine. The first state of an instruction has the number of its opcode.
module textbook_control (
  input         clk, reset, ben,
  input  [15:0] ir,
  output        read, write, mio_en,
  output        ld_mar, ld_mdr, ld_ir, ld_ben, ld_reg, ld_cc, ld_pc,
  output        gate_pc, gate_mdr, gate_alu, gate_marmux,
  output        addr1mux, marmux, sr1mux, drmux,
  output [1:0]  pcmux, addr2mux, aluk
);
  reg [5:0] state, next;
  reg       ready;  // The textbook's R: the second cycle of a read.

  always @(posedge clk) begin
    if (reset) begin
      state <= 18;
      ready <= 0;
    end else begin
      state <= next;
      ready <= read;
    end
  end

  always @* begin
    case (state)
      18: next = 33;                 // MAR <- PC, PC <- PC + 1
      33: next = ready ? 35 : 33;    // MDR <- M[MAR]
      35: next = 32;                 // IR <- MDR
      32: next = {2'b00, ir[15:12]}; // BEN <- IR[11:9] & NZP, decode
      1:  next = 18;                 // ADD
      5:  next = 18;                 // AND
      9:  next = 18;                 // NOT
      14: next = 18;                 // LEA: DR <- PC + offset9
      2:  next = 25;                 // LD: MAR <- PC + offset9
      6:  next = 25;                 // LDR: MAR <- BaseR + offset6
      10: next = 24;                 // LDI: MAR <- PC + offset9
      24: next = ready ? 26 : 24;    // MDR <- M[MAR]
      26: next = 25;                 // MAR <- MDR
      25: next = ready ? 27 : 25;    // MDR <- M[MAR]
      27: next = 18;                 // DR <- MDR
      3:  next = 23;                 // ST: MAR <- PC + offset9
      7:  next = 23;                 // STR: MAR <- BaseR + offset6
      11: next = 29;                 // STI: MAR <- PC + offset9
      29: next = ready ? 31 : 29;    // MDR <- M[MAR]
      31: next = 23;                 // MAR <- MDR
      23: next = 16;                 // MDR <- SR
      16: next = 18;                 // M[MAR] <- MDR
      0:  next = ben ? 22 : 18;      // BR
      22: next = 18;                 // PC <- PC + offset9
      12: next = 18;                 // JMP: PC <- BaseR
      4:  next = ir[11] ? 21 : 20;   // JSR or JSRR
      21: next = 18;                 // R7 <- PC, PC <- PC + offset11
      20: next = 18;                 // R7 <- PC, PC <- BaseR
      15: next = 28;                 // TRAP: MAR <- trapvect8
      28: next = ready ? 30 : 28;    // MDR <- M[MAR], R7 <- PC
      30: next = 18;                 // PC <- MDR
      default: next = 18;
    endcase
  end

  // States that do the same thing.
  wire operate      = state == 1 || state == 5 || state == 9;
  wire pc_address   = state == 2 || state == 3 || state == 10 || state == 11;
  wire base_address = state == 6 || state == 7;
  wire indirect     = state == 26 || state == 31;
  wire link         = state == 20 || state == 21 || state == 28;
  wire jump         = state == 12 || state == 20 || state == 21 || state == 22;

  assign ld_mar      = state == 18 || state == 15 || pc_address || base_address || indirect;
  assign ld_mdr      = ready || state == 23;
  assign ld_ir       = state == 35;
  assign ld_ben      = state == 32;
  assign ld_reg      = operate || link || state == 14 || state == 27;
  assign ld_cc       = operate || state == 14 || state == 27;
  assign ld_pc       = state == 18 || state == 30 || jump;
  assign gate_pc     = state == 18 || link;
  assign gate_mdr    = state == 35 || state == 27 || state == 30 || indirect;
  assign gate_alu    = operate || state == 23;
  assign gate_marmux = state == 14 || state == 15 || pc_address || base_address;
  assign pcmux       = jump ? 2 : state == 30 ? 1 : 0;
  assign addr1mux    = base_address || state == 12 || state == 20;
  assign addr2mux    = state == 21 ? 3 : base_address ? 1 : state == 12 || state == 20 ? 0 : 2;
  assign marmux      = state != 15;
  assign sr1mux      = state != 23;
  assign drmux       = link;
  assign aluk        = state == 1 ? 0 : state == 5 ? 1 : state == 9 ? 2 : 3;
  assign mio_en      = state == 33 || state == 24 || state == 25 || state == 28 || state == 29;
  assign read        = mio_en && !ready;
  assign write       = state == 16;
endmodule

// The registers, the multiplexers and the bus.
module textbook_datapath (
  input             clk, reset, mio_en,
  input             ld_mar, ld_mdr, ld_ir, ld_ben, ld_reg, ld_cc, ld_pc,
  input             gate_pc, gate_mdr, gate_alu, gate_marmux,
  input             addr1mux, marmux, sr1mux, drmux,
  input      [1:0]  pcmux, addr2mux, aluk,
  input      [15:0] read_data,
  output reg [15:0] mar, mdr, ir,
  output reg        ben
);
  reg  [15:0] pc, bus, addr2, next_pc;
  reg         n, z, p;
  wire [15:0] sr1_out, sr2_out, alu_out;

  // The fields of the instruction, extended to 16 bits.
  wire [15:0] imm5      = {{11{ir[4]}}, ir[4:0]};
  wire [15:0] offset6   = {{10{ir[5]}}, ir[5:0]};
  wire [15:0] offset9   = {{7{ir[8]}}, ir[8:0]};
  wire [15:0] offset11  = {{5{ir[10]}}, ir[10:0]};
  wire [15:0] trapvect8 = {8'h00, ir[7:0]};

  wire [2:0]  dr         = drmux ? 3'd7 : ir[11:9];
  wire [2:0]  sr1        = sr1mux ? ir[8:6] : ir[11:9];
  wire [2:0]  sr2        = ir[2:0];
  wire [15:0] sr2mux_out = ir[5] ? imm5 : sr2_out;
  wire [15:0] addr1      = addr1mux ? sr1_out : pc;
  wire [15:0] adder_out  = addr1 + addr2;
  wire [15:0] marmux_out = marmux ? adder_out : trapvect8;
  wire        negative   = bus[15];
  wire        zero       = bus == 16'h0000;

  textbook_registers registers (
    .clk(clk), .reset(reset), .load(ld_reg), .dr(dr), .sr1(sr1), .sr2(sr2),
    .data(bus), .sr1_out(sr1_out), .sr2_out(sr2_out)
  );

  textbook_alu alu (.aluk(aluk), .a(sr1_out), .b(sr2mux_out), .result(alu_out));

  always @* begin
    case (addr2mux)
      0: addr2 = 16'h0000;
      1: addr2 = offset6;
      2: addr2 = offset9;
      default: addr2 = offset11;
    endcase
  end

  always @* begin
    case (pcmux)
      0: next_pc = pc + 16'd1;
      1: next_pc = bus;
      default: next_pc = adder_out;
    endcase
  end

  // A multiplexer stands for the four tristate gates.
  always @* begin
    if (gate_pc) bus = pc;
    else if (gate_mdr) bus = mdr;
    else if (gate_alu) bus = alu_out;
    else if (gate_marmux) bus = marmux_out;
    else bus = 16'h0000;
  end

  always @(posedge clk) begin
    if (reset) begin
      pc <= 16'h3000;
      mar <= 0;
      mdr <= 0;
      ir <= 0;
      ben <= 0;
      {n, z, p} <= 3'b010;
    end else begin
      if (ld_pc) pc <= next_pc;
      if (ld_mar) mar <= bus;
      if (ld_mdr) mdr <= mio_en ? read_data : bus;
      if (ld_ir) ir <= bus;
      if (ld_ben) ben <= (ir[11] & n) | (ir[10] & z) | (ir[9] & p);
      if (ld_cc) begin
        n <= negative;
        z <= zero;
        p <= !negative && !zero;
      end
    end
  end
endmodule

// Eight registers, with one write port and two read ports.
module textbook_registers (
  input         clk, reset, load,
  input  [2:0]  dr, sr1, sr2,
  input  [15:0] data,
  output [15:0] sr1_out, sr2_out
);
  reg [15:0] r[0:7];
  integer i;

  assign sr1_out = r[sr1];
  assign sr2_out = r[sr2];

  always @(posedge clk) begin
    if (reset) begin
      for (i = 0; i < 8; i = i + 1) r[i] <= 0;
    end else if (load) begin
      r[dr] <= data;
    end
  end
endmodule

// ADD, AND, NOT and PASSA.
module textbook_alu (
  input      [1:0]  aluk,
  input      [15:0] a, b,
  output reg [15:0] result
);
  always @* begin
    case (aluk)
      0: result = a + b;
      1: result = a & b;
      2: result = ~a;
      default: result = a;
    endcase
  end
endmodule
