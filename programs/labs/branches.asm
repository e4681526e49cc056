; Lab 3: counts the odd numbers from 100 down to 1, in R0.

        .ORIG x3000
        LD    R2, COUNT
        AND   R0, R0, #0
LOOP    AND   R1, R2, #1
        BRz   NEXT              ; x3003: taken, not taken, taken, ...
        ADD   R0, R0, #1
NEXT    ADD   R2, R2, #-1
        BRp   LOOP              ; x3006: taken 99 times, then not
        HALT
COUNT   .FILL #100
        .END
