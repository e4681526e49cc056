; Condition codes: a branch names no register, yet it depends on the last
; instruction that set N, Z and P. They are forwarded like a register, so a
; branch waits right behind a load, and not behind an ADD.
;
; No branch here is taken.
;
; 8 instructions + 4 fill + 1 data = 13 cycles.

        .ORIG x3000
        LD    R1, VALUE
        BRn   DONE              ; waits for the load's codes: data 1

        ADD   R1, R1, #-1
        BRz   DONE              ; the ADD's codes are forwarded

        LD    R2, VALUE
        ADD   R3, R1, #0
        BRn   DONE              ; only the youngest writer, the ADD, counts
DONE    HALT
VALUE   .FILL #7
        .END
