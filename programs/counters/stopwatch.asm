; Times a routine from inside, and prints the cycles and the instructions from
; one reading of each counter to the next. Put your own code at ROUTINE.
;
; A counter has 32 bits. Reading its low word latches its high word, so the low
; word is read first. The difference of two readings is right even if the
; counter wrapped between them: try --pcc-start 4294967000.

        .ORIG x3000
        LDI   R0, RET_LO
        LDI   R1, RET_HI
        ST    R0, RET0_LO
        ST    R1, RET0_HI
        LDI   R0, CNT_LO
        LDI   R1, CNT_HI
        ST    R0, CNT0_LO
        ST    R1, CNT0_HI

        JSR   ROUTINE

        LDI   R0, CNT_LO
        LDI   R1, CNT_HI
        LDI   R2, RET_LO
        LDI   R3, RET_HI
        ST    R2, RET1_LO
        ST    R3, RET1_HI

        LD    R2, CNT0_LO
        LD    R3, CNT0_HI
        JSR   SUB32
        JSR   PRINT
        LEA   R0, CYCLES
        PUTS
        LD    R0, RET1_LO
        LD    R1, RET1_HI
        LD    R2, RET0_LO
        LD    R3, RET0_HI
        JSR   SUB32
        JSR   PRINT
        LEA   R0, RETIRED
        PUTS
        HALT

CNT_LO  .FILL xFE20             ; PCC_CNT
CNT_HI  .FILL xFE22
RET_LO  .FILL xFE28             ; instructions retired
RET_HI  .FILL xFE2A
CNT0_LO .BLKW 1
CNT0_HI .BLKW 1
RET0_LO .BLKW 1
RET0_HI .BLKW 1
RET1_LO .BLKW 1
RET1_HI .BLKW 1
CYCLES  .STRINGZ " cycles\n"
RETIRED .STRINGZ " instructions\n"

; R1:R0 <- R1:R0 - R3:R2, which is NOT (NOT R1:R0 + R3:R2). Changes R4.
SUB32   ADD   R4, R7, #0
        NOT   R0, R0
        NOT   R1, R1
        JSR   ADD32
        NOT   R0, R0
        NOT   R1, R1
        JMP   R4

; R1:R0 <- R1:R0 + R3:R2. The low words carry if both have bit 15 set, or if
; one has and their sum has not.
ADD32   ADD   R1, R1, R3
        ADD   R0, R0, #0
        BRn   ONE_SET
        ADD   R2, R2, #0
        BRn   MIXED
        ADD   R0, R0, R2
        RET
ONE_SET ADD   R2, R2, #0
        BRzp  MIXED
        ADD   R0, R0, R2
        BR    CARRY
MIXED   ADD   R0, R0, R2
        BRn   ADDED
CARRY   ADD   R1, R1, #1
ADDED   RET

; Prints R1:R0 in decimal, by long division. Changes R0 to R5.
PRINT   ST    R7, PRINT_7
        LEA   R4, DIGITS
        ADD   R4, R4, #10       ; the last digit comes first
DIGIT   AND   R2, R2, #0        ; the remainder
        LD    R3, BITS
BIT     ADD   R2, R2, R2        ; shift R2:R1:R0 left
        ADD   R1, R1, #0
        BRzp  SHIFT_1
        ADD   R2, R2, #1
SHIFT_1 ADD   R1, R1, R1
        ADD   R0, R0, #0
        BRzp  SHIFT_0
        ADD   R1, R1, #1
SHIFT_0 ADD   R0, R0, R0
        ADD   R5, R2, #-10
        BRn   SHIFTED
        ADD   R2, R5, #0
        ADD   R0, R0, #1        ; a bit of the quotient
SHIFTED ADD   R3, R3, #-1
        BRp   BIT
        LD    R5, ZERO
        ADD   R2, R2, R5
        ADD   R4, R4, #-1
        STR   R2, R4, #0
        ADD   R0, R0, #0
        BRnp  DIGIT
        ADD   R1, R1, #0
        BRnp  DIGIT
        ADD   R0, R4, #0
        PUTS
        LD    R7, PRINT_7
        RET
PRINT_7 .BLKW 1
BITS    .FILL #32
ZERO    .FILL x30
DIGITS  .BLKW 10
        .FILL #0

; R0 <- 3 * 25000, modulo 65536, by adding. It may change any register but R7.
ROUTINE AND   R0, R0, #0
        LD    R1, TIMES
AGAIN   ADD   R0, R0, #3
        ADD   R1, R1, #-1
        BRp   AGAIN
        RET
TIMES   .FILL #25000
        .END
