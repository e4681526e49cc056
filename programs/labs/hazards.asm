; Lab 1: triples a number. Each ADD reads the result just before it.

        .ORIG x3000
        LD    R1, THREE
        ADD   R2, R1, R1
        ADD   R3, R2, R1        ; 9, if all goes well
        HALT
THREE   .FILL #3
        .END
