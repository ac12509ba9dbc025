// The ARM9's first instructions: tightly coupled memories, the protection unit and both caches.
asm(R"(
    .pushsection .header, "ax"
    .arm
    .global reset
reset:
    msr     cpsr_c, #0xDF           @ System mode, with no interrupts.
    ldr     r0, =0x00002078         @ Everything off, and the BIOS's vectors.
    mcr     p15, 0, r0, c1, c0, 0
    mov     r0, #0
    mcr     p15, 0, r0, c7, c5, 0   @ Empty both caches,
    mcr     p15, 0, r0, c7, c6, 0
    mcr     p15, 0, r0, c7, c10, 4  @ and drain the write buffer.

    ldr     r0, =0x0B00000A         @ DTCM: 16 KiB.
    mcr     p15, 0, r0, c9, c1, 0
    mov     r0, #0x20               @ ITCM: repeated over the first 32 MiB, so that its end is near main RAM.
    mcr     p15, 0, r0, c9, c1, 1

    @ A later region overrides an earlier one.
    mov     r0, #0x3F               @ 0: all addresses, uncached.
    mcr     p15, 0, r0, c6, c0, 0
    ldr     r0, =0x0200002B         @ 1: main RAM, 4 MiB, cached with write-back. Its mirrors stay uncached.
    mcr     p15, 0, r0, c6, c1, 0
    ldr     r0, =0x0600002F         @ 2: video memory, 16 MiB, through the write buffer.
    mcr     p15, 0, r0, c6, c2, 0
    mov     r0, #0
    .irp    region, c3, c4, c5, c6, c7
    mcr     p15, 0, r0, c6, \region, 0
    .endr
    mov     r0, #0b010
    mcr     p15, 0, r0, c2, c0, 0   @ Regions with the data cache,
    mcr     p15, 0, r0, c2, c0, 1   @ the instruction cache,
    mov     r0, #0b110
    mcr     p15, 0, r0, c3, c0, 0   @ and the write buffer.
    ldr     r0, =0x333
    mcr     p15, 0, r0, c5, c0, 2   @ Full access, for data
    mcr     p15, 0, r0, c5, c0, 3   @ and for instructions.

    ldr     r0, =0x0005307D         @ ITCM, DTCM, both caches and the protection unit on.
    mcr     p15, 0, r0, c1, c0, 0
    ldr     sp, =stack_end
    b       daub_start
    .pool
    .popsection
)");
