// The compiler calls this for every 64-bit product, such as that of two Fixed. libgcc's own is compiled C
// that takes about 45 instructions; this takes 23.
asm(R"(
    .pushsection .text.__aeabi_lmul, "ax"
    .syntax unified
    .thumb
    .weak   __aeabi_lmul
    .thumb_func
__aeabi_lmul:                   @ r1:r0 x r3:r2
    push    {r4, lr}
    muls    r1, r2
    muls    r3, r0
    adds    r1, r3              @ The high words reach only the high word.
    lsrs    r3, r0, #16
    lsrs    r4, r2, #16
    muls    r3, r4
    adds    r1, r3
    lsrs    r3, r0, #16
    uxth    r0, r0
    uxth    r2, r2
    muls    r3, r2
    muls    r4, r0
    muls    r0, r2
    lsls    r2, r3, #16
    lsrs    r3, #16
    adds    r0, r2
    adcs    r1, r3
    lsls    r2, r4, #16
    lsrs    r4, #16
    adds    r0, r2
    adcs    r1, r4
    pop     {r4, pc}
    .popsection
)");
