/* The image is the whole cartridge. The console copies the ARM9's part into main RAM, so rom is that too. */
MEMORY {
    cartridge : ORIGIN = 0x02000000 - 512, LENGTH = 512
    rom       : ORIGIN = 0x02000000, LENGTH = 2560K
    ram       : ORIGIN = 0x02280000, LENGTH = 1536K - 4K /* The rest is the firmware's, and the mailbox. */
    itcm      : ORIGIN = 0x01FF8000, LENGTH = 32K
    dtcm      : ORIGIN = 0x0B000000, LENGTH = 16K
    arm7_ram  : ORIGIN = 0x03800000, LENGTH = 32K
}
REGION_ALIAS("fast_code", itcm)
REGION_ALIAS("fast_data", dtcm)

SECTIONS { .cartridge : { KEEP(*(.cartridge)) } > cartridge }

INCLUDE sections.ld

/* The ARM7's part must start on a multiple of 512, at least 32 KiB into the cartridge. */
SECTIONS {
    arm7_image = MAX(ALIGN(data_image + SIZEOF(.data), 512), ORIGIN(cartridge) + 32K);
    .arm7 : AT(arm7_image) { KEEP(*(.arm7)) . = ALIGN(512); } > arm7_ram
}
arm9_bytes = arm7_image - ORIGIN(rom);
arm7_offset = arm7_image - ORIGIN(cartridge);
arm7_bytes = SIZEOF(.arm7);
cartridge_bytes = arm7_offset + arm7_bytes;
