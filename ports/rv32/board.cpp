// Any RV32IM in machine mode, with the count of retired instructions as the clock.
#include "common/bare.hpp"

#include <daub/board.hpp>

asm(R"(
    .pushsection .header, "ax"
    .option push
    .option arch, +zicsr
    .global reset
reset:
    la      sp, stack_end
    la      t0, daub_fault
    csrw    mtvec, t0
    tail    daub_start

    .global daub_instructions
daub_instructions:
    rdinstret a0
    ret

    # The two shifts mark the breakpoint as a request. All three must lie in one page.
    .balign 16
    .global daub_semihost
daub_semihost:
    slli    zero, zero, 0x1f
    ebreak
    srai    zero, zero, 7
    ret
    .option pop
    .popsection
)");

extern "C" std::uint32_t daub_instructions();

namespace daub::board {

void prepare() {}

std::uint32_t ticks() {
    return daub_instructions();
}

} // namespace daub::board
