        .ORIG x3000
        LD R1, TWO
LOOP    JSR DOWN
        BRp LOOP
        ST R1, TWO
        HALT
DOWN    ADD R1, R1, #-1
        RET
TWO     .FILL #2
        .END
