MEMORY {
    rom : ORIGIN = 0x00000000, LENGTH = 512K
    ram : ORIGIN = 0x20000000, LENGTH = 64K
}
REGION_ALIAS("fast_code", ram)
REGION_ALIAS("fast_data", ram)

INCLUDE sections.ld
