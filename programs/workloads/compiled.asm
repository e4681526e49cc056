; Code as a C compiler writes it: arguments and locals on the stack, and each
; call through a register. walk(n, leaf) returns leaf(n) for n = 0, and
; otherwise walk(n - 1, one) + walk(n - 1, two).

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1

ROUND   LD    R6, STACK
        LEA   R4, GLOBALS
        ADD   R6, R6, #-2
        LDR   R0, R4, #1
        STR   R0, R6, #1
        LD    R0, DEPTH
        STR   R0, R6, #0
        LDR   R0, R4, #0
        JSRR  R0
        LDR   R0, R6, #0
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

EXPECT  .FILL #6144             ; 2,048 ones and 2,048 twos
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"
STACK   .FILL xF000
DEPTH   .FILL #12
GLOBALS .FILL WALK
        .FILL ONE
        .FILL TWO

WALK    ADD   R6, R6, #-3       ; the result, the link and the caller's frame
        STR   R7, R6, #1
        STR   R5, R6, #0
        ADD   R5, R6, #-1
        ADD   R6, R6, #-1       ; a local
        LDR   R0, R5, #4
        BRp   DEEPER
        ADD   R6, R6, #-1
        STR   R0, R6, #0
        LDR   R0, R5, #5
        JSRR  R0
        LDR   R0, R6, #0
        BRnzp RETURN
DEEPER  LDR   R1, R4, #1
        ADD   R0, R0, #-1
        ADD   R6, R6, #-2
        STR   R1, R6, #1
        STR   R0, R6, #0
        LDR   R0, R4, #0
        JSRR  R0
        LDR   R0, R6, #0
        ADD   R6, R6, #3
        STR   R0, R5, #0
        LDR   R0, R5, #4
        LDR   R1, R4, #2
        ADD   R0, R0, #-1
        ADD   R6, R6, #-2
        STR   R1, R6, #1
        STR   R0, R6, #0
        LDR   R0, R4, #0
        JSRR  R0
        LDR   R0, R6, #0
        LDR   R1, R5, #0
        ADD   R0, R0, R1
RETURN  STR   R0, R5, #3
        ADD   R6, R5, #1
        LDR   R5, R6, #0
        LDR   R7, R6, #1
        ADD   R6, R6, #2
        RET

ONE     ADD   R6, R6, #-3       ; the result, the link and the caller's frame
        STR   R7, R6, #1
        STR   R5, R6, #0
        ADD   R5, R6, #-1
        LDR   R0, R5, #4
        ADD   R0, R0, #1
        STR   R0, R5, #3
        ADD   R6, R5, #1
        LDR   R5, R6, #0
        LDR   R7, R6, #1
        ADD   R6, R6, #2
        RET

TWO     ADD   R6, R6, #-3       ; the result, the link and the caller's frame
        STR   R7, R6, #1
        STR   R5, R6, #0
        ADD   R5, R6, #-1
        LDR   R0, R5, #4
        ADD   R0, R0, #2
        STR   R0, R5, #3
        ADD   R6, R5, #1
        LDR   R5, R6, #0
        LDR   R7, R6, #1
        ADD   R6, R6, #2
        RET
        .END
