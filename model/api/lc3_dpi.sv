// The golden model for a SystemVerilog scoreboard. Link with -llc3pipe-golden; see dpi.md.
// A call that fails returns -1, or null, and lc3_message() says why.
package lc3_dpi;
  typedef enum int {
    LC3_R0 = 0, LC3_R1, LC3_R2, LC3_R3, LC3_R4, LC3_R5, LC3_R6, LC3_R7,
    LC3_PC,
    LC3_PSR,
    LC3_SAVED_SP,  // The stack pointer of the mode that is not running.
    LC3_HALTED     // 1 after HALT, or a store that clears the MCR's top bit.
  } lc3_state_e;

  typedef enum int {
    LC3_EVENT_KIND = 16,  // 0 instruction, 1 interrupt, 2 exception.
    LC3_EVENT_VECTOR,     // Zero for an instruction.
    LC3_EVENT_PC,
    LC3_EVENT_WORD,       // Zero for an interrupt.
    LC3_EVENT_NEXT_PC,
    LC3_EVENT_PSR,        // Afterwards.
    LC3_EVENT_WRITES,     // How many registers it wrote. The next two are indexed, lowest first.
    LC3_WRITE_REGISTER,
    LC3_WRITE_VALUE,
    LC3_EVENT_ACCESSES,   // How many data accesses it made. The next three are indexed, in order.
    LC3_ACCESS_IS_WRITE,
    LC3_ACCESS_ADDRESS,
    LC3_ACCESS_VALUE
  } lc3_field_e;

  // `files` holds a path a line; with none, memory is all zeros. An edition of 0 and a PC of -1
  // leave the choice to the files. After a success, lc3_message() holds any warnings.
  import "DPI-C" function chandle lc3_open(string files, int edition = 0, int pc = -1);
  import "DPI-C" function void lc3_close(chandle model);
  import "DPI-C" function string lc3_message();

  // Memory and state, with no side effects.
  import "DPI-C" function int lc3_read(chandle model, shortint unsigned address);
  import "DPI-C" function int lc3_write(chandle model, shortint unsigned address,
                                        shortint unsigned value);
  import "DPI-C" function int lc3_get(chandle model, lc3_state_e state);
  import "DPI-C" function int lc3_set(chandle model, lc3_state_e state, shortint unsigned value);

  // Answers one read of a device register in the next event. Any other address is ignored.
  import "DPI-C" function int lc3_replay(chandle model, shortint unsigned address,
                                         shortint unsigned value);
  // Executes one instruction, or enters the exception that it raises.
  import "DPI-C" function int lc3_step(chandle model);
  // Enters a handler in place of a step. Fails unless `level` is above the PSR's priority.
  import "DPI-C" function int lc3_interrupt(chandle model, int vector_number, int level);
  // A field of the last step or interrupt.
  import "DPI-C" function int lc3_event(chandle model, lc3_field_e field, int index = 0);

  import "DPI-C" function string lc3_disassemble(shortint unsigned pc, shortint unsigned word);
endpackage
