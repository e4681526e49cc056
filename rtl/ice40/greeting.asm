; For lc3_ice40: prints "Hi.", waits for an interrupt, whose handler prints "!", and then prints "ok".

        .ORIG x0180
        .FILL HANDLER
        .END

        .ORIG x0200
        LEA  R1, HI
        JSR  PRINT
WAIT    LD   R0, SEEN
        BRz  WAIT
        LEA  R1, OK
        JSR  PRINT
DONE    BR   DONE

PRINT   LDR  R0, R1, #0
        BRz  BACK
        STI  R0, DDR
        ADD  R1, R1, #1
        BR   PRINT
BACK    RET

HANDLER LD   R2, BANG
        STI  R2, DDR
        ST   R2, SEEN
        RTI

DDR     .FILL xFE06
BANG    .FILL '!'
SEEN    .FILL #0
HI      .STRINGZ "Hi."
OK      .STRINGZ "ok"
        .END
