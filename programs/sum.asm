; Adds three numbers and stores their sum, 18, at x4000.
;
; Each of the three passes uses a load at once (data 1), the branch is taken
; twice (control 2 each), and STI goes to memory twice (memory 1):
; 20 instructions + 4 fill + 3 data + 4 control + 1 memory = 32 cycles.

        .ORIG x3000
        LEA   R1, DATA
        AND   R0, R0, #0
        LD    R2, COUNT
LOOP    LDR   R3, R1, #0
        ADD   R0, R0, R3
        ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   LOOP
        STI   R0, RESULT
        HALT
COUNT   .FILL #3
RESULT  .FILL x4000
DATA    .FILL #5
        .FILL #6
        .FILL #7
        .END
