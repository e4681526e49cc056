// The core's vocabulary. The structs mirror model/pipeline/latches.hpp; all zeros is a bubble, whose
// sources count for nothing.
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
typedef enum logic [1:0] {CAUSE_CONTROL, CAUSE_TRAP, CAUSE_REPLACEMENT} cause_e;

// A source is a register's number, or one of these.
`define LC3_NZP_SOURCE 4'd8
`define LC3_NO_SOURCE 4'd9

// Yosys 0.52 fails on a struct that is declared outside a package, and older tools on one inside.
`ifdef LC3_STRUCT_PACKAGE
package lc3_structs;
`endif
typedef struct packed {
  logic       third_edition;
  logic       ignore_privilege;
  logic [1:0] forwarding;  // forwarding_e
  logic       interlock;
  logic [1:0] resolve;     // stage_e
  logic [2:0] branch;      // branch_e
} settings_t;

// What an instruction reads and writes, as far as hazards go.
typedef struct packed {
  logic [3:0] a;        // SR1, a base register, or the condition codes.
  logic [3:0] b;        // SR2, or the register that is stored.
  logic       load;
  logic       store;
  logic [8:0] results;  // One bit for each source that it writes.
} register_use_t;

// The part of an instruction that every latch holds.
typedef struct packed {
  logic          valid;
  logic          overwritten;   // By an older store.
  logic          parked;        // Fetch is waiting for its next PC.
  register_use_t uses;
  logic [15:0]   pc;
  logic [15:0]   instruction;
  logic [15:0]   predicted_pc;  // The PC that fetch went on to; once resolved, the true next PC.
} slot_t;

typedef struct packed {
  slot_t       slot;
  logic [15:0] a;
  logic [15:0] b;
} id_ex_t;

typedef struct packed {
  slot_t       slot;
  logic [15:0] result;  // The ALU's result, a link, or the address to access.
  logic [15:0] store_data;
  logic [15:0] next_pc;
} ex_mem_t;

// The PSR and the other mode's stack pointer change only in MEM, so this latch is their register.
typedef struct packed {
  logic        writes_result;
  logic [2:0]  dr;
  logic        links;  // A second-edition TRAP also writes R7.
  slot_t       slot;
  logic [15:0] result;
  logic [15:0] psr;
  logic [15:0] saved_sp;
} mem_wb_t;

// The hazard unit's orders for one step. Where both of an operand's paths are on, MEM's is the
// younger.
typedef struct packed {
  logic        stall;
  logic        id_a_from_mem;
  logic        ex_a_from_mem;
  logic        ex_a_from_wb;
  logic        ex_b_from_mem;
  logic        ex_b_from_wb;
  logic        mem_b_from_wb;
  logic [1:0]  distance;  // How far ahead of ID the producer is that it needs to wait for.
  logic [3:0]  waited_for;
  logic [15:0] producer_pc;
} hazards_t;

typedef struct packed {
  logic        valid;
  logic [1:0]  cause;  // cause_e
  logic [15:0] target;
} redirect_t;

// What MEM did in this step that younger slots must heed.
typedef struct packed {
  redirect_t   redirect;
  logic        stored;
  logic [15:0] store_address;
  logic [1:0]  kind;  // kind_e
} commit_t;
`ifdef LC3_STRUCT_PACKAGE
endpackage
typedef lc3_structs::settings_t settings_t;
typedef lc3_structs::register_use_t register_use_t;
typedef lc3_structs::slot_t slot_t;
typedef lc3_structs::id_ex_t id_ex_t;
typedef lc3_structs::ex_mem_t ex_mem_t;
typedef lc3_structs::mem_wb_t mem_wb_t;
typedef lc3_structs::hazards_t hazards_t;
typedef lc3_structs::redirect_t redirect_t;
typedef lc3_structs::commit_t commit_t;
`endif

// A function is given a whole word, and a stage a whole latch. Each reads the fields that it needs.

function automatic logic [2:0] nzp_of(input logic [15:0] value);
  nzp_of = value[15] ? 3'b100 : value == 16'd0 ? 3'b010 : 3'b001;
endfunction

function automatic logic writes(input logic [8:0] results, input logic [3:0] source);
  writes = 1'(results >> source);
endfunction

// What a consumer of `source` gets from a producer's `result`.
function automatic logic [15:0] forwarded(input logic [3:0] source, input logic [15:0] result);
  forwarded = source == `LC3_NZP_SOURCE ? {13'd0, nzp_of(result)} : result;
endfunction

// The register that a slot's result goes to.
function automatic logic [2:0] destination(input logic [15:0] word);
  destination = word[15:12] == OP_JSR ? 3'd7 : word[11:9];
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

// The fields of register_use_t. TRAP and RTI use nothing: they act in MEM, and squash every slot
// behind them.
function automatic logic is_load(input logic [15:0] word);
  is_load = word[15:12] == OP_LD || word[15:12] == OP_LDI || word[15:12] == OP_LDR;
endfunction

function automatic logic is_store(input logic [15:0] word);
  is_store = word[15:12] == OP_ST || word[15:12] == OP_STI || word[15:12] == OP_STR;
endfunction

function automatic logic [3:0] source_a(input logic [15:0] word);
  case (word[15:12])
    OP_ADD, OP_AND, OP_NOT, OP_LDR, OP_STR, OP_JMP: source_a = {1'b0, word[8:6]};
    OP_JSR:  source_a = word[11] ? `LC3_NO_SOURCE : {1'b0, word[8:6]};
    default: source_a = is_conditional(word) ? `LC3_NZP_SOURCE : `LC3_NO_SOURCE;
  endcase
endfunction

function automatic logic [3:0] source_b(input logic [15:0] word);
  case (word[15:12])
    OP_ADD, OP_AND: source_b = word[5] ? `LC3_NO_SOURCE : {1'b0, word[2:0]};
    default:        source_b = is_store(word) ? {1'b0, word[11:9]} : `LC3_NO_SOURCE;
  endcase
endfunction

function automatic logic [8:0] results_of(input logic [15:0] word, input logic third_edition);
  case (word[15:12])
    OP_ADD, OP_AND, OP_NOT, OP_LD, OP_LDI, OP_LDR: results_of = {1'b1, 8'd1 << word[11:9]};
    OP_LEA:  results_of = {!third_edition, 8'd1 << word[11:9]};
    OP_JSR:  results_of = {1'b0, 8'd1 << 7};
    default: results_of = '0;
  endcase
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

`endif
