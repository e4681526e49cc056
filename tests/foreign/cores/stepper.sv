// A multi-cycle LC-3 of the second edition, with exceptions and one interrupt.
// An access holds `read` or `write` until `ready`. It is correct while `bug` is 0.
module stepper (
  input  logic        clk,
  input  logic        rst_n,
  input  logic [3:0]  bug,
  input  logic        irq,
  output logic [15:0] address,
  output logic        read,
  output logic        write,
  output logic [15:0] write_data,
  input  logic [15:0] read_data,
  input  logic        ready
);
  localparam [3:0] BR = 0, ADD = 1, LD = 2, ST = 3, JSR = 4, AND = 5, LDR = 6, STR = 7,
                   RTI = 8, NOT = 9, LDI = 10, STI = 11, JMP = 12, RES = 13, LEA = 14, TRAP = 15;
  localparam [7:0] PRIVILEGE_VECTOR = 8'h00, ILLEGAL_VECTOR = 8'h01, IRQ_VECTOR = 8'h80;
  localparam [2:0] IRQ_LEVEL = 4;

  wire sti_stores_at_pointer  = bug == 1 || bug == 11;
  wire br_wants_equality      = bug == 2 || bug == 11;
  wire jsrr_links_first       = bug == 3;
  wire and_zero_extends       = bug == 4 || bug == 11;
  wire not_keeps_nzp          = bug == 5;
  wire ldr_zero_extends       = bug == 6;
  wire last_word_is_missing   = bug == 7;
  wire ldi_hangs              = bug == 8;
  wire not_finishes           = bug == 9;
  wire interrupt_skips_one    = bug == 10;
  wire ld_tests_address       = bug == 12;
  wire interrupt_has_no_level = bug == 13;

  typedef enum logic [3:0] {
    BETWEEN, FETCH, EXECUTE, POINTER, LOAD, STORE, PUSH_PSR, PUSH_PC, VECTOR, POP_PC, POP_PSR
  } state_t;
  state_t state;

  logic [15:0] r[0:7];
  logic [15:0] pc, ir, saved_sp, link;
  logic [7:0]  vector;
  logic [2:0]  nzp, level;
  logic        user;

  wire [15:0] psr      = {user, 4'b0, level, 5'b0, nzp};
  wire [3:0]  opcode   = ir[15:12];
  wire [2:0]  dr       = ir[11:9];
  wire [15:0] sr1      = r[ir[8:6]];
  wire [15:0] imm5     = {{11{ir[4] && !(and_zero_extends && opcode == AND)}}, ir[4:0]};
  wire [15:0] offset6  = {{10{ir[5] && !(ldr_zero_extends && opcode == LDR)}}, ir[5:0]};
  wire [15:0] operand  = ir[5] ? imm5 : r[ir[2:0]];
  wire [15:0] relative = pc + {{7{ir[8]}}, ir[8:0]};
  wire [15:0] word     = last_word_is_missing && address == 16'hFFFF ? 16'd0 : read_data;
  wire [15:0] stack    = user ? saved_sp : r[6];
  wire        taken    = br_wants_equality ? dr == nzp : dr == 7 || |(dr & nzp);

  assign write = state == STORE || state == PUSH_PSR || state == PUSH_PC;
  assign read  = !write && state != BETWEEN && state != EXECUTE;

  function automatic [2:0] nzp_of(input [15:0] value);
    nzp_of = value[15] ? 3'b100 : value == 0 ? 3'b010 : 3'b001;
  endfunction

  task automatic set_dr(input [15:0] value);
    r[dr] <= value;
    nzp <= nzp_of(value);
  endtask

  task automatic enter(input [7:0] number, input [15:0] return_address);
    if (user) saved_sp <= r[6];
    r[6] <= stack - 16'd2;
    address <= stack - 16'd1;
    write_data <= psr;
    user <= 0;
    vector <= number;
    link <= return_address;
    state <= PUSH_PSR;
  endtask

  task automatic execute;
    state <= BETWEEN;
    write_data <= r[dr];
    case (opcode)
      ADD: set_dr(sr1 + operand);
      AND: set_dr(sr1 & operand);
      NOT: begin
        if (not_finishes) $finish;
        if (not_keeps_nzp) r[dr] <= ~sr1;
        else set_dr(~sr1);
      end
      LEA: set_dr(relative);
      BR:  if (taken) pc <= relative;
      JMP: pc <= sr1;
      JSR: begin
        r[7] <= pc;
        if (ir[11]) pc <= pc + {{5{ir[10]}}, ir[10:0]};
        else if (!(jsrr_links_first && ir[8:6] == 7)) pc <= sr1;
      end
      LD:       begin address <= relative;      state <= LOAD;    end
      LDR:      begin address <= sr1 + offset6; state <= LOAD;    end
      ST:       begin address <= relative;      state <= STORE;   end
      STR:      begin address <= sr1 + offset6; state <= STORE;   end
      LDI, STI: begin address <= relative;      state <= POINTER; end
      TRAP: begin
        r[7] <= pc;
        address <= {8'h00, ir[7:0]};
        state <= VECTOR;
      end
      RTI:
        if (user) enter(PRIVILEGE_VECTOR, pc - 16'd1);
        else begin address <= r[6]; state <= POP_PC; end
      RES: enter(ILLEGAL_VECTOR, pc - 16'd1);
    endcase
  endtask

  always @(posedge clk) begin
    if (!rst_n) begin
      for (int i = 0; i < 8; i++) r[i] <= 0;
      {user, level, nzp} <= {1'b0, 3'd0, 3'b010};
      {address, write_data, saved_sp} <= 0;
      pc <= 16'h3000;
      state <= BETWEEN;
    end else if (ready || !(read || write)) begin
      case (state)
        BETWEEN:
          if (irq && (IRQ_LEVEL > level || interrupt_has_no_level)) begin
            enter(IRQ_VECTOR, interrupt_skips_one ? pc + 16'd1 : pc);
            level <= IRQ_LEVEL;
          end else begin
            address <= pc;
            state <= FETCH;
          end
        FETCH: begin
          ir <= word;
          pc <= pc + 16'd1;
          state <= EXECUTE;
        end
        EXECUTE: execute;
        POINTER:
          if (opcode == STI) begin
            if (!sti_stores_at_pointer) address <= word;
            state <= STORE;
          end else if (!ldi_hangs) begin
            address <= word;
            state <= LOAD;
          end
        LOAD: begin
          set_dr(word);
          if (ld_tests_address && opcode == LD) nzp <= nzp_of(address);
          state <= BETWEEN;
        end
        PUSH_PSR: begin
          address <= r[6];
          write_data <= link;
          state <= PUSH_PC;
        end
        PUSH_PC: begin
          address <= {8'h01, vector};
          state <= VECTOR;
        end
        VECTOR: begin
          pc <= word;
          state <= BETWEEN;
        end
        POP_PC: begin
          pc <= word;
          address <= address + 16'd1;
          state <= POP_PSR;
        end
        POP_PSR: begin
          {user, level, nzp} <= {word[15], word[10:8], word[2:0]};
          r[6] <= word[15] ? saved_sp : address + 16'd1;
          if (word[15]) saved_sp <= address + 16'd1;
          state <= BETWEEN;
        end
        default: state <= BETWEEN;
      endcase
    end
  end
endmodule
