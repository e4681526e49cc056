; Adds up the numbers to 30,000 while the timer interrupts every 2,000 cycles.
; It sets its own vector, which the second edition allows.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1

ROUND   LEA   R0, TICK
        STI   R0, VECTOR
        LD    R0, CYCLES
        STI   R0, PERIOD
        LD    R0, ENABLE
        STI   R0, STATUS
        AND   R0, R0, #0
        LD    R2, COUNT
LOOP    ADD   R0, R0, R2
        ADD   R2, R2, #-1
        BRp   LOOP
        STI   R2, PERIOD
        LD    R1, EXPECT
        NOT   R1, R1
        ADD   R1, R1, #1
        ADD   R1, R1, R0
        BRnp  WRONG
        LD    R1, ROUNDS
        ADD   R1, R1, #-1
        ST    R1, ROUNDS
        BRp   ROUND
        LEA   R0, OK
        BRnzp REPORT
WRONG   LEA   R0, FAILED
REPORT  PUTS
        HALT

EXPECT  .FILL xAF18             ; 30,000 × 30,001 / 2, in 16 bits
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"
COUNT   .FILL #30000
CYCLES  .FILL #2000
ENABLE  .FILL x4000
VECTOR  .FILL x0181
STATUS  .FILL xFE30
PERIOD  .FILL xFE32
TICKS   .FILL #0
SAVED   .BLKW 1

TICK    ST    R0, SAVED
        LDI   R0, STATUS        ; reading it ends the request
        LD    R0, TICKS
        ADD   R0, R0, #1
        ST    R0, TICKS
        LD    R0, SAVED
        RTI
        .END
