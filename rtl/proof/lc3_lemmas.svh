// Why the properties hold: what is true of the latches in every cycle. If all of these hold in one
// cycle, they hold in the next, so induction proves them. The properties then follow.

// Yosys joins these to the signals of the same names inside the stages. A space ends such a name.
(* hierconn *) wire \fetch.parked_q , \fetch.holding_q , \memory.started_q , \memory.asked_q , \memory.served_q ,
    \memory.have_pointer_q , \memory.finished_q ;
(* hierconn *) wire [1:0] \memory.kind_q , \memory.access_q ;
(* hierconn *) wire [2:0] \writeback.nzp_q , \retirement.count_q , \memory.irq_priority_q ;
(* hierconn *) wire [7:0] \memory.irq_vector_q ;
(* hierconn *) wire [15:0] \fetch.held_word_q , \memory.first_q , \memory.last_q , \writeback.registers_q[7] ,
    \writeback.registers_q[6] , \writeback.registers_q[5] , \writeback.registers_q[4] , \writeback.registers_q[3] ,
    \writeback.registers_q[2] , \writeback.registers_q[1] , \writeback.registers_q[0] ;
wire [127:0] register_file = {\writeback.registers_q[7] , \writeback.registers_q[6] , \writeback.registers_q[5] ,
    \writeback.registers_q[4] , \writeback.registers_q[3] , \writeback.registers_q[2] , \writeback.registers_q[1] ,
    \writeback.registers_q[0] };

function automatic logic [15:0] value_in(input logic [127:0] registers, input logic [15:0] psr,
                                         input logic [3:0] source);
  value_in = source == `LC3_NZP_SOURCE ? {13'd0, psr[2:0]} : registers[{source[2:0], 4'd0}+:16];
endfunction
`define LC3_VALUE(source) value_in(isa_registers_q, isa_psr_q, source)

// A slot's fields fit its word, and a bubble does nothing.
`define LC3_DECODED(s) (s.valid \
    ? s.uses == {source_a(s.instruction), source_b(s.instruction), is_load(s.instruction), \
                 is_store(s.instruction), results_of(s.instruction, settings.third_edition)} && \
      (is_control(s.instruction) || (s.predicted_pc == s.pc + 16'd1 && !s.parked)) \
    : s == '0)
wire decoded = `LC3_DECODED(id) && `LC3_DECODED(ex) && `LC3_DECODED(mem) && (wb.valid || wb == '0) &&
               settings.interlock && settings.resolve != STAGE_NONE && settings.branch <= BRANCH_BIMODAL;

// The registers are the specification's, but for WB's write. Behind an event that writes anything
// else than its word says, the pipeline is empty.
wire state_agrees =
    with_retired(register_file, mem_wb_q.writes_result, mem_wb_q.dr, mem_wb_q.result, mem_wb_q.links,
                 retire_link_data_o) == isa_registers_q &&
    mem_wb_q.psr == isa_psr_q && (isa_psr_q & ~16'h8707) == 0 && mem_wb_q.saved_sp == isa_saved_sp_q &&
    (!(id.valid || ex.valid || mem.valid) ||
     (!mem_wb_q.links && wb.uses.results[7:0] == (8'(mem_wb_q.writes_result) << mem_wb_q.dr) &&
      isa_psr_q[2:0] == (wb.uses.results[8] ? nzp_of(mem_wb_q.result) : \writeback.nzp_q )));

// Each slot is where the one before it is believed to go. Nothing follows a parked one.
wire [15:0] after_mem = mem.valid ? mem.predicted_pc : isa_pc_q;
wire [15:0] after_ex  = ex.valid ? ex.predicted_pc : after_mem;
wire in_sequence =
    (!mem.valid || mem.pc == isa_pc_q) && (!ex.valid || ex.pc == after_mem) && (!id.valid || id.pc == after_ex) &&
    fetch_addr_o == (id.valid ? id.predicted_pc : after_ex) &&
    \fetch.parked_q == (id.parked || ex.parked || mem.parked) &&
    (!ex.parked || (!id.valid && settings.resolve != STAGE_ID)) &&
    (!mem.parked || (!id.valid && !ex.valid && settings.resolve == STAGE_MEM));

// EX has the specification's operands, or can take them from the instruction in MEM.
wire can_forward = settings.forwarding >= FORWARD_EX;
wire [15:0] ex_a = hazards.ex_a_from_wb ? forwarded(ex.uses.a, mem_wb_q.result) : id_ex_q.a;
wire [15:0] ex_b = hazards.ex_b_from_wb ? mem_wb_q.result : id_ex_q.b;
wire ex_decided = settings.resolve == STAGE_ID && is_control(ex.instruction);
wire ex_operands = !ex.valid || (
    (writes(mem.uses.results, ex.uses.a) ? can_forward && !mem.uses.load && !ex_decided
        : ex.uses.a == `LC3_NO_SOURCE || ex_decided || ex_a == `LC3_VALUE(ex.uses.a)) &&
    (writes(mem.uses.results, ex.uses.b)
        ? can_forward && (!mem.uses.load || (ex.uses.store && settings.forwarding == FORWARD_MEM))
        : ex.uses.b == `LC3_NO_SOURCE || ex_b == `LC3_VALUE(ex.uses.b)) &&
    (!ex_decided || ex.predicted_pc == next_pc_of(ex.pc, ex.instruction, `LC3_VALUE(ex.uses.a))));

// MEM has what EX should have made of those.
wire [15:0] mem_word = mem.instruction;
wire [15:0] mem_a = `LC3_VALUE(mem.uses.a);
wire [15:0] mem_b = mem_word[5] ? {{11{mem_word[4]}}, mem_word[4:0]} : `LC3_VALUE(mem.uses.b);
logic [15:0] mem_result;
always @* begin
  case (mem_word[15:12])
    OP_ADD:         mem_result = mem_a + mem_b;
    OP_AND:         mem_result = mem_a & mem_b;
    OP_NOT:         mem_result = ~mem_a;
    OP_LDR, OP_STR: mem_result = mem_a + {{10{mem_word[5]}}, mem_word[5:0]};
    OP_JSR:         mem_result = mem.pc + 16'd1;
    OP_LD, OP_LDI, OP_ST, OP_STI, OP_LEA: mem_result = target_of(mem.pc, mem_word);
    default:        mem_result = '0;
  endcase
end
wire mem_operands = !mem.valid || (
    ex_mem_q.result == mem_result && ex_mem_q.next_pc == next_pc_of(mem.pc, mem_word, mem_a) &&
    (settings.resolve == STAGE_MEM || mem.predicted_pc == ex_mem_q.next_pc) &&
    (!mem.uses.store ||
     (hazards.mem_b_from_wb ? mem_wb_q.result : ex_mem_q.store_data) == `LC3_VALUE(mem.uses.b)));

// Within a step, MEM has come as far as the bus has shown.
wire indirect = mem_word[15:12] == OP_LDI || mem_word[15:12] == OP_STI;
wire early_entry = isa_kind == KIND_INTERRUPT || isa_accesses == 3;
wire [15:0] first_value = isa_values[15:0];
wire [15:0] last_value = isa_accesses == 0 ? host_q[15:0] : isa_values[{2'(isa_accesses-1), 4'd0}+:16];
wire has_last = isa_accesses != 0 || (mem_word[15:12] == OP_TRAP && isa_kind == KIND_INSTRUCTION);
wire progress_agrees = \memory.started_q == !first_q && \fetch.holding_q == fetched_q && (first_q
    ? made_q == 0 && !fetched_q && {\memory.asked_q , \memory.have_pointer_q , \memory.access_q , \memory.finished_q } == 0
    : !mem.valid ? made_q == 0 : (
      (\memory.kind_q == KIND_INTERRUPT) == (isa_kind == KIND_INTERRUPT) &&
      (\memory.kind_q == KIND_REFETCH) == (isa_kind == KIND_REFETCH) &&
      {\memory.irq_vector_q , \memory.irq_priority_q } == host_q[28:18] &&
      (mem_word[15:12] != OP_TRAP || isa_kind != KIND_INSTRUCTION || (\memory.asked_q && \memory.served_q == host_q[16])) &&
      \memory.have_pointer_q == (indirect && made_q != 0 && !early_entry) &&
      (\memory.finished_q ? made_q == isa_accesses && (!has_last || \memory.last_q == last_value) : made_q < isa_accesses) &&
      (isa_accesses == 0 ? \memory.access_q == 0 : 3'(\memory.have_pointer_q ) + 3'(\memory.access_q ) + 3'(\memory.finished_q ) == made_q) &&
      (!(\memory.have_pointer_q || (mem_word[15:12] == OP_RTI && isa_kind == KIND_INSTRUCTION && made_q != 0)) ||
       \memory.first_q == first_value) &&
      same_accesses(made_q, retired_bus, isa_bus))) &&
    \retirement.count_q == made_q && (!fetched_q || (!\fetch.parked_q && !hazards.stall));

// A word in flight is what memory holds, or is marked, or is about to be marked or squashed.
logic stale_q;
always @(posedge clk_i) stale_q <= rst_ni && !advance && (stale_q || stores_watched);
`define LC3_FRESH(s) (!s.valid || s.pc != watched_q || s.overwritten || s.instruction == content_q)
wire words_are_fresh = stale_q
    ? !first_q && mem.valid && made_q != 0 &&
      (isa_accesses >= 3 || (\memory.finished_q && commit.stored && commit.store_address == watched_q))
    : `LC3_FRESH(id) && `LC3_FRESH(ex) && `LC3_FRESH(mem) &&
      (!fetched_q || fetch_addr_o != watched_q || \fetch.held_word_q == content_q);

// Each slot will reach MEM on time, unless a slot before it proves to have been guessed wrongly.
`define LC3_AS_GUESSED(s) (!s.valid || (s.parked == (settings.branch == BRANCH_STALL && is_control(s.instruction)) && \
                           (by_table(s.instruction) || s.predicted_pc == guess(s.pc, s.instruction))))
`define LC3_AFTER(h, s, decided) after(h, s.valid, s.instruction, decided ? penalties(s.pc, s.instruction, s.predicted_pc) : 4'd0)
wire [46:0] ex_history = `LC3_AFTER(history_q, mem, settings.resolve != STAGE_MEM);
wire [46:0] id_history = `LC3_AFTER(ex_history, ex, settings.resolve == STAGE_ID);
wire [46:0] if_history = `LC3_AFTER(id_history, id, 1'b0);
wire guesses_agree = `LC3_AS_GUESSED(id) && (settings.resolve == STAGE_ID || `LC3_AS_GUESSED(ex)) &&
                     (settings.resolve != STAGE_MEM || `LC3_AS_GUESSED(mem));
wire [2:0] gap = `LC3_GAP(history_q);
wire in_time = (!mem.valid || on_time(history_q, mem.instruction)) && (!ex.valid || on_time(ex_history, ex.instruction)) &&
               (!id.valid || not_late(id_history, id.instruction)) && (\fetch.parked_q || only_penalty(if_history)) &&
               history_q[9:0] == {wb.uses.load, wb.uses.results} && gap <= 3 &&
               (history_q[29:0] & {{10{gap > 2}}, {10{gap > 1}}, {10{gap > 0}}}) == 0;

wire lemmas = decoded && state_agrees && in_sequence && ex_operands && mem_operands && progress_agrees &&
              words_are_fresh && guesses_agree && in_time;
wire next_step = assumed && trusted_q;
wire breaks_lemma_decoded = next_step && !decoded;
wire breaks_lemma_state_agrees = next_step && !state_agrees;
wire breaks_lemma_in_sequence = next_step && !in_sequence;
wire breaks_lemma_ex_operands = next_step && !ex_operands;
wire breaks_lemma_mem_operands = next_step && !mem_operands;
wire breaks_lemma_progress_agrees = next_step && !progress_agrees;
wire breaks_lemma_words_are_fresh = next_step && !words_are_fresh;
wire breaks_lemma_guesses_agree = next_step && !guesses_agree;
wire breaks_lemma_in_time = next_step && !in_time;
