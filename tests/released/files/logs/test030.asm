        .ORIG x0000
        AND R0, R0, #0
        ADD R0, R0, #5
        AND R2, R2, #0
        ADD R2, R2, #2
        AND R6, R6, #0
        ADD R6, R6, #11
        AND R1, R1, #0
        ADD R1, R1, #2
        AND R5, R5, #0
        ADD R5, R5, #-14
        AND R1, R6, #-1
        AND R1, R5, #-1
        ADD R3, R1, R1
        NOP
        NOP
END_OF_TEST:
        BRnzp END_OF_TEST
        BRn END_OF_TEST
        BRz END_OF_TEST
        BRp END_OF_TEST
        .BLKW 4
POOL:
        .END
