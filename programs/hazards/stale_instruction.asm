; An overwritten instruction: when the ST reaches MEM, the old word at PATCH
; has been fetched already. It is squashed when it would commit, and fetched
; again. That costs its own slot and the three behind it.
;
; 5 instructions + 4 fill + 4 trap = 13 cycles.

        .ORIG x3000
        LD    R1, NEW
        AND   R0, R0, #0
        ST    R1, PATCH
PATCH   ADD   R0, R0, #1        ; never runs: trap 4
        HALT                    ; R0 = 7
NEW     ADD   R0, R0, #7
        .END
