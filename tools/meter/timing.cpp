#include "meter/timing.hpp"

#include "meter/hex.hpp"

#include <algorithm>
#include <bit>
#include <stdexcept>

namespace daub::meter {
namespace {

using std::uint32_t;

constexpr uint32_t sp = 13;
constexpr uint32_t lr = 14;
constexpr uint32_t pc = 15;
constexpr uint32_t branch_cycles = 3;

constexpr uint32_t field(uint32_t op, int shift, int width) {
    return (op >> shift) & ((1U << width) - 1);
}
constexpr bool bit(uint32_t op, int n) {
    return field(op, n, 1) != 0;
}
constexpr uint32_t only(uint32_t number) {
    return 1U << number;
}

// The set of the one register named by four bits, or by Thumb's three.
constexpr uint32_t reg(uint32_t op, int shift) {
    return only(field(op, shift, 4));
}
constexpr uint32_t low_reg(uint32_t op, int shift) {
    return only(field(op, shift, 3));
}

Timing plain(uint32_t cycles, uint32_t reads = 0) {
    Timing timing;
    timing.cycles = cycles;
    timing.reads = reads;
    return timing;
}

Timing with_late(Timing timing, uint32_t number, uint32_t latency = 1) {
    timing.late = number;
    timing.latency = latency;
    return timing;
}

Timing single_transfer(bool load, bool word, uint32_t data, uint32_t address_registers) {
    if (!load) {
        return plain(1, address_registers | only(data));
    }
    if (data == pc) {
        return plain(5, address_registers);
    }
    return with_late(plain(1, address_registers), data, word ? 1 : 2);
}

// Registers move one a cycle, lowest first: a store waits only for the first, and only the last is late.
Timing block_transfer(bool load, uint32_t address_registers, uint32_t list) {
    const auto count = static_cast<uint32_t>(std::popcount(list));
    if (!load) {
        return plain(std::max(count, 2U), address_registers | (list & -list));
    }
    if (bit(list, pc)) {
        return plain(count + 4, address_registers);
    }
    if (count < 2) {
        return plain(2, address_registers);
    }
    return with_late(plain(count, address_registers), static_cast<uint32_t>(31 - std::countl_zero(list)));
}

Timing product(uint32_t op, uint32_t cycles, uint32_t accumulates, bool sets_flags) {
    Timing timing = plain(cycles + (sets_flags ? 2 : 0), reg(op, 0) | reg(op, 8));
    timing.accumulates = accumulates;
    timing.multiply = true;
    return sets_flags ? timing : with_late(timing, field(op, 16, 4));
}

Timing halfword_product(uint32_t op) {
    switch (field(op, 21, 2)) {
    case 0: // SMLAxy
        return product(op, 1, reg(op, 12), false);
    case 1: // SMULWy, SMLAWy
        return product(op, 1, bit(op, 5) ? 0 : reg(op, 12), false);
    case 2: // SMLALxy
        return product(op, 2, reg(op, 12) | reg(op, 16), false);
    default: // SMULxy
        return product(op, 1, 0, false);
    }
}

Timing halfword_or_doubleword_transfer(uint32_t op) {
    const uint32_t data = field(op, 12, 4);
    const uint32_t address_registers = reg(op, 16) | (bit(op, 22) ? 0 : reg(op, 0));
    if (bit(op, 20) || !bit(op, 6)) {
        return single_transfer(bit(op, 20), false, data, address_registers);
    }
    Timing timing = block_transfer(!bit(op, 5), address_registers, 3U << data);
    timing.doubleword = true;
    return timing;
}

Timing word_or_byte_transfer(uint32_t op) {
    const bool register_offset = bit(op, 25);
    Timing timing = single_transfer(bit(op, 20), !bit(op, 22), field(op, 12, 4),
                                    reg(op, 16) | (register_offset ? reg(op, 0) : 0));
    if (register_offset && field(op, 4, 8) != 0) {
        ++timing.cycles;
    } // The offset is scaled.
    return timing;
}

Timing data_processing(uint32_t op) {
    const uint32_t opcode = field(op, 21, 4);
    const bool moves = opcode == 13 || opcode == 15;
    const bool compares = opcode >= 8 && opcode <= 11;
    const bool immediate = bit(op, 25);
    Timing timing = plain(1, (moves ? 0 : reg(op, 16)) | (immediate ? 0 : reg(op, 0)));
    if (!immediate && bit(op, 4)) { // A shift by a register.
        timing.reads |= reg(op, 8);
        ++timing.cycles;
    }
    if (field(op, 12, 4) == pc && !compares) {
        timing.cycles += branch_cycles - 1;
    }
    return timing;
}

// The encodings overlap, so the narrower patterns come first.
Timing arm_timing_if_run(uint32_t op) {
    const auto is = [op](uint32_t mask, uint32_t pattern) { return (op & mask) == pattern; };
    if (is(0x0e000000, 0x0a000000)) { // B, BL, BLX
        return plain(branch_cycles);
    }
    if (is(0xf0000000, 0xf0000000) || is(0x0f000000, 0x0f000000)) { // PLD, SVC
        return plain(1);
    }
    if (is(0x0fffffd0, 0x012fff10)) { // BX, BLX to a register
        return plain(branch_cycles, reg(op, 0));
    }
    if (is(0x0fc000f0, 0x00000090)) { // MUL, MLA
        return product(op, 2, bit(op, 21) ? reg(op, 12) : 0, bit(op, 20));
    }
    if (is(0x0f8000f0, 0x00800090)) { // SMULL, UMULL, SMLAL, UMLAL
        return product(op, 3, bit(op, 21) ? reg(op, 12) | reg(op, 16) : 0, bit(op, 20));
    }
    if (is(0x0f900090, 0x01000080)) {
        return halfword_product(op);
    }
    if (is(0x0f9000f0, 0x01000050)) { // QADD, QSUB, QDADD, QDSUB
        return with_late(plain(1, reg(op, 0) | reg(op, 16)), field(op, 12, 4));
    }
    if (is(0x0fff0ff0, 0x016f0f10)) { // CLZ
        return plain(1, reg(op, 0));
    }
    if (is(0x0fb00ff0, 0x01000090)) { // SWP
        return with_late(plain(2, reg(op, 0) | reg(op, 16)), field(op, 12, 4));
    }
    if (is(0x0e000090, 0x00000090)) {
        return halfword_or_doubleword_transfer(op);
    }
    if (is(0x0d900000, 0x01000000)) { // MRS, MSR
        return plain(2);
    }
    if (is(0x0c000000, 0x00000000)) {
        return data_processing(op);
    }
    if (is(0x0c000000, 0x04000000)) {
        return word_or_byte_transfer(op);
    }
    if (is(0x0e000000, 0x08000000)) { // LDM, STM
        return block_transfer(bit(op, 20), reg(op, 16), field(op, 0, 16));
    }
    throw std::runtime_error{"the coprocessor or floating-point instruction " + hex(op) + " is not modelled"};
}

// Thumb encodings below 0x4800.
Timing thumb_arithmetic(uint32_t op) {
    if (op < 0x1800) { // Shift by a constant
        return plain(1, low_reg(op, 3));
    }
    if (op < 0x2000) { // ADD, SUB with three operands
        return plain(1, low_reg(op, 3) | (bit(op, 10) ? 0 : low_reg(op, 6)));
    }
    if (op < 0x4000) { // MOV, then CMP, ADD, SUB, with a constant
        return plain(1, op < 0x2800 ? 0 : low_reg(op, 8));
    }
    if (op < 0x4400) { // Two low registers
        const uint32_t opcode = field(op, 6, 4);
        const bool shifts = (opcode >= 2 && opcode <= 4) || opcode == 7;
        const bool multiplies = opcode == 13; // It always sets the flags.
        return plain(1U + (shifts ? 1 : 0) + (multiplies ? 3 : 0), low_reg(op, 0) | low_reg(op, 3));
    }
    const uint32_t opcode = field(op, 8, 2); // ADD, CMP, MOV, BX with any registers
    const uint32_t target = field(op, 0, 3) | field(op, 7, 1) << 3;
    const bool branches = opcode == 3 || (opcode != 1 && target == pc);
    return plain(branches ? branch_cycles : 1, reg(op, 3) | (opcode < 2 ? only(target) : 0));
}

// Thumb encodings from 0x4800 up to 0xa000.
Timing thumb_transfer(uint32_t op) {
    if (op < 0x5000) { // From the literal pool
        return single_transfer(true, true, field(op, 8, 3), 0);
    }
    if (op < 0x6000) { // Register offset
        return single_transfer(op >= 0x5600, field(op, 9, 3) == 4, field(op, 0, 3),
                               low_reg(op, 3) | low_reg(op, 6));
    }
    if (op < 0x9000) { // Constant offset
        return single_transfer(bit(op, 11), op < 0x7000, field(op, 0, 3), low_reg(op, 3));
    }
    return single_transfer(bit(op, 11), true, field(op, 8, 3), only(sp));
}

} // namespace

Timing arm_timing(uint32_t op) {
    Timing timing = arm_timing_if_run(op);
    timing.condition = std::min(field(op, 28, 4), condition_always);
    return timing;
}

Timing thumb_timing(uint32_t op) {
    if (op < 0x4800) {
        return thumb_arithmetic(op);
    }
    if (op < 0xa000) {
        return thumb_transfer(op);
    }
    const bool load = bit(op, 11);
    if ((op & 0xf600) == 0xb400) { // PUSH, POP
        return block_transfer(load, only(sp), field(op, 0, 8) | field(op, 8, 1) << (load ? pc : lr));
    }
    if ((op & 0xf000) == 0xc000) { // LDM, STM
        return block_transfer(load, low_reg(op, 8), field(op, 0, 8));
    }
    if (op >= 0xd000 && op < 0xde00) { // Conditional branch
        Timing timing = plain(branch_cycles);
        timing.condition = field(op, 8, 4);
        return timing;
    }
    const bool first_half_of_call = (op & 0xf800) == 0xf000;
    return plain(op >= 0xe000 && !first_half_of_call ? branch_cycles : 1);
}

} // namespace daub::meter
