; LDI and STI go to memory twice: for the address, then for the value. There
; is one data port, so each holds MEM for a second cycle, and all five stages
; freeze meanwhile.
;
; The freeze does not hide a load-use wait: the two add up.
;
; 4 instructions + 4 fill + 1 data + 2 memory = 11 cycles.

        .ORIG x3000
        LDI   R1, POINTER       ; memory 1
        ADD   R1, R1, #1        ; waits for R1: data 1
        STI   R1, POINTER       ; memory 1
        HALT
POINTER .FILL COUNTER
COUNTER .FILL #41
        .END
