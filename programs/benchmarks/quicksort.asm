; Sorting: quicksort on 2,000 pseudo-random numbers. Its comparisons go either
; way about equally often, which no branch predictor can foresee.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1                ; at x3001 in every benchmark

ROUND   LD    R6, STACK
        JSR   SCATTER
        LD    R0, ARRAY
        LD    R1, COUNT
        ADD   R1, R1, R0
        ADD   R1, R1, #-1
        JSR   SORT
        JSR   DIGEST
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

EXPECT  .FILL xCBAF
ARRAY   .FILL x4000
COUNT   .FILL #2000
STACK   .FILL xF000
STRIDE  .FILL #13849
MASK    .FILL x3FFF             ; small enough that no difference overflows
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"

; SCATTER fills the array from x = 5x + STRIDE, starting at 0. Uses R0-R5.
SCATTER LD    R1, ARRAY
        LD    R2, COUNT
        LD    R4, STRIDE
        LD    R5, MASK
        AND   R0, R0, #0
DRAW    ADD   R3, R0, R0
        ADD   R3, R3, R3
        ADD   R0, R0, R3
        ADD   R0, R0, R4
        AND   R0, R0, R5
        STR   R0, R1, #0
        ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   DRAW
        RET

; SORT sorts the words from address R0 through R1. Uses R0-R5 and the stack.
SORT    NOT   R2, R0
        ADD   R2, R2, #1
        ADD   R2, R2, R1        ; the words in front of the last one
        BRnz  SORTED
        ADD   R6, R6, #-4
        STR   R7, R6, #0
        STR   R0, R6, #1
        STR   R1, R6, #2
        JSR   SPLIT
        STR   R0, R6, #3
        ADD   R1, R0, #-1
        LDR   R0, R6, #1
        JSR   SORT              ; below the pivot
        LDR   R0, R6, #3
        ADD   R0, R0, #1
        LDR   R1, R6, #2
        JSR   SORT              ; above it
        LDR   R7, R6, #0
        ADD   R6, R6, #4
SORTED  RET

; SPLIT partitions the R2 words at R0 around the word behind them, the pivot,
; and returns the pivot's new address in R0. Uses R1-R5.
SPLIT   LDR   R3, R1, #0
        NOT   R3, R3
        ADD   R3, R3, #1        ; minus the pivot
        ADD   R1, R0, #0
COMPARE LDR   R4, R1, #0
        ADD   R5, R4, R3
        BRzp  STAYS
        LDR   R5, R0, #0        ; a smaller word goes to the front
        STR   R4, R0, #0
        STR   R5, R1, #0
        ADD   R0, R0, #1
STAYS   ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   COMPARE
        LDR   R4, R1, #0
        LDR   R5, R0, #0
        STR   R4, R0, #0
        STR   R5, R1, #0
        RET

; DIGEST returns in R0 the sum of the array's running sums, which depends on
; the order of its words. Uses R1-R4.
DIGEST  LD    R1, ARRAY
        LD    R2, COUNT
        AND   R0, R0, #0
        AND   R3, R3, #0
TALLY   LDR   R4, R1, #0
        ADD   R3, R3, R4
        ADD   R0, R0, R3
        ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   TALLY
        RET
        .END
