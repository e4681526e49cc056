; Pointer chasing: builds a list of 3,999 nodes strewn over 8K words, then
; reverses it and walks it, seven times over. Each address comes from the load
; before it, and neighbours in the list lie far apart in memory.
;
; A node is two words: the address of the next node, or 0, and a value.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1                ; at x3001 in every benchmark

ROUND   JSR   BUILD
        AND   R0, R0, #0
        ADD   R6, R0, #7
PASS    JSR   REVERSE
        JSR   WALK
        ADD   R6, R6, #-1
        BRp   PASS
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

EXPECT  .FILL x4FF0
HEAD    .BLKW 1
HEAP    .FILL x4000
COUNT   .FILL #3999
MASK    .FILL x1FFE
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"

; BUILD makes the list 1, 2, ... COUNT. The offsets x = (5x + 14) mod 8192
; are even, and come round only after 4,096. Uses R0-R5.
BUILD   AND   R0, R0, #0        ; the offset
        AND   R1, R1, #0        ; the list so far
        LD    R2, COUNT
        LD    R4, HEAP
        LD    R5, MASK
PUSH    ADD   R3, R0, R0
        ADD   R3, R3, R3
        ADD   R0, R0, R3
        ADD   R0, R0, #14
        AND   R0, R0, R5
        ADD   R3, R4, R0
        STR   R1, R3, #0
        STR   R2, R3, #1
        ADD   R1, R3, #0
        ADD   R2, R2, #-1
        BRp   PUSH
        ST    R1, HEAD
        RET

; REVERSE turns the list round in place. Uses R1-R3.
REVERSE LD    R1, HEAD
        AND   R2, R2, #0        ; the part already turned
TURN    LDR   R3, R1, #0
        STR   R2, R1, #0
        ADD   R2, R1, #0
        ADD   R1, R3, #0
        BRnp  TURN
        ST    R2, HEAD
        RET

; WALK adds to R0 each running sum of the list's values, so that their order
; matters. Uses R1-R3.
WALK    LD    R1, HEAD
        AND   R2, R2, #0
VISIT   LDR   R3, R1, #1
        ADD   R2, R2, R3
        ADD   R0, R0, R2
        LDR   R1, R1, #0
        BRnp  VISIT
        RET
        .END
