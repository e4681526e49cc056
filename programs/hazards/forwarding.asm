; Forwarding: a result is used before it has reached the register file.
;
; An ALU result exists at the end of EX. The next instruction takes it from
; the one in MEM, and the one after that from WB, so nothing waits.
;
; 5 instructions + 4 fill = 9 cycles.

        .ORIG x3000
        AND   R1, R1, #0
        ADD   R1, R1, #5        ; R1 comes from MEM
        ADD   R2, R1, R1        ; so does this R1: the youngest writer counts
        ADD   R3, R2, R1        ; R2 comes from MEM, R1 from WB; R3 = 15
        HALT
        .END
