/* The layout of every bare-metal port. Each link.ld first names the regions rom, ram, fast_code and fast_data. */
ENTRY(reset)

SECTIONS {
    .header : { KEEP(*(.header)) } > rom

    /* First in its memory, so that an overflow runs into nothing else. */
    .stack (NOLOAD) : ALIGN(16) {
        stack_begin = .;
        . += ALIGN(stack_bytes, 16);
        stack_end = .;
    } > fast_data AT > fast_data

    /* The fast sections come before the others, because the first rule that matches a section takes it. */
    .fast_bss (NOLOAD) : ALIGN(4) {
        fast_bss_begin = .;
        *(.bss.fast)
        . = ALIGN(4);
        fast_bss_end = .;
    } > fast_data AT > fast_data

    .fast_data : ALIGN(4) {
        fast_data_begin = .;
        *(.data.fast)
        . = ALIGN(4);
        fast_data_end = .;
    } > fast_data AT > rom
    fast_data_image = LOADADDR(.fast_data);

    .fast_code : ALIGN(4) {
        *(.text.fast)
        INCLUDE hot.ld
        . = ALIGN(4);
    } > fast_code AT > rom
    /* Outside the section, so that they take in the linker's veneers. */
    fast_code_image = LOADADDR(.fast_code);
    fast_code_begin = ADDR(.fast_code);
    fast_code_end = ADDR(.fast_code) + SIZEOF(.fast_code);
    fast_code_spare = ORIGIN(fast_code) + LENGTH(fast_code) - fast_code_end;

    .text : { *(.text .text.*) } > rom
    .rodata : {
        *(.rodata .rodata.* .srodata .srodata.*)
        . = ALIGN(4);
        constructors_begin = .;
        KEEP(*(SORT_BY_INIT_PRIORITY(.init_array.*)))
        KEEP(*(.init_array))
        constructors_end = .;
    } > rom
    .ARM.extab : { *(.ARM.extab*) } > rom
    .ARM.exidx : {
        __exidx_start = .;
        *(.ARM.exidx*)
        __exidx_end = .;
    } > rom

    .data : ALIGN(4) {
        data_begin = .;
        *(.data .data.* .sdata .sdata.*)
        . = ALIGN(4);
        data_end = .;
    } > ram AT > rom
    data_image = LOADADDR(.data);

    .bss (NOLOAD) : ALIGN(4) {
        bss_begin = .;
        *(.bss .bss.* .sbss .sbss.* COMMON)
        . = ALIGN(8);
        bss_end = .;
    } > ram AT > ram

    /* What is left is the C library's heap. */
    end = bss_end;
    __heap_start = bss_end;
    __heap_end = ORIGIN(ram) + LENGTH(ram);

    /DISCARD/ : { *(.fini_array* .eh_frame) }
}
