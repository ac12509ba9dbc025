ENTRY(start)

MEMORY {
    rom   : ORIGIN = 0x00000000, LENGTH = 256K
    asset : ORIGIN = 0x00040000, LENGTH = 256K
    ram   : ORIGIN = 0x20000000, LENGTH = 64K
}

asset_begin = ORIGIN(asset);
asset_end = ORIGIN(asset) + LENGTH(asset);

/* All code runs from flash. */
hot_image = 0;
hot_begin = 0;
hot_end = 0;

SECTIONS {
    .text : {
        KEEP(*(.vectors))
        *(.text* .rodata*)
        . = ALIGN(4);
    } > rom

    /* First in RAM, so that an overflow faults. */
    .stack (NOLOAD) : {
        stack_begin = .;
        . += 4K;
        stack_end = .;
    } > ram

    .data : {
        data_begin = .;
        *(.data*)
        LONG(0) /* If the section were empty, objcopy would not pad the image. */
        . = ALIGN(4);
        data_end = .;
    } > ram AT > rom
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : {
        bss_begin = .;
        *(.bss* COMMON)
        . = ALIGN(4);
        bss_end = .;
    } > ram AT > ram

    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
