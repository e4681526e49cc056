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
  function automatic logic [15:0] with_codes(input logic [15:0] old_psr, input logic [15:0] value);
    with_codes = (old_psr & ~16'd7) | {13'd0, nzp_of(value)};
  endfunction
  function automatic logic counter_address(input logic [15:0] address);
    counter_address = address >= 16'hFE20 && address <= 16'hFE2A && !address[0];
  endfunction

  logic [15:0] address;
  logic wants_pointer;
  assign address       = have_pointer_q ? first_q : ex_mem_result_i;
  assign wants_pointer = (opcode == OP_LDI || opcode == OP_STI) && !have_pointer_q;

  // Third-edition user code may use only user space, and read the counters.
  logic bad_fetch, bad_access;
  always @* begin
    bad_fetch  = 1'b0;
    bad_access = 1'b0;
    if (user && third_edition_i && !ignore_privilege_i) begin
      bad_fetch  = protected_address(ex_mem_i.pc);
      bad_access = (ex_mem_i.load || ex_mem_i.store) && protected_address(address) &&
                   !(counter_address(address) && (ex_mem_i.load || wants_pointer));
    end
  end

  // What the slot becomes, in order of rank, and the work that is left for this stage.
  localparam logic [2:0] None = 3'd0, Result = 3'd1, Data = 3'd2, HostTrap = 3'd3, Vector = 3'd4,
                         Entry = 3'd5, Return = 3'd6, Refetch = 3'd7;
  logic [2:0] work;
  always @* begin
    kind_o   = KIND_INSTRUCTION;
    vector_o = trapvect8;
    if (!ex_mem_i.valid) begin
      work = None;
    end else if (started_q ? kind_q == KIND_INTERRUPT : irq_i && irq_priority_i > psr[10:8]) begin
      work     = Entry;
      kind_o   = KIND_INTERRUPT;
      vector_o = started_q ? irq_vector_q : irq_vector_i;
    end else if (started_q ? kind_q == KIND_REFETCH : refetch_i || ex_mem_i.stale) begin
      work   = Refetch;
      kind_o = KIND_REFETCH;
    end else if (bad_fetch || bad_access || opcode == OP_RES ||
                 (opcode == OP_RTI && user && !ignore_privilege_i)) begin
      work     = Entry;
      kind_o   = KIND_EXCEPTION;
      vector_o = bad_fetch || bad_access ? 8'h02 : opcode == OP_RES ? 8'h01 : 8'h00;
    end else if (opcode == OP_TRAP) begin
      work = (asked_q ? served_q : service_served_i) ? HostTrap : third_edition_i ? Entry : Vector;
    end else if (opcode == OP_RTI) begin
      work = Return;
    end else begin
      work = ex_mem_i.load || ex_mem_i.store ? Data : Result;
    end
  end

  // The next access, and whether fetch must be sent elsewhere.
  always @* begin
    req_o         = 1'b0;
    we_o          = 1'b0;
    last_o        = 1'b1;
    addr_o        = address;
    wdata_o       = ex_mem_store_data_i;
    stored_o      = 1'b0;
    service_req_o = 1'b0;
    service_arg_o = r0_i;
    redirect_o    = 1'b1;
    cause_o       = CAUSE_TRAP;
    case (work)
      None: redirect_o = 1'b0;
      Result: begin
        redirect_o = resolve_i && (ex_mem_next_pc_i != ex_mem_i.followed || ex_mem_i.parked);
        cause_o    = CAUSE_CONTROL;
      end
      Data: begin
        req_o    = !finished_q;
        last_o   = !wants_pointer;
        we_o     = ex_mem_i.store && !wants_pointer;
        stored_o = ex_mem_i.store;
        if (b_from_wb_i) wdata_o = mem_wb_update_o.result;
        // Younger slots have read the condition codes that a store to the PSR replaces.
        redirect_o = ex_mem_i.store && third_edition_i && address == PsrAddress;
      end
      HostTrap: service_req_o = !asked_q;
      Vector: begin
        service_req_o = !asked_q;
        req_o         = !finished_q;
        addr_o        = {8'd0, vector_o};
      end
      Entry: begin  // Push the PSR, push the PC, read the vector.
        service_req_o = !asked_q;
        service_arg_o = kind_o == KIND_INSTRUCTION ? r0_i : bad_fetch ? ex_mem_i.pc : address;
        req_o         = !finished_q;
        last_o        = access_q == 2'd2;
        we_o          = !last_o;
        addr_o        = last_o ? {7'd0, kind_o != KIND_INSTRUCTION, vector_o}
                               : sp - {14'd0, access_q} - 16'd1;
        wdata_o       = access_q == 2'd0 ? psr : ex_mem_i.pc + {15'd0, kind_o == KIND_INSTRUCTION};
        if (kind_o != KIND_INSTRUCTION) cause_o = CAUSE_DISCARD;
      end
      Return: begin  // Pop the PC, pop the PSR.
        req_o  = !finished_q;
        last_o = access_q != 2'd0;
        addr_o = r6_i + {14'd0, access_q};
      end
      default: cause_o = CAUSE_DISCARD;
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
      else if (third_edition_i && addr_o == PsrAddress) value_o = psr;
      last = value_o;
    end
    case (work)
      Vector, Entry: next_pc_o = last;
      Return:        next_pc_o = first_q;
      Refetch:       next_pc_o = ex_mem_i.pc;
      default:       next_pc_o = ex_mem_next_pc_i;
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
      kind_q    <= kind_o;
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

  always_ff @(posedge clk_i) begin
    if (!rst_ni) begin
      mem_wb_o        <= '0;
      mem_wb_update_o <= {16'd0, boot_psr_i, boot_saved_sp_i, 5'd0};
    end else if (advance_i) begin
      mem_wb_o <= ex_mem_i;
      // Each arm gives {result, psr, saved_sp, writes_result, dr, links}.
      case (work)
        Result:
          mem_wb_update_o <= {
            ex_mem_result_i, ex_mem_i.writes_nzp ? with_codes(psr, ex_mem_result_i) : psr, saved_sp,
            ex_mem_i.writes_dr, ex_mem_i.dr, 1'b0
          };
        Data:
          if (ex_mem_i.load)
            mem_wb_update_o <= {last, with_codes(psr, last), saved_sp, 1'b1, ex_mem_i.dr, 1'b0};
          else mem_wb_update_o <= {last, redirect_o ? last & PsrBits : psr, saved_sp, 5'd0};
        HostTrap, Vector:
          if (work == HostTrap && (trapvect8 == Getc || trapvect8 == In))
            mem_wb_update_o <= {
              last, third_edition_i ? psr : with_codes(psr, last), saved_sp,
              1'b1, 3'd0, !third_edition_i
            };
          else mem_wb_update_o <= {last, psr, saved_sp, 4'd0, !third_edition_i};
        Entry:
          mem_wb_update_o <= {
            sp - 16'd2, {5'd0, kind_o == KIND_INTERRUPT ? irq_priority_q : psr[10:8], psr[7:0]},
            user ? r6_i : saved_sp, 1'b1, 3'd6, 1'b0
          };
        Return:  // A return to user mode swaps the stacks.
          mem_wb_update_o <= {
            last[15] ? saved_sp : r6_i + 16'd2, last & PsrBits, last[15] ? r6_i + 16'd2 : saved_sp,
            1'b1, 3'd6, 1'b0
          };
        default: mem_wb_update_o <= {ex_mem_result_i, psr, saved_sp, 5'd0};
      endcase
    end
  end
endmodule
