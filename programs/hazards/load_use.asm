; Load-use: a loaded value exists only at the end of MEM, one cycle too late
; for the EX of the instruction right behind the load, which waits in ID.
;
; One unrelated instruction between the load and its use hides the wait.
;
; 9 instructions + 4 fill + 1 data = 14 cycles.

        .ORIG x3000
        LD    R1, FIRST
        ADD   R1, R1, #1        ; waits for R1: data 1
        LD    R2, SECOND
        NOT   R3, R1            ; other work fills the slot behind the load
        ADD   R2, R2, #1        ; R2 comes from WB in time

        LD    R4, FIRST
        ADD   R5, R2, #4        ; the 4 is a number, not R4: no wait
        ADD   R5, R5, R4
        HALT
FIRST   .FILL #20
SECOND  .FILL #30
        .END
