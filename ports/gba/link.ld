MEMORY {
    rom   : ORIGIN = 0x08000000, LENGTH = 32M
    ewram : ORIGIN = 0x02000000, LENGTH = 256K
    iwram : ORIGIN = 0x03000000, LENGTH = 32K - 256 /* The rest is the BIOS's, with the stack for interrupts. */
}
REGION_ALIAS("ram", ewram)
REGION_ALIAS("fast_code", iwram)
REGION_ALIAS("fast_data", iwram)

INCLUDE sections.ld
