; Multiplication: the product of two 15 x 15 matrices, modulo 65,536. Three
; nested loops call a shift-and-add routine, and keep their counters in memory.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1                ; at x3001 in every benchmark

ROUND   JSR   SCATTER
        JSR   PRODUCT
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

EXPECT  .FILL xBF6A
LEFT    .FILL x4000             ; each matrix is stored row by row
RIGHT   .FILL x40E1             ; right behind LEFT
RESULT  .FILL x4200
SIZE    .FILL #15
CELLS   .FILL #225
MASK    .FILL x01FF
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"

; SCATTER fills both factors from x = (5x + 13) mod 512, starting at 0.
; Uses R0-R4.
SCATTER LD    R1, LEFT
        LD    R2, CELLS
        ADD   R2, R2, R2
        LD    R4, MASK
        AND   R0, R0, #0
DRAW    ADD   R3, R0, R0
        ADD   R3, R3, R3
        ADD   R0, R0, R3
        ADD   R0, R0, #13
        AND   R0, R0, R4
        STR   R0, R1, #0
        ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   DRAW
        RET

; PRODUCT computes the result, a cell at a time. Uses R0-R6.
PRODUCT ST    R7, PROD_R7
        LD    R0, RESULT
        ST    R0, CELL
        LD    R0, LEFT
        ST    R0, ROW
        LD    R0, SIZE
NEWROW  ST    R0, ROWS
        LD    R0, RIGHT
        ST    R0, COLUMN
        LD    R0, SIZE
NEWCELL ST    R0, COLUMNS
        LD    R4, ROW
        LD    R5, COLUMN
        JSR   DOT
        STI   R0, CELL
        LD    R0, CELL
        ADD   R0, R0, #1
        ST    R0, CELL
        LD    R0, COLUMN
        ADD   R0, R0, #1
        ST    R0, COLUMN
        LD    R0, COLUMNS
        ADD   R0, R0, #-1
        BRp   NEWCELL
        ST    R4, ROW           ; DOT stopped at the start of the next row
        LD    R0, ROWS
        ADD   R0, R0, #-1
        BRp   NEWROW
        LD    R7, PROD_R7
        RET
PROD_R7 .BLKW 1
CELL    .BLKW 1
ROW     .BLKW 1
COLUMN  .BLKW 1
ROWS    .BLKW 1                 ; still to do
COLUMNS .BLKW 1

; DOT returns in R0 the row at R4 times the column at R5, and moves both past
; their ends. Uses R1-R3, R6.
DOT     ST    R7, DOT_R7
        AND   R0, R0, #0
        LD    R6, SIZE
TERM    LDR   R1, R4, #0
        LDR   R2, R5, #0
        JSR   MULADD
        ADD   R4, R4, #1
        LD    R1, SIZE
        ADD   R5, R5, R1
        ADD   R6, R6, #-1
        BRp   TERM
        LD    R7, DOT_R7
        RET
DOT_R7  .BLKW 1

; MULADD adds R1 times R2 to R0, clearing the bits of R2 from the lowest up.
; Uses R1-R3.
MULADD  ST    R4, MUL_R4
        AND   R3, R3, #0
        ADD   R3, R3, #1
BIT     AND   R4, R2, R3
        BRz   SHIFT
        ADD   R0, R0, R1
        NOT   R4, R4
        AND   R2, R2, R4
SHIFT   ADD   R1, R1, R1
        ADD   R3, R3, R3
        ADD   R2, R2, #0
        BRnp  BIT
        LD    R4, MUL_R4
        RET
MUL_R4  .BLKW 1

; DIGEST returns in R0 the sum of the result's running sums, which depends on
; the place of each cell. Uses R1-R4.
DIGEST  LD    R1, RESULT
        LD    R2, CELLS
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
