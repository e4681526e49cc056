; Echoes a line in capitals, from a keyboard interrupt. The main program never
; touches the keyboard: it only waits for the handler to see the line's end.

        .ORIG x0180
        .FILL HANDLER           ; the keyboard's vector
        .END

; Code below x3000 starts in supervisor mode, which the third edition asks of
; whoever touches a device.
        .ORIG x0800
        LD    R6, STACK
        LD    R0, ENABLE
        STI   R0, KBSR
        ADD   R6, R6, #-2       ; RTI is the way into user mode
        LD    R0, USER_PC
        STR   R0, R6, #0
        LD    R0, USER_PSR
        STR   R0, R6, #1
        RTI

; It may come between any two instructions, so it saves what it uses. RTI brings
; back the condition codes.
HANDLER ADD   R6, R6, #-2
        STR   R0, R6, #0
        STR   R1, R6, #1
        LDI   R0, KBDR          ; this read ends the request
        LD    R1, MINUS_A
        ADD   R1, R0, R1
        BRn   ECHO
        ADD   R1, R1, #-13
        ADD   R1, R1, #-13
        BRzp  ECHO
        ADD   R0, R0, #-16      ; from a to z
        ADD   R0, R0, #-16
ECHO    LDI   R1, DSR
        BRzp  ECHO
        STI   R0, DDR
        ADD   R1, R0, #-10      ; a newline?
        BRnp  LEAVE
        STI   R1, KBSR          ; zero: no more interrupts
        STI   R0, TO_DONE
LEAVE   LDR   R0, R6, #0
        LDR   R1, R6, #1
        ADD   R6, R6, #2
        RTI

STACK   .FILL x3000
ENABLE  .FILL x4000
USER_PC .FILL MAIN
USER_PSR .FILL x8002            ; user mode, priority 0, Z
MINUS_A .FILL #-97
TO_DONE .FILL DONE
KBSR    .FILL xFE00
KBDR    .FILL xFE02
DSR     .FILL xFE04
DDR     .FILL xFE06
        .END

        .ORIG x3000
MAIN    LD    R0, DONE
        BRz   MAIN
        HALT
DONE    .FILL #0
        .END
