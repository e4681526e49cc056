; A trap acts in MEM, when it is sure to be on the right path, and squashes
; the three slots behind it. By then every older result is there, so it never
; waits for R0. The HALT that ends the run pays nothing.
;
; 5 instructions + 4 fill + 6 trap = 15 cycles.

        .ORIG x3000
        LD    R0, STAR
        OUT                     ; no load-use wait; trap 3
        LD    R0, NEWLINE
        OUT                     ; trap 3
        HALT
STAR    .FILL x2A
NEWLINE .FILL x0A
        .END
