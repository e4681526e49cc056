        .ORIG x0000
        AND R0, R0, #0
        ADD R0, R0, #5
        AND R1, R1, #0
        ADD R1, R1, #2
        AND R5, R5, #0
        ADD R5, R5, #2
        AND R1, R5, #-1
        NOP
        AND R3, R1, R1
        NOP
        NOP
        AND R0, R0, #0
        ADD R0, R0, #5
        AND R1, R1, #0
        ADD R1, R1, #2
        AND R5, R5, #0
        ADD R5, R5, #2
        AND R1, R5, #-1
        NOP
        NOP
        AND R3, R1, R1
        NOP
        NOP
END_OF_TEST:
        BRnzp END_OF_TEST
        BRn END_OF_TEST
        BRz END_OF_TEST
        BRp END_OF_TEST
        .BLKW 4
POOL:
POOL_195:
        .END
