// MEM: the commit point. It decides what the slot becomes (an instruction, an interrupt, an
// exception or a refetch), makes that event's accesses one after another, and hands WB its update.
// Interrupts are looked at in the slot's first cycle only. done_o rises with the last access, and
// stays up until the step advances. commit_o counts only when it does.
`include "lc3_types.svh"
module lc3_memory (
    input  logic        clk_i,
    input  logic        rst_ni,
    input  settings_t   settings_i,
    input  logic        advance_i,
    input  hazards_t    hazards_i,
    input  logic [15:0] file_r0_i,            // Before WB's write.
    input  logic [15:0] file_r6_i,
    input  ex_mem_t     ex_mem_i,
    output commit_t     commit_o,
    output mem_wb_t     mem_wb_o,

    input  logic [15:0] boot_psr_i,
    input  logic [15:0] boot_saved_sp_i,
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

    output logic [7:0]  vector_o,
    output logic        done_o
);
  localparam logic [15:0] PsrAddress = 16'hFFFC;
  localparam logic [15:0] PsrBits = 16'h8707;
  localparam logic [7:0] Getc = 8'h20, In = 8'h23;

  // Progress within a step.
  logic        started_q;
  logic [1:0]  kind_q;
  logic [7:0]  irq_vector_q;
  logic [2:0]  irq_priority_q;
  logic        asked_q, served_q;
  logic        have_pointer_q;  // An LDI or STI has made its first access.
  logic [1:0]  access_q;        // Accesses made, not counting that one.
  logic        finished_q;      // All are made, but fetch is still waiting.
  logic [15:0] first_q;         // The pointer, or the PC that RTI popped.
  logic [15:0] last_q;          // The last word read, or the host's answer.

  logic [1:0] kind, cause;
  logic stored, redirect;
  logic [15:0] next_pc;
  redirect_t new_course;
  assign new_course.valid       = redirect;
  assign new_course.cause       = cause;
  assign new_course.target      = next_pc;
  assign commit_o.redirect      = new_course;
  assign commit_o.stored        = stored;
  assign commit_o.store_address = addr_o;
  assign commit_o.kind          = kind;

  slot_t slot;
  logic [15:0] r0, r6, psr, saved_sp, sp;
  logic user;
  assign slot     = ex_mem_i.slot;
  assign r0       = mem_wb_o.writes_result && mem_wb_o.dr == 3'd0 ? mem_wb_o.result : file_r0_i;
  assign r6       = mem_wb_o.writes_result && mem_wb_o.dr == 3'd6 ? mem_wb_o.result : file_r6_i;
  assign psr      = mem_wb_o.psr;
  assign saved_sp = mem_wb_o.saved_sp;
  assign user     = psr[15];
  assign sp       = user ? saved_sp : r6;

  logic [3:0] opcode;
  logic [7:0] trapvect8;
  assign opcode    = slot.instruction[15:12];
  assign trapvect8 = slot.instruction[7:0];

  function automatic logic protected_address(input logic [15:0] address);
    protected_address = address < 16'h3000 || address >= 16'hFE00;
  endfunction
  function automatic logic [15:0] with_codes(input logic [15:0] old_psr, input logic [15:0] value);
    with_codes = (old_psr & ~16'd7) | {13'd0, nzp_of(value)};
  endfunction
  function automatic logic counter_address(input logic [15:0] address);
    counter_address = address >= 16'hFE20 && address <= 16'hFE2A && !address[0];
  endfunction

  logic [15:0] address;
  logic wants_pointer;
  assign address       = have_pointer_q ? first_q : ex_mem_i.result;
  assign wants_pointer = (opcode == OP_LDI || opcode == OP_STI) && !have_pointer_q;

  // Third-edition user code may use only user space, and read the counters.
  logic bad_fetch, bad_access;
  always @* begin
    bad_fetch  = 1'b0;
    bad_access = 1'b0;
    if (user && settings_i.third_edition && !settings_i.ignore_privilege) begin
      bad_fetch  = protected_address(slot.pc);
      bad_access = (slot.uses.load || slot.uses.store) && protected_address(address) &&
                   !(counter_address(address) && (slot.uses.load || wants_pointer));
    end
  end

  // What the slot becomes, in order of rank, and the work that is left for this stage.
  localparam logic [2:0] None = 3'd0, Result = 3'd1, Data = 3'd2, HostTrap = 3'd3, Vector = 3'd4,
                         Entry = 3'd5, Rti = 3'd6, Refetch = 3'd7;
  logic [2:0] work;
  always @* begin
    kind     = KIND_INSTRUCTION;
    vector_o = trapvect8;
    if (!slot.valid) begin
      work = None;
    end else if (started_q ? kind_q == KIND_INTERRUPT : irq_i && irq_priority_i > psr[10:8]) begin
      work     = Entry;
      kind     = KIND_INTERRUPT;
      vector_o = started_q ? irq_vector_q : irq_vector_i;
    end else if (started_q ? kind_q == KIND_REFETCH : refetch_i || slot.overwritten) begin
      work   = Refetch;
      kind = KIND_REFETCH;
    end else if (bad_fetch || bad_access || opcode == OP_RES ||
                 (opcode == OP_RTI && user && !settings_i.ignore_privilege)) begin
      work     = Entry;
      kind     = KIND_EXCEPTION;
      vector_o = bad_fetch || bad_access ? 8'h02 : opcode == OP_RES ? 8'h01 : 8'h00;
    end else if (opcode == OP_TRAP) begin
      work = (asked_q ? served_q : service_served_i) ? HostTrap : settings_i.third_edition ? Entry : Vector;
    end else if (opcode == OP_RTI) begin
      work = Rti;
    end else begin
      work = slot.uses.load || slot.uses.store ? Data : Result;
    end
  end

  // The next access, and whether fetch must be sent elsewhere.
  always @* begin
    req_o         = 1'b0;
    we_o          = 1'b0;
    last_o        = 1'b1;
    addr_o        = address;
    wdata_o       = ex_mem_i.store_data;
    stored        = 1'b0;
    service_req_o = 1'b0;
    service_arg_o = r0;
    redirect      = 1'b1;
    cause         = CAUSE_TRAP;
    case (work)
      None: redirect = 1'b0;
      Result: begin
        redirect = settings_i.resolve == STAGE_MEM && (ex_mem_i.next_pc != slot.predicted_pc || slot.parked);
        cause      = CAUSE_CONTROL;
      end
      Data: begin
        req_o    = !finished_q;
        last_o   = !wants_pointer;
        we_o     = slot.uses.store && !wants_pointer;
        stored = slot.uses.store;
        if (hazards_i.mem_b_from_wb) wdata_o = mem_wb_o.result;
        // Younger slots have read the condition codes that a store to the PSR replaces.
        redirect = slot.uses.store && settings_i.third_edition && address == PsrAddress;
      end
      HostTrap: service_req_o = !asked_q;
      Vector: begin
        service_req_o = !asked_q;
        req_o         = !finished_q;
        addr_o        = {8'd0, vector_o};
      end
      Entry: begin  // Push the PSR, push the PC, read the vector.
        service_req_o = !asked_q;
        service_arg_o = kind == KIND_INSTRUCTION ? r0 : bad_fetch ? slot.pc : address;
        req_o         = !finished_q;
        last_o        = access_q == 2'd2;
        we_o          = !last_o;
        addr_o        = last_o ? {7'd0, kind != KIND_INSTRUCTION, vector_o}
                               : sp - {14'd0, access_q} - 16'd1;
        wdata_o       = access_q == 2'd0 ? psr : slot.pc + {15'd0, kind == KIND_INSTRUCTION};
        if (kind != KIND_INSTRUCTION) cause = CAUSE_REPLACEMENT;
      end
      Rti: begin  // Pop the PC, pop the PSR.
        req_o  = !finished_q;
        last_o = access_q != 2'd0;
        addr_o = r6 + {14'd0, access_q};
      end
      default: cause = CAUSE_REPLACEMENT;
    endcase
  end

  logic [15:0] last;  // The last access's word, or the host's answer.
  always @* begin
    done_o  = 1'b1;
    value_o = rdata_i;
    last    = finished_q ? last_q : service_result_i;
    if (req_o) begin
      done_o = ready_i && last_o;
      if (we_o) value_o = wdata_o;
      else if (settings_i.third_edition && addr_o == PsrAddress) value_o = psr;
      last = value_o;
    end
    case (work)
      Vector, Entry: next_pc = last;
      Rti:        next_pc = first_q;
      Refetch:       next_pc = slot.pc;
      default:       next_pc = ex_mem_i.next_pc;
    endcase
  end

  always_ff @(posedge clk_i) begin
    if (!rst_ni || advance_i) begin
      started_q      <= 1'b0;
      asked_q        <= 1'b0;
      have_pointer_q <= 1'b0;
      access_q       <= '0;
      finished_q     <= 1'b0;
    end else begin
      started_q <= 1'b1;
      kind_q    <= kind;
      served_q  <= work == HostTrap;
      if (service_req_o) asked_q <= 1'b1;
      if (!started_q) begin
        irq_vector_q   <= irq_vector_i;
        irq_priority_q <= irq_priority_i;
      end
      if (done_o) begin
        finished_q <= 1'b1;
        last_q     <= last;
      end else if (ready_i) begin
        if (!we_o) first_q <= value_o;
        if (work == Data) have_pointer_q <= 1'b1;
        else access_q <= access_q + 2'd1;
      end
    end
  end

  // What the event leaves behind.
  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      mem_wb_o          <= '0;
      mem_wb_o.psr      <= boot_psr_i;
      mem_wb_o.saved_sp <= boot_saved_sp_i;
    end else if (advance_i) begin
      mem_wb_o.slot          <= slot;
      mem_wb_o.result        <= ex_mem_i.result;
      mem_wb_o.writes_result <= 1'b0;
      mem_wb_o.dr            <= '0;
      mem_wb_o.links         <= 1'b0;
      case (work)
        Result: begin
          if (slot.uses.results != '0) begin
            mem_wb_o.writes_result <= 1'b1;
            mem_wb_o.dr            <= destination(slot.instruction);
          end
          if (writes(slot.uses.results, `LC3_NZP_SOURCE)) mem_wb_o.psr <= with_codes(psr, ex_mem_i.result);
          if (settings_i.resolve == STAGE_MEM) begin
            mem_wb_o.slot.predicted_pc <= ex_mem_i.next_pc;
            mem_wb_o.slot.parked       <= 1'b0;
          end
        end
        Data:
          if (slot.uses.load) begin
            mem_wb_o.result        <= last;
            mem_wb_o.writes_result <= 1'b1;
            mem_wb_o.dr            <= destination(slot.instruction);
            mem_wb_o.psr           <= with_codes(psr, last);
          end else if (redirect) begin
            mem_wb_o.psr <= last & PsrBits;
          end
        HostTrap: begin
          if (trapvect8 == Getc || trapvect8 == In) begin
            mem_wb_o.result        <= last;
            mem_wb_o.writes_result <= 1'b1;
            if (!settings_i.third_edition) mem_wb_o.psr <= with_codes(psr, last);
          end
          mem_wb_o.links <= !settings_i.third_edition;
        end
        Vector: mem_wb_o.links <= 1'b1;
        Entry: begin
          mem_wb_o.result        <= sp - 16'd2;
          mem_wb_o.writes_result <= 1'b1;
          mem_wb_o.dr            <= 3'd6;
          mem_wb_o.psr <= {5'd0, kind == KIND_INTERRUPT ? irq_priority_q : psr[10:8], psr[7:0]};
          if (user) mem_wb_o.saved_sp <= r6;
        end
        Rti: begin  // A return to user mode swaps the stacks.
          mem_wb_o.result        <= last[15] ? saved_sp : r6 + 16'd2;
          mem_wb_o.writes_result <= 1'b1;
          mem_wb_o.dr            <= 3'd6;
          mem_wb_o.psr           <= last & PsrBits;
          if (last[15]) mem_wb_o.saved_sp <= r6 + 16'd2;
        end
        default: ;
      endcase
    end
  end
endmodule
