// MEM: the commit point. It decides what the slot becomes (an instruction, an interrupt, an
// exception or a refetch), makes that event's accesses one after another, and hands WB its update.
// Interrupts are looked at in the slot's first cycle only. done_o rises with the last access, and
// stays up until the step advances. redirect_o and stored_o count only when it does.
`include "lc3_types.svh"
module lc3_memory (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  logic [15:0] boot_psr_i,
    input  logic [15:0] boot_saved_sp_i,
    input  logic        third_edition_i,
    input  logic        ignore_privilege_i,
    input  logic        resolve_i,
    input  logic        advance_i,
    input  slot_t       ex_mem_i,
    input  logic [15:0] ex_mem_result_i,
    input  logic [15:0] ex_mem_store_data_i,
    input  logic [15:0] ex_mem_next_pc_i,
    input  logic        b_from_wb_i,
    input  logic [15:0] r0_i,                 // With WB's write, like r6_i.
    input  logic [15:0] r6_i,

    input  logic        irq_i,
    input  logic [7:0]  irq_vector_i,
    input  logic [2:0]  irq_priority_i,
    input  logic        refetch_i,

    output logic        req_o,
    output logic        we_o,
    output logic        last_o,
    output logic [15:0] addr_o,
    output logic [15:0] wdata_o,
    input  logic        ready_i,
    input  logic [15:0] rdata_i,
    output logic [15:0] value_o,              // What an access that ends now has read or written.

    output logic        service_req_o,
    output logic [15:0] service_arg_o,
    input  logic        service_served_i,
    input  logic [15:0] service_result_i,

    output logic [1:0]  kind_o,
    output logic [7:0]  vector_o,
    output logic        done_o,
    output logic        stored_o,
    output logic        redirect_o,
    output logic [1:0]  cause_o,
    output logic [15:0] next_pc_o,
    output slot_t       mem_wb_o,
    output update_t     mem_wb_update_o
);
  localparam logic [15:0] PsrAddress = 16'hFFFC;
  localparam logic [15:0] PsrBits = 16'h8707;

  // Progress within a step.
  logic        started_q;
  logic        interrupt_q, refetch_q;
  logic [7:0]  irq_vector_q;
  logic [2:0]  irq_priority_q;
  logic        asked_q, served_q;
  logic        have_pointer_q;  // An LDI or STI has made its first access.
  logic [1:0]  access_q;        // Accesses made, not counting that one.
  logic        finished_q;      // All are made, but fetch is still waiting.
  logic [15:0] first_q;         // The pointer, or the PC that RTI popped.
  logic [15:0] last_q;          // The last word read, or the host's answer.

  // The PSR and the other mode's stack pointer change only here, so WB's latch is their register.
  logic [15:0] psr, saved_sp, sp;
  logic user;
  assign psr      = mem_wb_update_o.psr;
  assign saved_sp = mem_wb_update_o.saved_sp;
  assign user     = psr[15];
  assign sp       = user ? saved_sp : r6_i;

  logic [3:0] opcode;
  logic [7:0] trapvect8;
  assign opcode    = ex_mem_i.word[15:12];
  assign trapvect8 = ex_mem_i.word[7:0];

  function automatic logic protected_address(input logic [15:0] address);
    protected_address = address < 16'h3000 || address >= 16'hFE00;
  endfunction
  function automatic logic counter_address(input logic [15:0] address);
    counter_address = address >= 16'hFE20 && address <= 16'hFE2A && !address[0];
  endfunction

  // What the instruction would do, and whether it may.
  logic accesses, wants_pointer, guarded, bad_fetch, bad_access, illegal, unprivileged;
  logic [15:0] address;
  assign accesses      = ex_mem_i.load || ex_mem_i.store;
  assign wants_pointer = (opcode == OP_LDI || opcode == OP_STI) && !have_pointer_q;
  assign address       = have_pointer_q ? first_q : ex_mem_result_i;
  assign guarded       = user && third_edition_i && !ignore_privilege_i;
  assign bad_fetch     = guarded && protected_address(ex_mem_i.pc);
  assign bad_access    = guarded && accesses && protected_address(address) &&
                         !(counter_address(address) && (ex_mem_i.load || wants_pointer));
  assign illegal       = opcode == OP_RES;
  assign unprivileged  = opcode == OP_RTI && user && !ignore_privilege_i;

  // What the slot becomes.
  logic interrupt, refetch, exception, executes, trap, rti, served, entry, data, writes_psr;
  assign interrupt  = started_q ? interrupt_q : ex_mem_i.valid && irq_i && irq_priority_i > psr[10:8];
  assign refetch    = started_q ? refetch_q : ex_mem_i.valid && !interrupt && (refetch_i || ex_mem_i.stale);
  assign exception  = ex_mem_i.valid && !interrupt && !refetch && (bad_fetch || bad_access || illegal || unprivileged);
  assign executes   = ex_mem_i.valid && !interrupt && !refetch && !exception;
  assign trap       = executes && opcode == OP_TRAP;
  assign rti        = executes && opcode == OP_RTI;
  assign data       = executes && accesses;
  assign served     = trap && (asked_q ? served_q : service_served_i);
  assign entry      = interrupt || exception || (trap && third_edition_i && !served);
  assign stored_o   = data && ex_mem_i.store;
  assign writes_psr = stored_o && third_edition_i && address == PsrAddress;

  assign kind_o   = interrupt ? KIND_INTERRUPT : refetch ? KIND_REFETCH
                  : exception ? KIND_EXCEPTION : KIND_INSTRUCTION;
  assign vector_o = interrupt ? (started_q ? irq_vector_q : irq_vector_i)
                  : !exception ? trapvect8
                  : bad_fetch || bad_access ? 8'h02 : illegal ? 8'h01 : 8'h00;

  assign service_req_o = (interrupt || exception || trap) && !asked_q;
  assign service_arg_o = trap ? r0_i : bad_fetch ? ex_mem_i.pc : address;

  // The accesses. An entry pushes the PSR, pushes the PC, and reads its vector.
  logic pushing;
  assign pushing = entry && access_q != 2'd2;
  assign req_o   = !finished_q && (data || entry || rti || (trap && !served));
  assign we_o    = pushing || (stored_o && !wants_pointer);
  assign last_o  = data ? !wants_pointer : rti ? access_q[0] : !pushing;
  assign addr_o  = data ? address
                 : rti ? r6_i + {15'd0, access_q[0]}
                 : pushing ? sp - {14'd0, access_q} - 16'd1 : {7'd0, !trap, vector_o};
  assign wdata_o = data ? (b_from_wb_i ? mem_wb_update_o.result : ex_mem_store_data_i)
                 : access_q == 2'd0 ? psr : ex_mem_i.pc + {15'd0, trap};
  assign value_o = we_o ? wdata_o : third_edition_i && addr_o == PsrAddress ? psr : rdata_i;
  assign done_o  = !req_o || (ready_i && last_o);

  logic [15:0] last;
  assign last = finished_q ? last_q : served ? service_result_i : value_o;

  // A store to the PSR redirects because younger slots have read the codes that it replaces.
  logic mispredicted;
  assign mispredicted = resolve_i && executes && (ex_mem_next_pc_i != ex_mem_i.followed || ex_mem_i.parked);
  assign redirect_o   = interrupt || refetch || exception || trap || rti || writes_psr || mispredicted;
  assign cause_o      = !executes ? CAUSE_DISCARD : mispredicted ? CAUSE_CONTROL : CAUSE_TRAP;
  assign next_pc_o    = refetch ? ex_mem_i.pc : rti ? first_q
                      : entry || (trap && !served) ? last : ex_mem_next_pc_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni || advance_i) begin
      started_q      <= 1'b0;
      asked_q        <= 1'b0;
      have_pointer_q <= 1'b0;
      access_q       <= '0;
      finished_q     <= 1'b0;
    end else begin
      started_q   <= 1'b1;
      interrupt_q <= interrupt;
      refetch_q   <= refetch;
      served_q    <= served;
      if (service_req_o) asked_q <= 1'b1;
      if (!started_q) begin
        irq_vector_q   <= irq_vector_i;
        irq_priority_q <= irq_priority_i;
      end
      if (done_o) begin
        finished_q <= 1'b1;
        last_q     <= last;
      end else if (ready_i) begin
        if (!pushing) first_q <= value_o;
        if (data) have_pointer_q <= 1'b1;
        else access_q <= access_q + 2'd1;
      end
    end
  end

  logic reads_key;
  logic [15:0] result;
  assign reads_key = served && (trapvect8 == 8'h20 || trapvect8 == 8'h23);
  assign result    = ex_mem_i.load || trap ? last : ex_mem_result_i;

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      mem_wb_o        <= '0;
      mem_wb_update_o <= {16'd0, boot_psr_i, boot_saved_sp_i, 5'd0};
    end else if (advance_i) begin
      mem_wb_o                      <= ex_mem_i;
      mem_wb_update_o.result        <= result;
      mem_wb_update_o.dr            <= trap ? 3'd0 : ex_mem_i.dr;
      mem_wb_update_o.writes_result <= reads_key || (executes && ex_mem_i.writes_dr);
      mem_wb_update_o.links         <= trap && !third_edition_i;
      if (entry || rti) begin
        mem_wb_update_o.dr            <= 3'd6;
        mem_wb_update_o.writes_result <= 1'b1;
      end
      if (entry) begin
        mem_wb_update_o.result <= sp - 16'd2;
        mem_wb_update_o.psr <= {
          5'd0, !interrupt ? psr[10:8] : irq_priority_q, 5'd0, psr[2:0]
        };
        if (user) mem_wb_update_o.saved_sp <= r6_i;
      end else if (rti) begin
        mem_wb_update_o.result <= last[15] ? saved_sp : r6_i + 16'd2;
        mem_wb_update_o.psr    <= last & PsrBits;
        if (last[15]) mem_wb_update_o.saved_sp <= r6_i + 16'd2;
      end else if (writes_psr) begin
        mem_wb_update_o.psr <= last & PsrBits;
      end else if ((executes && ex_mem_i.writes_nzp) || (reads_key && !third_edition_i)) begin
        mem_wb_update_o.psr <= {psr[15:3], nzp_of(result)};
      end
    end
  end
endmodule
