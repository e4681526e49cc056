; One core leaves a number in memory, and gives it to the squarer. That interrupts the other core,
; which adds the number and its square. docs/systemc.md derives the cycles of both.
        .ORIG x3000
SENDER  LD    R0, SEVEN
        STI   R0, TO_SHARED
        STI   R0, TO_SQUARER
        HALT
SEVEN       .FILL #7
TO_SHARED   .FILL x5000
TO_SQUARER  .FILL xFE40
        .END

        .ORIG x4000
WAITER  BRnzp WAITER
HANDLER LDI   R1, AT_SQUARER
        LDI   R0, AT_SHARED
        ADD   R0, R0, R1
        OUT                     ; 49 + 7 is the code of the digit 8.
        HALT
AT_SQUARER  .FILL xFE40
AT_SHARED   .FILL x5000
        .END

        .ORIG x0190             ; The entry of vector x90
        .FILL HANDLER
        .END
