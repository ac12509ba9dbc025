@ The vector table, and the one instruction that C++ cannot spell.
    .syntax unified
    .thumb

    .section .vectors, "a"
    .word   stack_end, start
    .word   fault, fault        @ NMI and HardFault

    .text
    .global semihost
    .thumb_func
semihost:
    bkpt    0xAB
    bx      lr
