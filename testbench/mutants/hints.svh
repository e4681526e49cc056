// ABC proves by induction that signals are constant, or equal in the two cores. These signals give it
// the facts that it cannot think of. They are not compared, so a wrong one changes no verdict.

// Yosys joins these to the signals of the same names in the netlist. A space ends such a name.
(* hierconn *) wire [9:0] \core.decode.settings_i ;
(* hierconn *) wire [69:0] \core.decode.if_id_i ;
(* hierconn *) wire [101:0] \core.decode.id_ex_o ;
(* hierconn *) wire [117:0] \core.decode.ex_mem_i ;
(* hierconn *) wire [122:0] \core.decode.mem_wb_i ;
settings_t settings;
slot_t     id;
id_ex_t    ex;
ex_mem_t   mem;
mem_wb_t   wb;
assign settings = \core.decode.settings_i ;
assign id       = \core.decode.if_id_i ;
assign ex       = \core.decode.id_ex_o ;
assign mem      = \core.decode.ex_mem_i ;
assign wb       = \core.decode.mem_wb_i ;

// A slot's fields fit its word. A bubble is all zeros, but for its sources, which count for nothing.
`define LC3_HINTS(s) (s.valid \
    ? {s.uses == {source_a(s.instruction), source_b(s.instruction), is_load(s.instruction), \
                  is_store(s.instruction), results_of(s.instruction, settings.third_edition)}, s.uses.a, s.uses.b} \
    : {{s.overwritten, s.parked, s.uses.load, s.uses.store, s.uses.results, s.pc, s.instruction, s.predicted_pc} == 0, 8'd0})
assign hints = ^{
    `LC3_HINTS(id), `LC3_HINTS(ex.slot), `LC3_HINTS(mem.slot), `LC3_HINTS(wb.slot),
    // A branch is decided once.
    settings.resolve == STAGE_ID && ex.slot.parked,
    settings.resolve != STAGE_MEM && (mem.slot.parked || mem.next_pc != mem.slot.predicted_pc),
    // A result counts only if something may read it.
    wb.writes_result || wb.slot.uses.results != 0 ? wb.result : 16'd0};
