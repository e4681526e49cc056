; A loop of 20,000 words, of which it rewrites one in each trip.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1

ROUND   AND   R0, R0, #0
        ADD   R5, R0, #4
TRIP    LD    R1, ADD_ONE
        ADD   R1, R1, R5
        ST    R1, BODY
        JSR   BODY
        ADD   R5, R5, #-1
        BRp   TRIP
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

EXPECT  .FILL #14474            ; 4 × 19,999 + 5 + 4 + 3 + 2, in 16 bits
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"
ADD_ONE ADD   R0, R0, #1

BODY    .BLKW 20000 x1021       ; each is ADD R0, R0, #1
        RET
        .END
