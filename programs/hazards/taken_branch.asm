; A taken branch: fetch runs straight on until the branch is decided in EX.
; If it is taken, the two words fetched behind it are squashed.
;
; The loop runs three times. Its branch is taken twice, at 2 cycles each, and
; then falls through for free.
;
; 12 instructions + 4 fill + 4 control = 20 cycles.

        .ORIG x3000
        AND   R1, R1, #0
        ADD   R2, R1, #3
LOOP    ADD   R1, R1, #10
        ADD   R2, R2, #-1
        BRp   LOOP              ; control 2 when taken
        HALT                    ; fetched three times, run once
        .END
