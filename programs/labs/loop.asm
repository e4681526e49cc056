; Lab 2: doubles eight numbers in place, in the order that comes to mind first.

        .ORIG x3000
        LD    R2, COUNT
        LEA   R1, DATA
LOOP    LDR   R3, R1, #0
        ADD   R3, R3, R3
        STR   R3, R1, #0
        ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   LOOP
        HALT
COUNT   .FILL #8
DATA    .BLKW 8 #21
        .END
