/* QEMU's virt has only RAM. Its first part stands for flash. */
MEMORY {
    rom : ORIGIN = 0x80000000, LENGTH = 2M
    ram : ORIGIN = 0x80200000, LENGTH = 64K
}
REGION_ALIAS("fast_code", ram)
REGION_ALIAS("fast_data", ram)

INCLUDE sections.ld
