; Prints a greeting. 3 instructions + 4 fill + 3 trap = 10 cycles.

        .ORIG x3000
        LEA   R0, HELLO
        PUTS
        HALT
HELLO   .STRINGZ "Hello, World!\n"
        .END
