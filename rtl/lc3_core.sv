// A five-stage LC-3 of either edition. This module is only wiring; docs/rtl.md describes its ports.
// All latches move together, in a cycle in which fetch and MEM are both done: a step.
// Reset is synchronous, and is when the cfg_ and boot_ inputs are read.
`include "lc3_types.svh"
module lc3_core #(
    parameter CounterBits = 6,  // The predictor's tables have up to 2 ** n entries.
    parameter TargetBits  = 3
) (
    input  logic        clk_i,
    input  logic        rst_ni,

    input  logic        cfg_third_edition_i,
    input  logic        cfg_ignore_privilege_i,
    input  logic [1:0]  cfg_forwarding_i,      // forwarding_e
    input  logic        cfg_interlock_i,
    input  logic [1:0]  cfg_resolve_i,         // stage_e
    input  logic [2:0]  cfg_branch_i,          // branch_e
    input  logic [15:0] cfg_counters_i,        // A power of two.
    input  logic [15:0] cfg_targets_i,         // A power of two, or zero.
    input  logic [3:0]  cfg_pcc_divider_i,     // Less one.
    input  logic [31:0] boot_pcc_i,
    input  logic [15:0] boot_pc_i,
    input  logic [15:0] boot_psr_i,
    input  logic [15:0] boot_sp_i,
    input  logic [15:0] boot_saved_sp_i,

    output logic        fetch_req_o,
    output logic [15:0] fetch_addr_o,
    input  logic        fetch_ready_i,
    input  logic [15:0] fetch_rdata_i,

    output logic        data_req_o,
    output logic        data_we_o,
    output logic        data_last_o,
    output logic [15:0] data_addr_o,
    output logic [15:0] data_wdata_o,
    input  logic        data_ready_i,
    input  logic [15:0] data_rdata_i,

    output logic        commit_pending_o,      // MEM holds a slot.
    input  logic        irq_i,
    input  logic [7:0]  irq_vector_i,
    input  logic [2:0]  irq_priority_i,
    input  logic        refetch_i,

    output logic        service_req_o,
    output logic [1:0]  service_kind_o,        // kind_e
    output logic [7:0]  service_vector_o,
    output logic [15:0] service_arg_o,
    input  logic        service_served_i,
    input  logic [15:0] service_result_i,

    output logic        retire_valid_o,
    output logic [1:0]  retire_kind_o,         // kind_e
    output logic [7:0]  retire_vector_o,
    output logic [15:0] retire_pc_o,
    output logic [15:0] retire_word_o,
    output logic [15:0] retire_next_pc_o,
    output logic [15:0] retire_psr_o,
    output logic [15:0] retire_saved_sp_o,
    output logic        retire_rd_we_o,
    output logic [2:0]  retire_rd_o,
    output logic [15:0] retire_rd_data_o,
    output logic        retire_link_we_o,
    output logic [15:0] retire_link_data_o,
    output logic [2:0]  retire_mem_count_o,
    output logic [3:0]  retire_mem_we_o,
    output logic [63:0] retire_mem_addr_o,
    output logic [63:0] retire_mem_data_o,

    output logic        step_valid_o,          // A step ended with the last cycle, and in it:
    output logic        step_blocked_o,
    output logic [3:0]  step_waited_for_o,
    output logic [15:0] step_producer_pc_o,
    output logic [1:0]  step_redirect_o,       // stage_e
    output logic [1:0]  step_cause_o           // cause_e
);
  logic third_edition_q, ignore_privilege_q, interlock_q, use_targets_q;
  logic [1:0] forwarding_q, resolve_q;
  logic [2:0] branch_q;
  logic [15:0] counter_mask_q, target_mask_q;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      third_edition_q    <= cfg_third_edition_i;
      ignore_privilege_q <= cfg_ignore_privilege_i;
      forwarding_q       <= cfg_forwarding_i;
      interlock_q        <= cfg_interlock_i;
      resolve_q          <= cfg_resolve_i;
      branch_q           <= cfg_branch_i;
      counter_mask_q     <= cfg_counters_i - 16'd1;
      target_mask_q      <= cfg_targets_i - 16'd1;
      use_targets_q      <= cfg_targets_i != 16'd0;
    end
  end

  slot_t if_id, id_ex, ex_mem, mem_wb;
  logic [15:0] id_ex_a, id_ex_b, ex_mem_result, ex_mem_store_data, ex_mem_next_pc;
  update_t update;
  hazards_t hazards;

  logic advance, fetch_done, memory_done, stored, blocked;
  logic id_redirect, ex_redirect, mem_redirect;
  logic [15:0] id_next_pc, ex_next_pc, mem_next_pc;
  logic [15:0] fetched_word, guess, file_a, file_b, r0, r6, rdata, access_value, producer_pc;
  logic [3:0] waited_for;
  logic [2:0] file_nzp;
  logic [1:0] mem_cause;

  assign advance = fetch_done && memory_done;

  // Named here because Icarus 11 takes an enum constant in a port connection for a new wire.
  logic parks, resolves_in_id, resolves_in_mem, bypasses, trains;
  assign parks           = branch_q == BRANCH_STALL;
  assign resolves_in_id  = resolve_q == STAGE_ID;
  assign resolves_in_mem = resolve_q == STAGE_MEM;
  assign bypasses        = forwarding_q != FORWARD_NONE;
  assign trains          = rst_ni && advance && service_kind_o == KIND_INSTRUCTION;

  lc3_fetch fetch (
      .clk_i, .rst_ni, .boot_pc_i,
      .third_edition_i(third_edition_q),
      .park_i         (parks),
      .advance_i      (advance),
      .stall_i        (hazards.stall),
      // The oldest redirect wins.
      .redirect_i     (mem_redirect || ex_redirect || id_redirect),
      .redirect_pc_i  (mem_redirect ? mem_next_pc : ex_redirect ? ex_next_pc : id_next_pc),
      .stored_i       (stored),
      .store_addr_i   (data_addr_o),
      .req_o          (fetch_req_o),
      .pc_o           (fetch_addr_o),
      .ready_i        (fetch_ready_i),
      .rdata_i        (fetch_rdata_i),
      .word_o         (fetched_word),
      .guess_i        (guess),
      .done_o         (fetch_done),
      .if_id_o        (if_id)
  );

  lc3_predictor #(.CounterBits(CounterBits), .TargetBits(TargetBits)) predictor (
      .clk_i,
      .policy_i       (branch_q),
      .counter_mask_i (counter_mask_q),
      .target_mask_i  (target_mask_q),
      .use_targets_i  (use_targets_q),
      .pc_i           (fetch_addr_o),
      .word_i         (fetched_word),
      .id_i           (if_id),
      .ex_i           (id_ex),
      .mem_i          (ex_mem),
      .train_i        (trains),
      .train_next_pc_i(ex_mem_next_pc),
      .guess_o        (guess)
  );

  lc3_hazard_unit hazard_unit (
      .forwarding_i   (forwarding_q),
      .resolve_in_id_i(resolves_in_id),
      .interlock_i    (interlock_q),
      .id_i           (if_id),
      .ex_i           (id_ex),
      .mem_i          (ex_mem),
      .wb_i           (mem_wb),
      .hazards_o      (hazards),
      .blocked_o      (blocked),
      .waited_for_o   (waited_for),
      .producer_pc_o  (producer_pc)
  );

  lc3_decode decode (
      .clk_i, .rst_ni,
      .resolve_i   (resolves_in_id),
      .advance_i   (advance),
      .stall_i     (hazards.stall),
      .flush_i     (mem_redirect || ex_redirect),
      .stored_i    (stored),
      .store_addr_i(data_addr_o),
      .if_id_i     (if_id),
      .file_a_i    (file_a),
      .file_b_i    (file_b),
      .file_nzp_i  (file_nzp),
      .a_from_mem_i(hazards.id_a_from_mem),
      .mem_result_i(ex_mem_result),
      .redirect_o  (id_redirect),
      .next_pc_o   (id_next_pc),
      .id_ex_o     (id_ex),
      .id_ex_a_o   (id_ex_a),
      .id_ex_b_o   (id_ex_b)
  );

  lc3_execute execute (
      .clk_i, .rst_ni,
      .resolve_i          (resolve_q),
      .advance_i          (advance),
      .flush_i            (mem_redirect),
      .stored_i           (stored),
      .store_addr_i       (data_addr_o),
      .id_ex_i            (id_ex),
      .id_ex_a_i          (id_ex_a),
      .id_ex_b_i          (id_ex_b),
      .a_from_mem_i       (hazards.ex_a_from_mem),
      .a_from_wb_i        (hazards.ex_a_from_wb),
      .b_from_mem_i       (hazards.ex_b_from_mem),
      .b_from_wb_i        (hazards.ex_b_from_wb),
      .wb_result_i        (update.result),
      .redirect_o         (ex_redirect),
      .next_pc_o          (ex_next_pc),
      .ex_mem_o           (ex_mem),
      .ex_mem_result_o    (ex_mem_result),
      .ex_mem_store_data_o(ex_mem_store_data),
      .ex_mem_next_pc_o   (ex_mem_next_pc)
  );

  lc3_memory memory (
      .clk_i, .rst_ni, .boot_psr_i, .boot_saved_sp_i,
      .irq_i, .irq_vector_i, .irq_priority_i, .refetch_i,
      .service_req_o, .service_arg_o, .service_served_i, .service_result_i,
      .third_edition_i    (third_edition_q),
      .ignore_privilege_i (ignore_privilege_q),
      .resolve_i          (resolves_in_mem),
      .advance_i          (advance),
      .ex_mem_i           (ex_mem),
      .ex_mem_result_i    (ex_mem_result),
      .ex_mem_store_data_i(ex_mem_store_data),
      .ex_mem_next_pc_i   (ex_mem_next_pc),
      .b_from_wb_i        (hazards.mem_b_from_wb),
      .r0_i               (r0),
      .r6_i               (r6),
      .req_o              (data_req_o),
      .we_o               (data_we_o),
      .last_o             (data_last_o),
      .addr_o             (data_addr_o),
      .wdata_o            (data_wdata_o),
      .ready_i            (data_ready_i),
      .rdata_i            (rdata),
      .value_o            (access_value),
      .kind_o             (service_kind_o),
      .vector_o           (service_vector_o),
      .done_o             (memory_done),
      .stored_o           (stored),
      .redirect_o         (mem_redirect),
      .cause_o            (mem_cause),
      .next_pc_o          (mem_next_pc),
      .mem_wb_o           (mem_wb),
      .mem_wb_update_o    (update)
  );

  lc3_writeback writeback (
      .clk_i, .rst_ni, .boot_sp_i,
      .boot_nzp_i     (boot_psr_i[2:0]),
      .bypass_i       (bypasses),
      .advance_i      (advance),
      .writes_result_i(update.writes_result),
      .dr_i           (update.dr),
      .result_i       (update.result),
      .links_i        (update.links),
      .link_i         (retire_link_data_o),
      .nzp_i          (update.psr[2:0]),
      .a_i            (if_id.word[8:6]),
      .b_i            (if_id.b),
      .a_o            (file_a),
      .b_o            (file_b),
      .nzp_o          (file_nzp),
      .r0_o           (r0),
      .r6_o           (r6)
  );

  lc3_cycle_counter cycle_counter (
      .clk_i, .rst_ni,
      .start_i  (boot_pcc_i),
      .divider_i(cfg_pcc_divider_i),
      .read_i   (data_req_o && data_ready_i && !data_we_o),
      .addr_i   (data_addr_o),
      .rdata_i  (data_rdata_i),
      .rdata_o  (rdata)
  );

  lc3_retirement retirement (
      .clk_i, .rst_ni,
      .advance_i  (advance),
      .commits_i  (ex_mem.valid),
      .kind_i     (service_kind_o),
      .vector_i   (service_vector_o),
      .next_pc_i  (mem_next_pc),
      .access_i   (data_req_o && data_ready_i),
      .we_i       (data_we_o),
      .addr_i     (data_addr_o),
      .value_i    (access_value),
      .valid_o    (retire_valid_o),
      .kind_o     (retire_kind_o),
      .vector_o   (retire_vector_o),
      .next_pc_o  (retire_next_pc_o),
      .mem_count_o(retire_mem_count_o),
      .mem_we_o   (retire_mem_we_o),
      .mem_addr_o (retire_mem_addr_o),
      .mem_data_o (retire_mem_data_o)
  );

  assign commit_pending_o   = ex_mem.valid;
  assign retire_pc_o        = mem_wb.pc;
  assign retire_word_o      = mem_wb.word;
  assign retire_psr_o       = update.psr;
  assign retire_saved_sp_o  = update.saved_sp;
  assign retire_rd_we_o     = update.writes_result;
  assign retire_rd_o        = update.dr;
  assign retire_rd_data_o   = update.result;
  assign retire_link_we_o   = update.links;
  assign retire_link_data_o = mem_wb.pc + 16'd1;

  always_ff @(posedge clk_i) begin
    step_valid_o    <= rst_ni && advance;
    step_blocked_o  <= blocked;
    step_redirect_o <= mem_redirect ? STAGE_MEM : ex_redirect ? STAGE_EX
                     : id_redirect ? STAGE_ID : STAGE_NONE;
    step_cause_o    <= mem_redirect ? mem_cause : CAUSE_CONTROL;
    if (blocked) begin
      step_waited_for_o  <= waited_for;
      step_producer_pc_o <= producer_pc;
    end
  end
endmodule
