; Adds four numbers and prints their total, 9.

        .ORIG x3000
        LEA   R1, NUMBERS       ; R1 points at the next number
        LD    R2, COUNT         ; R2 counts the numbers that are left
        LD    R0, ZERO          ; R0 is the total, as a character
LOOP    LDR   R3, R1, #0
        ADD   R0, R0, R3
        ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   LOOP
        OUT
        LD    R0, NEWLINE
        OUT
        HALT
COUNT   .FILL #4
ZERO    .FILL x30               ; the character 0
NEWLINE .FILL x0A
NUMBERS .FILL #3
        .FILL #1
        .FILL #4
        .FILL #1
        .END
