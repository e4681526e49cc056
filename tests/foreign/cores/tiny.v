// The SLC-3 subset in Verilog-2001, with 256 words inside. It has no reset: it starts from its
// initial values when Run goes low. It is correct while `bug` is 0.
module tiny (
  input        Clk,
  input        Run,
  input  [3:0] bug,
  output [7:0] LED
);
  localparam [3:0] BR = 0, ADD = 1, JSR = 4, AND = 5, LDR = 6, STR = 7, NOT = 9, JMP = 12;
  localparam [1:0] HALTED = 0, FETCH = 1, EXECUTE = 2;

  wire add_drops_carry = bug == 1;

  reg [1:0]  state = HALTED;
  reg [15:0] PC = 0, IR = 0;
  reg [15:0] R0 = 0, R1 = 0, R2 = 0, R3 = 0, R4 = 0, R5 = 0, R6 = 0, R7 = 0;
  reg        N = 0, Z = 1, P = 0;

  // A legal name in Verilog, and that of a built-in class in SystemVerilog.
  wire process = state == EXECUTE;

  wire [127:0] file    = {R7, R6, R5, R4, R3, R2, R1, R0};
  wire [3:0]   opcode  = IR[15:12];
  wire [15:0]  sr1     = file[16 * IR[8:6] +: 16];
  wire [15:0]  operand = IR[5] ? {{11{IR[4]}}, IR[4:0]} : file[16 * IR[2:0] +: 16];
  wire [15:0]  halves  = {sr1[15:8] + operand[15:8], sr1[7:0] + operand[7:0]};
  wire [15:0]  sum     = add_drops_carry && !IR[5] ? halves : sr1 + operand;
  wire [15:0]  address = process ? sr1 + {{10{IR[5]}}, IR[5:0]} : PC;
  wire [15:0]  word;
  wire [15:0]  result  = opcode == ADD ? sum
                       : opcode == AND ? sr1 & operand
                       : opcode == NOT ? ~sr1
                       : word;

  assign LED = PC[7:0];

  tiny_ram ram (
    .clk(Clk), .address(address[7:0]), .we(process && opcode == STR),
    .d(file[16 * IR[11:9] +: 16]), .q(word)
  );

  always @(posedge Clk)
    if (state == HALTED) begin
      if (!Run) state <= FETCH;
    end else if (!process) begin
      IR <= word;
      PC <= PC + 16'd1;
      state <= EXECUTE;
    end else begin
      state <= FETCH;
      case (opcode)
        ADD, AND, NOT, LDR: begin
          {N, Z, P} <= {result[15], result == 0, !result[15] && result != 0};
          case (IR[11:9])
            0: R0 <= result;
            1: R1 <= result;
            2: R2 <= result;
            3: R3 <= result;
            4: R4 <= result;
            5: R5 <= result;
            6: R6 <= result;
            7: R7 <= result;
          endcase
        end
        BR:  if (|(IR[11:9] & {N, Z, P})) PC <= PC + {{7{IR[8]}}, IR[8:0]};
        JMP: PC <= sr1;
        JSR: begin
          R7 <= PC;
          PC <= PC + {{5{IR[10]}}, IR[10:0]};
        end
        default: ;
      endcase
    end
endmodule

module tiny_ram (
  input         clk,
  input  [7:0]  address,
  input         we,
  input  [15:0] d,
  output [15:0] q
);
  reg [15:0] words [0:255];

  assign q = words[address];
  always @(posedge clk) if (we) words[address] <= d;
endmodule
