ENTRY(reset)

MEMORY {
    rom   : ORIGIN = 0x08000000, LENGTH = 256K
    asset : ORIGIN = 0x08040000, LENGTH = 256K
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
    iwram : ORIGIN = 0x03000000, LENGTH = 32K - 256 /* The BIOS keeps the rest. */
}

asset_begin = ORIGIN(asset);
asset_end = ORIGIN(asset) + LENGTH(asset);

SECTIONS {
    .header : { KEEP(*(.header)) } > rom

    /* First in IWRAM, so that an overflow does not run into code. */
    .stack (NOLOAD) : {
        stack_begin = .;
        . += 4K;
        stack_end = .;
    } > iwram

    /* Before .text, because the first rule that matches a section takes it. */
    .iwram : {
        INCLUDE iwram.ld
        *libgcc.a:_clzsi2.o(.text*)
        *libgcc.a:_udivsi3.o(.text*)
        *libgcc.a:_divsi3.o(.text*)
        . = ALIGN(4);
    } > iwram AT > rom
    hot_image = LOADADDR(.iwram);
    hot_begin = ADDR(.iwram);
    hot_end = ADDR(.iwram) + SIZEOF(.iwram);

    .text : {
        *(.text* .rodata*)
        . = ALIGN(4);
    } > rom

    .data : {
        data_begin = .;
        *(.data*)
        . = ALIGN(4);
        data_end = .;
    } > ewram AT > rom
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : {
        bss_begin = .;
        *(.bss* COMMON)
        . = ALIGN(4);
        bss_end = .;
    } > ewram AT > ewram

    /DISCARD/ : { *(.ARM.exidx* .ARM.extab*) }
}
