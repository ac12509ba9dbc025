/* The first 32 MiB of a Versatile/PB's SDRAM. The image is loaded at 0x10000, clear of the vectors. */
MEMORY {
    rom : ORIGIN = 0x00010000, LENGTH = 16M - 64K
    ram : ORIGIN = 0x01000000, LENGTH = 16M
}
REGION_ALIAS("fast_code", ram)
REGION_ALIAS("fast_data", ram)

INCLUDE sections.ld
