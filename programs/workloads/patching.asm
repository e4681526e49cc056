; A loop that rewrites an instruction in each trip: it sums 200 words by adding
; one to the offset of its own LD, as programs did before index registers.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1

ROUND   AND   R0, R0, #0
        ADD   R5, R0, #15
PASS    LD    R3, COUNT
        LD    R2, FIRST
        ST    R2, LOOP
        BRnzp LOOP
FIRST   LD    R1, #44           ; run at LOOP, it loads the first word of WORDS
LOOP    .FILL x0000
        ADD   R0, R0, R1
        LD    R2, LOOP
        ADD   R2, R2, #1
        ST    R2, LOOP
        ADD   R3, R3, #-1
        BRp   LOOP
        ADD   R5, R5, #-1
        BRp   PASS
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

EXPECT  .FILL #9000
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"
COUNT   .FILL #200
        .BLKW 8
WORDS   .BLKW 200 #3
        .END
