; Recursion: the 20th Fibonacci number, the slow way. Nearly all the work is
; calls, returns and stack traffic.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1                ; at x3001 in every benchmark

ROUND   LD    R6, STACK
        LD    R0, WHICH
        JSR   FIB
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

EXPECT  .FILL #6765
WHICH   .FILL #20
STACK   .FILL xF000
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"

; FIB replaces R0 with fib(R0). Uses R1; R6 is the stack pointer.
FIB     ADD   R1, R0, #-2
        BRn   RETURN            ; fib(0) = 0, fib(1) = 1
        ADD   R6, R6, #-2
        STR   R7, R6, #0
        STR   R1, R6, #1
        ADD   R0, R0, #-1
        JSR   FIB               ; fib(n - 1)
        LDR   R1, R6, #1
        STR   R0, R6, #1
        ADD   R0, R1, #0
        JSR   FIB               ; fib(n - 2)
        LDR   R1, R6, #1
        ADD   R0, R0, R1
        LDR   R7, R6, #0
        ADD   R6, R6, #2
RETURN  RET
        .END
