; Loops and arithmetic: how many Collatz steps take each of 1 to 100 down to
; 1, in all? The LC-3 cannot shift right, so most of the time goes to halving,
; a tight loop whose branches follow the bits of the number.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1                ; at x3001 in every benchmark

ROUND   AND   R5, R5, #0        ; the steps so far
        LD    R4, LAST
NUMBER  ADD   R0, R4, #0
        JSR   DESCEND
        ADD   R4, R4, #-1
        BRp   NUMBER
        ADD   R0, R5, #0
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

EXPECT  .FILL #3142
LAST    .FILL #100
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"

; DESCEND takes R0 down to 1, counting the steps in R5. Uses R1, R2.
DESCEND ST    R7, SAVE_R7
STEP    ADD   R1, R0, #-1
        BRz   ARRIVED
        ADD   R5, R5, #1
        AND   R1, R0, #1
        BRp   ODD
        JSR   HALVE
        BRnzp STEP
ODD     ADD   R1, R0, R0
        ADD   R0, R1, R0
        ADD   R0, R0, #1        ; 3n + 1
        BRnzp STEP
ARRIVED LD    R7, SAVE_R7
        RET
SAVE_R7 .BLKW 1

; HALVE shifts R0 right, by moving its top 15 bits out to the left. Uses R1, R2.
HALVE   ADD   R1, R0, #0
        AND   R0, R0, #0
        ADD   R2, R0, #15
BIT     ADD   R0, R0, R0
        ADD   R1, R1, #0
        BRzp  CLEAR
        ADD   R0, R0, #1
CLEAR   ADD   R1, R1, R1
        ADD   R2, R2, #-1
        BRp   BIT
        RET
        .END
