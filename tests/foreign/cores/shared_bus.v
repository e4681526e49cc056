// A multi-cycle LC-3 of the third edition, without access control, on a bidirectional bus.
// Each access holds its strobe for three cycles, and a read takes its word in the last.
module shared_bus (
  input             clk,
  input             reset,
  output reg [15:0] address,
  inout      [15:0] data,
  output            oe_n,
  output            we_n
);
  localparam [3:0] BR = 0, ADD = 1, LD = 2, ST = 3, JSR = 4, AND = 5, LDR = 6, STR = 7,
                   RTI = 8, NOT = 9, LDI = 10, STI = 11, JMP = 12, RES = 13, LEA = 14, TRAP = 15;
  localparam [3:0] BETWEEN = 0, FETCH = 1, EXECUTE = 2, POINTER = 3, LOAD = 4, STORE = 5,
                   PUSH_PSR = 6, PUSH_PC = 7, VECTOR = 8, POP_PC = 9, POP_PSR = 10;
  localparam [15:0] PRIVILEGE_ENTRY = 16'h0100, ILLEGAL_ENTRY = 16'h0101;

  reg [15:0] r [0:7];
  reg [15:0] pc, ir, mdr, saved_sp, entry;
  reg [3:0]  state;
  reg [2:0]  nzp, level;
  reg [1:0]  waited;
  reg        user;
  integer    i;

  wire [2:0]  dr       = ir[11:9];
  wire [15:0] sr1      = r[ir[8:6]];
  wire [15:0] operand  = ir[5] ? {{11{ir[4]}}, ir[4:0]} : r[ir[2:0]];
  wire [15:0] relative = pc + {{7{ir[8]}}, ir[8:0]};
  wire [15:0] based    = sr1 + {{10{ir[5]}}, ir[5:0]};
  wire [15:0] stack    = user ? saved_sp : r[6];
  wire        writing  = state == STORE || state == PUSH_PSR || state == PUSH_PC;
  wire        on_bus   = state != BETWEEN && state != EXECUTE;

  assign we_n = !writing;
  assign oe_n = writing || !on_bus;
  assign data = writing ? mdr : 16'bz;

  task set_dr(input [15:0] value);
    begin
      r[dr] <= value;
      nzp <= value[15] ? 3'b100 : value == 0 ? 3'b010 : 3'b001;
    end
  endtask

  task access(input [3:0] next, input [15:0] at);
    begin
      state <= next;
      address <= at;
    end
  endtask

  task enter(input [15:0] table_entry, input [15:0] link);
    begin
      if (user) saved_sp <= r[6];
      r[6] <= stack - 16'd2;
      mdr <= {user, 4'b0, level, 5'b0, nzp};
      user <= 0;
      entry <= table_entry;
      pc <= link;
      access(PUSH_PSR, stack - 16'd1);
    end
  endtask

  always @(posedge clk or posedge reset)
    if (reset) begin
      for (i = 0; i < 8; i = i + 1) r[i] <= 0;
      {user, level, nzp} <= {1'b0, 3'd0, 3'b010};
      {address, saved_sp, waited} <= 0;
      pc <= 16'h3000;
      state <= BETWEEN;
    end else if (on_bus && waited != 2) begin
      waited <= waited + 2'd1;
    end else begin
      waited <= 0;
      state <= BETWEEN;
      case (state)
        BETWEEN: access(FETCH, pc);
        FETCH: begin
          ir <= data;
          pc <= pc + 16'd1;
          state <= EXECUTE;
        end
        EXECUTE: begin
          mdr <= r[dr];
          case (ir[15:12])
            ADD: set_dr(sr1 + operand);
            AND: set_dr(sr1 & operand);
            NOT: set_dr(~sr1);
            LEA: r[dr] <= relative;
            BR:  if (dr == 7 || |(dr & nzp)) pc <= relative;
            JMP: pc <= sr1;
            JSR: begin
              r[7] <= pc;
              pc <= ir[11] ? pc + {{5{ir[10]}}, ir[10:0]} : sr1;
            end
            LD:  access(LOAD, relative);
            LDR: access(LOAD, based);
            ST:  access(STORE, relative);
            STR: access(STORE, based);
            LDI, STI: access(POINTER, relative);
            TRAP: enter({8'h00, ir[7:0]}, pc);
            RTI:
              if (user) enter(PRIVILEGE_ENTRY, pc - 16'd1);
              else access(POP_PC, r[6]);
            RES: enter(ILLEGAL_ENTRY, pc - 16'd1);
          endcase
        end
        POINTER: access(ir[15:12] == STI ? STORE : LOAD, data);
        LOAD: set_dr(data);
        PUSH_PSR: begin
          mdr <= pc;
          access(PUSH_PC, r[6]);
        end
        PUSH_PC: access(VECTOR, entry);
        VECTOR: pc <= data;
        POP_PC: begin
          pc <= data;
          access(POP_PSR, address + 16'd1);
        end
        POP_PSR: begin
          {user, level, nzp} <= {data[15], data[10:8], data[2:0]};
          r[6] <= data[15] ? saved_sp : address + 16'd1;
          if (data[15]) saved_sp <= address + 16'd1;
        end
        default: ;
      endcase
    end
endmodule
