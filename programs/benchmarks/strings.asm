; Strings: joins some lines into one lower-case text, then counts how often
; each of its words occurs in it, inside other words too. The loops are short,
; and branch on a character that has only just been loaded.

        .ORIG x3000
        BRnzp ROUND
ROUNDS  .FILL #1                ; at x3001 in every benchmark

ROUND   JSR   JOIN
        AND   R6, R6, #0        ; the matches so far
        LD    R5, TEXT
WORD    LD    R1, NEEDLE
        JSR   CUT
        JSR   SEARCH
        LDR   R0, R5, #0
        BRnp  WORD
        ADD   R0, R6, #0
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

EXPECT  .FILL #326
TEXT    .FILL x4000
NEEDLE  .FILL x5000
SPACE   .FILL x20               ; also the bit that makes a letter lower case
OK      .STRINGZ "ok\n"
FAILED  .STRINGZ "FAILED\n"

; JOIN copies the LINES to the text in lower case, with a space behind each.
; Uses R0-R4.
JOIN    LEA   R0, LINES
        LD    R1, TEXT
        LD    R3, SPACE
COPY    LDR   R2, R0, #0
        BRz   LINEEND
        AND   R4, R2, R3
        BRp   LOWER
        ADD   R2, R2, R3
LOWER   STR   R2, R1, #0
        ADD   R0, R0, #1
        ADD   R1, R1, #1
        BRnzp COPY
LINEEND STR   R3, R1, #0
        ADD   R0, R0, #1
        ADD   R1, R1, #1
        LDR   R2, R0, #0
        BRnp  COPY
        STR   R2, R1, #0
        RET

; CUT copies the word at R5 to the string at R1, and moves R5 past the space
; behind it. Uses R0-R2.
CUT     LDR   R0, R5, #0
        ADD   R5, R5, #1
        ADD   R2, R0, #-16
        ADD   R2, R2, #-16
        BRz   CUTEND
        STR   R0, R1, #0
        ADD   R1, R1, #1
        BRnzp CUT
CUTEND  STR   R2, R1, #0
        RET

; SEARCH adds to R6 the places in the text where the needle starts. Uses R0-R4.
SEARCH  LD    R0, TEXT
PLACE   ADD   R1, R0, #0
        LD    R2, NEEDLE
LETTER  LDR   R3, R2, #0
        BRz   FOUND
        LDR   R4, R1, #0
        NOT   R3, R3
        ADD   R3, R3, #1
        ADD   R3, R3, R4
        BRnp  ADVANCE
        ADD   R1, R1, #1
        ADD   R2, R2, #1
        BRnzp LETTER
FOUND   ADD   R6, R6, #1
ADVANCE ADD   R0, R0, #1
        LDR   R4, R0, #0
        BRnp  PLACE
        RET

LINES   .STRINGZ "A pipeline is like a line of people who pass buckets to a fire"
        .STRINGZ "Each hand does a small part of the work and passes the rest on"
        .STRINGZ "When one of them has to wait all those behind must wait as well"
        .STRINGZ "No bucket gets to the fire sooner than it would if one ran with it"
        .STRINGZ "But many are on the way at once and so the fire is out in no time"
        .STRINGZ "The art is in finding out who waits for whom and in telling why"
        .FILL #0
        .END
