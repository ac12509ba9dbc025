@ The cartridge header and the first instructions. A real console also wants Nintendo's logo and the
@ header's checksum, which a tool such as gbafix adds.
    .section .header, "ax"
    .arm
    .global reset
reset:
    b       1f
    .org    0xA0
    .ascii  "DAUB BENCH"
    .org    0xB2
    .byte   0x96
    .org    0xC0

@ The BIOS leaves the processor in system mode. No interrupt is ever enabled, so one stack is enough.
1:  ldr     sp, =stack_end
    b       start
