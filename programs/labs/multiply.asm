; Lab 5: multiplies 7 by 10, by adding.

        .ORIG x3000
        LD    R1, SEVEN
        LD    R2, TEN
        AND   R0, R0, #0
LOOP    ADD   R0, R0, R1
        ADD   R2, R2, #-1
        BRp   LOOP
        ST    R0, PRODUCT
        HALT
SEVEN   .FILL #7
TEN     .FILL #10
PRODUCT .BLKW 1
        .END
