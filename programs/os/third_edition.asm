; The operating system for the third edition: lc3 --isa 3 --traps os FILE.
;
; TRAP enters supervisor mode and pushes the PSR and the PC; RTI brings back
; both, and with them the condition codes. Every trap saves registers on the
; stack, moving R6 first, so an interrupt handler may call any trap at any time.
; A trap needs at most 7 words of stack, those two included.
;
; GETC and IN set R0. Nothing else changes.

                .ORIG x0000
; ---- The trap table ----------------------------------------------------------
                .BLKW x20 OS_BAD_TRAP
                .FILL TRAP_GETC         ; x20
                .FILL TRAP_OUT          ; x21
                .FILL TRAP_PUTS         ; x22
                .FILL TRAP_IN           ; x23
                .FILL TRAP_PUTSP        ; x24
                .FILL TRAP_HALT         ; x25
                .BLKW xDA OS_BAD_TRAP

; ---- The interrupt table, at x0100 -------------------------------------------
                .FILL OS_BAD_RTI        ; x00
                .FILL OS_BAD_OPCODE     ; x01
                .FILL OS_BAD_ACCESS     ; x02
                .BLKW x7D OS_BAD_VECTOR
                .FILL OS_BAD_KEY        ; x80
                .FILL OS_BAD_TICK       ; x81
                .BLKW x7E OS_BAD_VECTOR

; ---- The traps, at x0200 -----------------------------------------------------

; R0 <- the next key.
TRAP_GETC       LDI   R0, OS_KBSR
                BRzp  TRAP_GETC
                LDI   R0, OS_KBDR
                RTI

; Prompts, then R0 <- the next key, which is echoed.
TRAP_IN         ADD   R6, R6, #-3
                STR   R1, R6, #0
                STR   R2, R6, #1
                STR   R7, R6, #2
                LEA   R2, OS_PROMPT
                JSR   OS_PUT_STRING
OS_IN_WAIT      LDI   R0, OS_KBSR
                BRzp  OS_IN_WAIT
                LDI   R0, OS_KBDR
                JSR   OS_PUT_CHAR
                LDR   R1, R6, #0
                LDR   R2, R6, #1
                LDR   R7, R6, #2
                ADD   R6, R6, #3
                RTI

; Prints the low byte of R0.
TRAP_OUT        ADD   R6, R6, #-2
                STR   R1, R6, #0
                STR   R7, R6, #1
                JSR   OS_PUT_CHAR
                LDR   R1, R6, #0
                LDR   R7, R6, #1
                ADD   R6, R6, #2
                RTI

; Prints the string at R0, one character a word.
TRAP_PUTS       ADD   R6, R6, #-4
                STR   R0, R6, #0
                STR   R1, R6, #1
                STR   R2, R6, #2
                STR   R7, R6, #3
                ADD   R2, R0, #0
                JSR   OS_PUT_STRING
                LDR   R0, R6, #0
                LDR   R1, R6, #1
                LDR   R2, R6, #2
                LDR   R7, R6, #3
                ADD   R6, R6, #4
                RTI

; Prints the string at R0, two characters a word.
TRAP_PUTSP      ADD   R6, R6, #-5
                STR   R0, R6, #0
                STR   R1, R6, #1
                STR   R2, R6, #2
                STR   R3, R6, #3
                STR   R7, R6, #4
                ADD   R2, R0, #0
                JSR   OS_PUT_PACKED
                LDR   R0, R6, #0
                LDR   R1, R6, #1
                LDR   R2, R6, #2
                LDR   R3, R6, #3
                LDR   R7, R6, #4
                ADD   R6, R6, #5
                RTI

; Says so, and stops with the caller's registers and condition codes. Only
; supervisor mode may stop the clock, so R6 stays the supervisor's. The saved
; PSR and PC are changed for RTI to restore the codes and go on at OS_STOP.
TRAP_HALT       ADD   R6, R6, #-4
                STR   R0, R6, #0
                STR   R1, R6, #1
                STR   R2, R6, #2
                STR   R7, R6, #3
                LEA   R2, OS_HALTED
                JSR   OS_PUT_STRING
                LDR   R0, R6, #5
                AND   R0, R0, #7        ; the codes alone
                LD    R1, OS_PRIORITY_7
                ADD   R0, R0, R1
                STR   R0, R6, #5
                LEA   R0, OS_STOP
                STR   R0, R6, #4
                LDR   R0, R6, #0
                LDR   R1, R6, #1
                LDR   R2, R6, #2
                LDR   R7, R6, #3
                ADD   R6, R6, #4
                RTI
OS_PRIORITY_7   .FILL x0700

; Any word with bit 15 clear stops the clock. R6 is one, unless the supervisor's
; stack was moved above x7FFF; then R0 is lost.
OS_STOP         STI   R6, OS_MCR
                AND   R0, R0, #0
                STI   R0, OS_MCR

; ---- Output ------------------------------------------------------------------
; These keep nothing in memory and call nothing, so every trap can share them.

; Prints the low byte of R0. Changes R1.
OS_PUT_CHAR     LDI   R1, OS_DSR
                BRzp  OS_PUT_CHAR
                STI   R0, OS_DDR
                RET

; Prints the low byte of each word from R2, up to a zero word or the end of
; memory. Changes R0 to R2.
OS_PUT_STRING   LDR   R0, R2, #0
                BRz   OS_STRING_END
OS_STRING_WAIT  LDI   R1, OS_DSR
                BRzp  OS_STRING_WAIT
                STI   R0, OS_DDR
                ADD   R2, R2, #1
                BRnp  OS_PUT_STRING
OS_STRING_END   RET

; Likewise, with each word's high byte after its low one, unless it is zero.
; Changes R0 to R3.
OS_PUT_PACKED   LDR   R3, R2, #0
                BRz   OS_PACKED_END
OS_LOW_WAIT     LDI   R1, OS_DSR
                BRzp  OS_LOW_WAIT
                STI   R3, OS_DDR
                AND   R0, R0, #0        ; there is no right shift: eight bits
                ADD   R1, R0, #8        ; leave the top of R3 and enter R0
OS_HIGH_BIT     ADD   R0, R0, R0
                ADD   R3, R3, #0
                BRzp  OS_HIGH_SHIFT
                ADD   R0, R0, #1
OS_HIGH_SHIFT   ADD   R3, R3, R3
                ADD   R1, R1, #-1
                BRp   OS_HIGH_BIT
                ADD   R0, R0, #0
                BRz   OS_PACKED_NEXT
OS_HIGH_WAIT    LDI   R1, OS_DSR
                BRzp  OS_HIGH_WAIT
                STI   R0, OS_DDR
OS_PACKED_NEXT  ADD   R2, R2, #1
                BRnp  OS_PUT_PACKED
OS_PACKED_END   RET

; Prints the first R2 hexadecimal digits of R3. Changes R0 to R3.
OS_PUT_HEX      AND   R0, R0, #0
                ADD   R1, R0, #4
OS_HEX_BIT      ADD   R0, R0, R0
                ADD   R3, R3, #0
                BRzp  OS_HEX_SHIFT
                ADD   R0, R0, #1
OS_HEX_SHIFT    ADD   R3, R3, R3
                ADD   R1, R1, #-1
                BRp   OS_HEX_BIT
                LEA   R1, OS_DIGITS
                ADD   R1, R1, R0
                LDR   R0, R1, #0
OS_HEX_WAIT     LDI   R1, OS_DSR
                BRzp  OS_HEX_WAIT
                STI   R0, OS_DDR
                ADD   R2, R2, #-1
                BRp   OS_PUT_HEX
                RET

OS_KBSR         .FILL xFE00
OS_KBDR         .FILL xFE02
OS_DSR          .FILL xFE04
OS_DDR          .FILL xFE06
OS_TIMER        .FILL xFE30
OS_MCR          .FILL xFFFE
OS_PROMPT       .STRINGZ "Enter a character: "
OS_HALTED       .STRINGZ "HALT\n"
OS_DIGITS       .STRINGZ "0123456789ABCDEF"

; ---- What the program has no handler for -------------------------------------
; Each says what happened and where, then halts with the registers that it found.
; None returns, so they can share the words that they save registers in.

OS_BAD_TRAP     ST    R2, OS_FAULT_R2
                ST    R3, OS_FAULT_R3
                ST    R7, OS_FAULT_R7
                LDR   R3, R6, #0
                ADD   R3, R3, #-1       ; the TRAP's own address
                LEA   R2, OS_TRAP_TEXT
                JSR   OS_FAULT_BEGIN
                LDR   R3, R3, #0
                AND   R2, R2, #0
                ADD   R2, R2, #8
OS_VECTOR_UP    ADD   R3, R3, R3        ; the vector moves to the high byte
                ADD   R2, R2, #-1
                BRp   OS_VECTOR_UP
                ADD   R2, R2, #2
                JSR   OS_PUT_HEX
                BR    OS_FAULT_END

OS_BAD_RTI      ST    R2, OS_FAULT_R2
                LEA   R2, OS_RTI_TEXT
                BR    OS_FAULT
OS_BAD_OPCODE   ST    R2, OS_FAULT_R2
                LEA   R2, OS_OPCODE_TEXT
                BR    OS_FAULT
OS_BAD_ACCESS   ST    R2, OS_FAULT_R2
                LEA   R2, OS_ACCESS_TEXT
                BR    OS_FAULT
OS_BAD_KEY      ST    R2, OS_FAULT_R2
                LEA   R2, OS_KEY_TEXT
                BR    OS_FAULT
OS_BAD_TICK     ST    R2, OS_FAULT_R2
                LEA   R2, OS_TICK_TEXT
                BR    OS_FAULT
OS_BAD_VECTOR   ST    R2, OS_FAULT_R2
                LEA   R2, OS_VECTOR_TEXT
                BR    OS_FAULT

; An exception or interrupt, named by the string at R2.
OS_FAULT        ST    R3, OS_FAULT_R3
                ST    R7, OS_FAULT_R7
                LDR   R3, R6, #0        ; the PC that was pushed
                JSR   OS_FAULT_BEGIN
OS_FAULT_END    LEA   R2, OS_AT_TEXT
                JSR   OS_PUT_STRING
                LD    R3, OS_FAULT_PC
                AND   R2, R2, #0
                ADD   R2, R2, #4
                JSR   OS_PUT_HEX
                ADD   R0, R2, #10       ; a newline, since R2 is now zero
                JSR   OS_PUT_CHAR
                LD    R0, OS_FAULT_R0
                LD    R1, OS_FAULT_R1
                LD    R2, OS_FAULT_R2
                LD    R3, OS_FAULT_R3
                LD    R7, OS_FAULT_R7
                BR    TRAP_HALT

; Notes the address in R3, turns interrupts off, and prints the string at R2.
OS_FAULT_BEGIN  ST    R0, OS_FAULT_R0
                ST    R1, OS_FAULT_R1
                ST    R3, OS_FAULT_PC
                AND   R0, R0, #0
                STI   R0, OS_KBSR
                STI   R0, OS_TIMER
                BR    OS_PUT_STRING

OS_FAULT_R0     .BLKW 1
OS_FAULT_R1     .BLKW 1
OS_FAULT_R2     .BLKW 1
OS_FAULT_R3     .BLKW 1
OS_FAULT_R7     .BLKW 1
OS_FAULT_PC     .BLKW 1
OS_AT_TEXT      .STRINGZ " at x"
OS_TRAP_TEXT    .STRINGZ "\nUnknown TRAP x"
OS_RTI_TEXT     .STRINGZ "\nRTI in user mode"
OS_OPCODE_TEXT  .STRINGZ "\nIllegal opcode"
OS_ACCESS_TEXT  .STRINGZ "\nAccess violation"
OS_KEY_TEXT     .STRINGZ "\nUnexpected keyboard interrupt"
OS_TICK_TEXT    .STRINGZ "\nUnexpected timer interrupt"
OS_VECTOR_TEXT  .STRINGZ "\nUnexpected interrupt"
                .END
