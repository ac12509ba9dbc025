// The ARM926 of a Versatile/PB from reset: vectors, caches, the clock, the console and the command line.
#include "common/semihost.hpp"

#include <daub/board.hpp>

#include <array>
#include <cstdio>

asm(R"(
    .pushsection .header, "ax"
    .arm
    .global reset
reset:
    msr     cpsr_c, #0xD3           @ Supervisor mode, with no interrupts.
    adr     r0, vectors             @ Copy the vectors and their handlers to address 0.
    mov     r1, #0
    ldmia   r0!, {r2-r9}
    stmia   r1!, {r2-r9}
    ldmia   r0, {r2-r8}
    stmia   r1, {r2-r8}
    msr     cpsr_c, #0xDF           @ System mode, whose lr survives a semihosting call.
    ldr     sp, =stack_end
    b       daub_start

vectors:
    b       fault
    b       fault
    b       nobody_listens
    .rept   5
    b       fault
    .endr
nobody_listens:
    mvn     r0, #0
    movs    pc, lr
fault:
    msr     cpsr_c, #0xDF
    ldr     sp, 1f
    ldr     pc, 2f
1:  .word   stack_end - 256
2:  .word   daub_fault

    .global daub_semihost
    .type   daub_semihost, %function
daub_semihost:
    svc     0x123456
    bx      lr
    .pool
    .popsection
)");

/// Newlib's, which opens stdin, stdout and stderr.
extern "C" void initialise_monitor_handles();

namespace daub::board {
namespace {

constexpr std::uintptr_t counter = 0x1000'005C;
constexpr std::uintptr_t uart_data = 0x101F'1000;
constexpr std::uintptr_t uart_flags = 0x101F'1018;
constexpr std::uint32_t uart_full = 1 << 5;

/// The data cache works only with the MMU on, so each megabyte is mapped onto itself.
void enable_caches() {
    constexpr std::uint32_t open_section = 0xC12;
    constexpr std::uint32_t write_back = 0x00C;
    constexpr std::uint32_t ram_megabytes = 32;
    constexpr std::uint32_t mmu_and_both_caches = 0x1005;
    alignas(16384) static std::array<std::uint32_t, 4096> sections;
    for (std::uint32_t i = 0; i != sections.size(); ++i) {
        sections[i] = i << 20 | open_section | (i < ram_megabytes ? write_back : 0);
    }
    asm volatile(R"(
    1:  mrc     p15, 0, APSR_nzcv, c7, c14, 3   @ Write back whatever a boot loader's cache holds.
        bne     1b
        mov     r0, #0
        mcr     p15, 0, r0, c7, c10, 4          @ Drain the write buffer.
        mcr     p15, 0, r0, c7, c7, 0           @ Empty the caches
        mcr     p15, 0, r0, c8, c7, 0           @ and the TLB.
        mcr     p15, 0, %0, c2, c0, 0
        mov     r0, #1
        mcr     p15, 0, r0, c3, c0, 0           @ Domain 0 obeys the table.
        mrc     p15, 0, r0, c1, c0, 0
        orr     r0, r0, %1
        mcr     p15, 0, r0, c1, c0, 0
    )"
                 :
                 : "r"(sections.data()), "r"(mmu_and_both_caches)
                 : "r0", "cc", "memory");
}

/// Splits the emulator's or debugger's command line at spaces.
void read_arguments() {
    static std::array<char, 1024> line;
    static std::array<char*, line.size() / 2 + 1> words;
    if (semihost::call(semihost::Operation::command_line, line.data(), line.size() - 1) != 0) {
        return;
    }
    initialise_monitor_handles();
    std::size_t count = 0;
    for (char* next = line.data(); *next != '\0'; ++next) {
        if (*next == ' ') {
            *next = '\0';
        } else if (next == line.data() || next[-1] == '\0') {
            words[count++] = next;
        }
    }
    arguments = words.data();
}

void send(char character) {
    while ((at(uart_flags) & uart_full) != 0) {
    }
    at(uart_data) = static_cast<unsigned char>(character);
}

} // namespace

void prepare() {
    enable_caches();
    read_arguments();
}

std::uint32_t ticks() {
    return at(counter);
}

void print(std::string_view line) {
    for (const char character : line) {
        send(character);
    }
    send('\r');
    send('\n');
}

void exit(int status) {
    std::fflush(nullptr);
    semihost::exit(status);
}

extern "C" [[noreturn]] void daub_fault() {
    print("the processor faulted");
    semihost::exit(1);
}

} // namespace daub::board
