; Call and return: JSR, JSRR and RET are decided in EX, like a taken branch,
; and each squashes the two words behind it.
;
; JSRR also needs its register, so it waits right behind a load.
;
; 10 instructions + 4 fill + 1 data + 8 control = 23 cycles.

        .ORIG x3000
        AND   R0, R0, #0
        ADD   R0, R0, #3
        JSR   DOUBLE            ; control 2
        LD    R1, ROUTINE
        JSRR  R1                ; waits for R1: data 1; then control 2
        HALT                    ; R0 = 12

DOUBLE  ADD   R0, R0, R0
        RET                     ; control 2, on each of the two calls
ROUTINE .FILL DOUBLE
        .END
