; Prints a table of letters, a line with PUTS and then one with OUT. Run it
; with --traps os, so that each character polls the display.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1

ROUND   AND   R3, R3, #0
        ADD   R5, R3, #10
LINE    LEA   R0, HEADING
        PUTS
        LD    R0, LETTER
        LD    R2, COUNT
NEXT    OUT
        ADD   R0, R0, #1
        ADD   R3, R3, #1
        ADD   R2, R2, #-1
        BRp   NEXT
        LD    R0, NEWLINE
        OUT
        ADD   R5, R5, #-1
        BRp   LINE
        ADD   R0, R3, #0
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

EXPECT  .FILL #260
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"
LETTER  .FILL x61
COUNT   .FILL #26
NEWLINE .FILL x0A
HEADING .STRINGZ "The alphabet, in lower case:\n"
        .END
