/* All code runs from ROM, and no variable needs a first value, so nothing is copied or cleared. */
ENTRY(reset)

stack_end = 0x03007F00;

SECTIONS {
    .text 0x08000000 : {
        KEEP(*(.header))
        *(.text* .rodata*)
    }
    .bss 0x02000000 (NOLOAD) : { *(.bss* COMMON) }
    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
