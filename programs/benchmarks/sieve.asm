; Arrays: counts the primes below 16,000 with the sieve of Eratosthenes. It is
; heavy on stores, which sweep through memory at ever longer strides.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1                ; at x3001 in every benchmark

ROUND   JSR   CLEAR
        AND   R0, R0, #0        ; the primes so far
        ADD   R1, R0, #2        ; the candidate
        LD    R5, FLAGS
        LD    R6, LIMIT
        NOT   R6, R6
        ADD   R6, R6, #1
TRY     ADD   R2, R5, R1
        LDR   R3, R2, #0
        BRnp  NEXT
        ADD   R0, R0, #1
        JSR   STRIKE
NEXT    ADD   R1, R1, #1
        ADD   R3, R1, R6
        BRn   TRY
        LD    R1, EXPECT
        NOT   R1, R1
        ADD   R1, R1, #1
        ADD   R1, R1, R0
        BRnp  WRONG
        LD    R1, ROUNDS
        ADD   R1, R1, #-1
        ST    R1, ROUNDS
        BRp   ROUND
        LEA   R0, OK
        BRnzp REPORT
WRONG   LEA   R0, FAILED
REPORT  PUTS
        HALT

EXPECT  .FILL #1862
FLAGS   .FILL x4000             ; a word for each number: 0 until struck out
LIMIT   .FILL #16000
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"

; CLEAR zeroes the flags. Uses R0-R2.
CLEAR   LD    R1, FLAGS
        LD    R2, LIMIT
        AND   R0, R0, #0
ZERO    STR   R0, R1, #0
        ADD   R1, R1, #1
        ADD   R2, R2, #-1
        BRp   ZERO
        RET

; STRIKE marks every multiple of R1, from its own flag at R2 on. R6 holds minus
; the limit. Uses R2, R3.
STRIKE  ADD   R3, R1, R6        ; the multiple, less the limit
MARK    STR   R1, R2, #0
        ADD   R2, R2, R1
        ADD   R3, R3, R1
        BRn   MARK
        RET
        .END
