; Two processes share the processor, a timer interrupt apart, and each reads
; only its own cycles: PCC_CNT + PCC_OFF, modulo 2^32.
;
; PCC_CNT never stops. At a switch the kernel does as Alpha's PALcode does: it
; saves that sum for the process that leaves, and sets PCC_OFF to the saved sum
; of the one that comes, less PCC_CNT. Both use one reading of PCC_CNT, so every
; cycle belongs to exactly one process.
;
; B does three times the work of A. The processes run in supervisor mode, at
; priority 0: no instruction reaches the user's saved R6, so a kernel could not
; give two user-mode processes a stack each.

        .ORIG x0181
        .FILL TICK              ; the timer's vector
        .END

; ---- The kernel. Code below x3000 starts in supervisor mode. -----------------
        .ORIG x0800
        LD    R6, STACK_A       ; this code becomes process A
        LEA   R5, BLOCK_A
        ST    R5, CURRENT
BOOT    LDI   R2, CNT_LO
        LDI   R3, CNT_HI
        JSR   SET_OFF
        LD    R0, QUANTUM
        STI   R0, PERIOD
        LD    R0, ENABLE
        STI   R0, TIMER
        BR    PROCESS

TICK    ADD   R6, R6, #-7       ; below the PC and PSR that the interrupt pushed
        STR   R0, R6, #0
        STR   R1, R6, #1
        STR   R2, R6, #2
        STR   R3, R6, #3
        STR   R4, R6, #4
        STR   R5, R6, #5
        STR   R7, R6, #6
        LD    R5, CURRENT
        STR   R6, R5, #0
SWITCH  LDI   R2, CNT_LO        ; the cycles change hands here
        LDI   R3, CNT_HI
        LDI   R0, OFF_LO
        LDI   R1, OFF_HI
        JSR   ADD32
        STR   R0, R5, #1
        STR   R1, R5, #2

        LDR   R5, R5, #3        ; the other process
        ST    R5, CURRENT
        JSR   SET_OFF
        LD    R0, QUANTUM       ; a whole quantum from now, which also clears
        STI   R0, PERIOD        ; the timer's request
        LDR   R6, R5, #0
        LDR   R0, R6, #0
        LDR   R1, R6, #1
        LDR   R2, R6, #2
        LDR   R3, R6, #3
        LDR   R4, R6, #4
        LDR   R5, R6, #5
        LDR   R7, R6, #6
        ADD   R6, R6, #7
        RTI

; PCC_OFF <- the saved sum in the block at R5, less the PCC_CNT in R3:R2.
SET_OFF ST    R7, SET_7
        LDR   R0, R5, #1
        LDR   R1, R5, #2
        JSR   SUB32
        STI   R0, OFF_LO
        STI   R1, OFF_HI
        LD    R7, SET_7
        RET
SET_7   .BLKW 1

QUANTUM .FILL #2000             ; cycles
CURRENT .BLKW 1
STACK_A .FILL x3000
ENABLE  .FILL x4000
CNT_LO  .FILL xFE20
CNT_HI  .FILL xFE22
OFF_LO  .FILL xFE24
OFF_HI  .FILL xFE26
TIMER   .FILL xFE30
PERIOD  .FILL xFE32

BLOCK_A .BLKW 1                 ; 0     R6, while it does not run
        .BLKW 2                 ; 1, 2  its own cycles, likewise
        .FILL BLOCK_B           ; 3     the other process
        .FILL #20               ; 4     work in a round
        .FILL #400              ; 5     rounds left
        .BLKW 2                 ; 6, 7  its last reading
BLOCK_B .FILL FRAME_B
        .BLKW 2
        .FILL BLOCK_A
        .FILL #60
        .FILL #400
        .BLKW 2

; ---- The processes. Both run this code, with R5 at their block. --------------
PROCESS LDR   R0, R5, #4
WORK    ADD   R0, R0, #-1
        BRp   WORK
        JSR   RPCC
READING STR   R0, R5, #6
        STR   R1, R5, #7
        LDR   R0, R5, #5
        ADD   R0, R0, #-1
        STR   R0, R5, #5
        BRp   PROCESS

        LDR   R1, R5, #3
WAIT    LDR   R0, R1, #5        ; until the other has no rounds left
        BRp   WAIT
        STI   R0, TIMER         ; whichever gets here first runs on alone
        LEA   R0, NAME_A
        LEA   R5, BLOCK_A
        JSR   REPORT
        LEA   R0, NAME_B
        LEA   R5, BLOCK_B
        JSR   REPORT
        HALT

; R1:R0 <- the caller's own cycles. Changes R2 to R4.
;
; Alpha reads both halves in one instruction. Here a switch may come between the
; reads, and would pair one PCC_OFF with another moment's PCC_CNT, or a low word
; with a high word that someone else latched. A process always comes back to a
; different PCC_OFF, so it reads that again, and starts over if it has changed.
RPCC    LDI   R2, OFF_LO
        LDI   R3, OFF_HI
SAMPLE  LDI   R0, CNT_LO
        LDI   R1, CNT_HI
        LDI   R4, OFF_LO
        NOT   R4, R4
        ADD   R4, R4, R2
        NOT   R4, R4            ; zero if they are equal
        BRnp  RPCC
        LDI   R4, OFF_HI
        NOT   R4, R4
        ADD   R4, R4, R3
        NOT   R4, R4
        BRnp  RPCC
        BR    ADD32

; Prints the string at R0, and the last reading in the block at R5.
REPORT  ST    R7, REPORT7
        PUTS
        LDR   R0, R5, #6
        LDR   R1, R5, #7
        JSR   PRINT
        LEA   R0, CYCLES
        PUTS
        LD    R7, REPORT7
        RET
REPORT7 .BLKW 1
NAME_A  .STRINGZ "A: "
NAME_B  .STRINGZ "B: "
CYCLES  .STRINGZ " cycles\n"

; R1:R0 <- R1:R0 - R3:R2, which is NOT (NOT R1:R0 + R3:R2). Changes R4.
SUB32   ADD   R4, R7, #0
        NOT   R0, R0
        NOT   R1, R1
        JSR   ADD32
        NOT   R0, R0
        NOT   R1, R1
        JMP   R4

; R1:R0 <- R1:R0 + R3:R2. The low words carry if both have bit 15 set, or if
; one has and their sum has not.
ADD32   ADD   R1, R1, R3
        ADD   R0, R0, #0
        BRn   ONE_SET
        ADD   R2, R2, #0
        BRn   MIXED
        ADD   R0, R0, R2
        RET
ONE_SET ADD   R2, R2, #0
        BRzp  MIXED
        ADD   R0, R0, R2
        BR    CARRY
MIXED   ADD   R0, R0, R2
        BRn   ADDED
CARRY   ADD   R1, R1, #1
ADDED   RET

; Prints R1:R0 in decimal, by long division. Changes R0 to R5.
PRINT   ST    R7, PRINT_7
        LEA   R4, DIGITS
        ADD   R4, R4, #10       ; the last digit comes first
DIGIT   AND   R2, R2, #0        ; the remainder
        LD    R3, BITS
BIT     ADD   R2, R2, R2        ; shift R2:R1:R0 left
        ADD   R1, R1, #0
        BRzp  SHIFT_1
        ADD   R2, R2, #1
SHIFT_1 ADD   R1, R1, R1
        ADD   R0, R0, #0
        BRzp  SHIFT_0
        ADD   R1, R1, #1
SHIFT_0 ADD   R0, R0, R0
        ADD   R5, R2, #-10
        BRn   SHIFTED
        ADD   R2, R5, #0
        ADD   R0, R0, #1        ; a bit of the quotient
SHIFTED ADD   R3, R3, #-1
        BRp   BIT
        LD    R5, ZERO
        ADD   R2, R2, R5
        ADD   R4, R4, #-1
        STR   R2, R4, #0
        ADD   R0, R0, #0
        BRnp  DIGIT
        ADD   R1, R1, #0
        BRnp  DIGIT
        ADD   R0, R4, #0
        PUTS
        LD    R7, PRINT_7
        RET
PRINT_7 .BLKW 1
BITS    .FILL #32
ZERO    .FILL x30
DIGITS  .BLKW 10
        .FILL #0

; B's stack, as if TICK had interrupted it just before its first instruction.
        .BLKW 32
FRAME_B .BLKW 5                 ; R0 to R4
        .FILL BLOCK_B           ; R5
        .BLKW 1                 ; R7
        .FILL PROCESS           ; PC
        .FILL x0002             ; PSR: supervisor mode, priority 0, Z
        .END
