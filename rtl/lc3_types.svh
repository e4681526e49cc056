// The core's vocabulary. The structs mirror model/pipeline/latches.hpp; all zeros is a bubble.
// Combinational blocks are `always @*`: in Icarus 11, two always_comb blocks that call one function
// wake each other for ever.
`ifndef LC3_TYPES_SVH
`define LC3_TYPES_SVH

typedef enum logic [3:0] {
  OP_BR,  OP_ADD, OP_LD,  OP_ST,  OP_JSR, OP_AND, OP_LDR, OP_STR,
  OP_RTI, OP_NOT, OP_LDI, OP_STI, OP_JMP, OP_RES, OP_LEA, OP_TRAP
} opcode_e;

typedef enum logic [1:0] {FORWARD_NONE, FORWARD_REGFILE, FORWARD_EX, FORWARD_MEM} forwarding_e;
typedef enum logic [1:0] {STAGE_NONE, STAGE_ID, STAGE_EX, STAGE_MEM} stage_e;
typedef enum logic [2:0] {
  BRANCH_NOT_TAKEN, BRANCH_STALL, BRANCH_TAKEN, BRANCH_BTFN, BRANCH_BIMODAL
} branch_e;
typedef enum logic [1:0] {KIND_INSTRUCTION, KIND_INTERRUPT, KIND_EXCEPTION, KIND_REFETCH} kind_e;
typedef enum logic [1:0] {CAUSE_CONTROL, CAUSE_TRAP, CAUSE_DISCARD} cause_e;

// An instruction in flight. Its first operand, a, is the register in word[8:6] or the condition
// codes; its second, b, is SR2 or the register that it stores.
typedef struct packed {
  logic [15:0] pc;
  logic [15:0] followed;  // The PC that fetch went on to; once resolved, the true next PC.
  logic [15:0] word;
  logic        valid;
  logic        stale;     // An older store has overwritten its word.
  logic        parked;    // Fetch is waiting for its next PC.
  logic        reads_a;
  logic        reads_nzp;
  logic        reads_b;
  logic [2:0]  b;
  logic        load;
  logic        store;
  logic        writes_nzp;
  logic        writes_dr;
  logic [2:0]  dr;
} slot_t;

// What MEM hands to WB, beside the slot.
typedef struct packed {
  logic [15:0] result;
  logic [15:0] psr;
  logic [15:0] saved_sp;
  logic        writes_result;
  logic [2:0]  dr;
  logic        links;  // A second-edition TRAP also writes R7.
} update_t;

// The hazard unit's orders for one cycle.
typedef struct packed {
  logic stall;
  logic id_a_from_mem;
  logic ex_a_from_mem;
  logic ex_a_from_wb;
  logic ex_b_from_mem;
  logic ex_b_from_wb;
  logic mem_b_from_wb;
} hazards_t;

// A function is given the whole word, and reads the fields that it needs.
/* verilator lint_off UNUSEDSIGNAL */

function automatic logic [2:0] nzp_of(input logic [15:0] value);
  nzp_of = value[15] ? 3'b100 : value == 16'd0 ? 3'b010 : 3'b001;
endfunction

// A BR that reads the condition codes.
function automatic logic is_conditional(input logic [15:0] word);
  is_conditional = word[15:12] == OP_BR && word[11:9] != 3'b000 && word[11:9] != 3'b111;
endfunction

// JMP, RET or JSRR.
function automatic logic is_register_jump(input logic [15:0] word);
  is_register_jump = word[15:12] == OP_JMP || (word[15:12] == OP_JSR && !word[11]);
endfunction

function automatic logic is_control(input logic [15:0] word);
  is_control = word[15:12] == OP_JMP || word[15:12] == OP_JSR ||
               (word[15:12] == OP_BR && word[11:9] != 3'b000);
endfunction

// The address that a PC-relative instruction names.
function automatic logic [15:0] target_of(input logic [15:0] pc, input logic [15:0] word);
  target_of = pc + 16'd1 +
              (word[15:12] == OP_JSR ? {{5{word[10]}}, word[10:0]} : {{7{word[8]}}, word[8:0]});
endfunction

// The next PC of an instruction whose first operand is `a`.
function automatic logic [15:0] next_pc_of(input logic [15:0] pc, input logic [15:0] word,
                                           input logic [15:0] a);
  case (word[15:12])
    OP_BR:   next_pc_of = word[11:9] == 3'b111 || (word[11:9] & a[2:0]) != 3'b000
                        ? target_of(pc, word) : pc + 16'd1;
    OP_JMP:  next_pc_of = a;
    OP_JSR:  next_pc_of = word[11] ? target_of(pc, word) : a;
    default: next_pc_of = pc + 16'd1;
  endcase
endfunction

/* verilator lint_on UNUSEDSIGNAL */

`endif
