#include "catch.hpp"
#include "meter/pipeline.hpp"
#include "source/scratch.hpp"

using namespace daub::meter;

namespace {

using Code = std::vector<std::uint32_t>;

std::uint64_t cycles(const Code& code, Timing (*decode)(std::uint32_t), std::uint32_t cpsr = 0) {
    Pipeline pipeline;
    std::uint64_t sum = 0;
    for (const std::uint32_t op : code) {
        sum += pipeline.issue(decode(op), cpsr);
    }
    return sum;
}

} // namespace

TEST_CASE("ARM instructions take their documented cycles") {
    const auto [text, code, expected] = GENERATE(table<std::string, Code, std::uint64_t>({
        {"add r0, r1, r2, lsl #2", {0xe0810102}, 1},
        {"add r0, r1, r2, lsl r3", {0xe0810312}, 2},
        {"clz r0, r1", {0xe16f0f11}, 1},
        {"b .", {0xeafffffe}, 3},
        {"bx lr", {0xe12fff1e}, 3},
        {"mov pc, lr", {0xe1a0f00e}, 3},
        {"ldr pc, [r1]", {0xe591f000}, 5},
        {"ldr r0, [r1, r2]", {0xe7910002}, 1},
        {"ldr r0, [r1, r2, lsl #2]", {0xe7910102}, 2},
        {"stm r0, {r1}", {0xe8800002}, 2},
        {"stm r0, {r1-r4}", {0xe880001e}, 4},
        {"pop {r4, pc}", {0xe8bd8010}, 6},
        {"smulbb r0, r1, r2", {0xe1600281}, 1},
        {"mul r0, r1, r2", {0xe0000291}, 2},
        {"muls r0, r1, r2", {0xe0100291}, 4},
        {"smull r0, r3, r1, r2", {0xe0c30291}, 3},
        {"ldr r0, [r1]; add r3, r0, #1", {0xe5910000, 0xe2803001}, 3},
        {"ldr r0, [r1]; mov r3, #1", {0xe5910000, 0xe3a03001}, 2},
        {"ldrb r0, [r1]; add r3, r0, #1", {0xe5d10000, 0xe2803001}, 4},
        {"ldrh r0, [r1]; mov r3, #1; add r3, r0, #1", {0xe1d100b0, 0xe3a03001, 0xe2803001}, 4},
        {"ldm r4, {r0, r1}; add r3, r0, #1", {0xe8940003, 0xe2803001}, 3},
        {"ldm r4, {r0, r1}; add r3, r1, #1", {0xe8940003, 0xe2813001}, 4},
        {"mul r0, r1, r2; add r3, r0, #1", {0xe0000291, 0xe2803001}, 4},
        {"mul r0, r1, r2; mla r3, r1, r2, r0", {0xe0000291, 0xe0230291}, 4},
        {"ldr r0, [r1]; mla r3, r1, r2, r0", {0xe5910000, 0xe0230291}, 4},
        {"ldreq r0, [r1] (fails); add r3, r0, #1", {0x05910000, 0xe2803001}, 2},
    }));
    CAPTURE(text);
    CHECK(cycles(code, arm_timing) == expected);
}

TEST_CASE("Thumb instructions take the cycles of their ARM twins") {
    const auto [text, code, expected] = GENERATE(table<std::string, Code, std::uint64_t>({
        {"adds r0, r1, r2", {0x1888}, 1},
        {"lsls r0, r1", {0x4088}, 2},
        {"muls r0, r1", {0x4348}, 4},
        {"bx lr", {0x4770}, 3},
        {"bl", {0xf000, 0xf800}, 4},
        {"beq (fails)", {0xd0fe}, 1},
        {"bne", {0xd1fe}, 3},
        {"push {r4, r5, lr}", {0xb530}, 3},
        {"pop {r4, pc}", {0xbd10}, 6},
        {"ldr r0, [r1]; adds r0, #1", {0x6808, 0x3001}, 3},
        {"ldrh r0, [r1]; adds r0, #1", {0x8808, 0x3001}, 4},
    }));
    CAPTURE(text);
    CHECK(cycles(code, thumb_timing) == expected);
}

TEST_CASE("a branch costs three cycles only when its condition holds") {
    // For each condition from EQ to LE, bit NZCV is set where it holds.
    constexpr std::array holds{0xf0f0U, 0x0f0fU, 0xccccU, 0x3333U, 0xff00U, 0x00ffU, 0xaaaaU,
                               0x5555U, 0x0c0cU, 0xf3f3U, 0xaa55U, 0x55aaU, 0x0a05U, 0xf5faU};
    for (std::uint32_t condition = 0; condition < holds.size(); ++condition) {
        for (std::uint32_t flags = 0; flags < 16; ++flags) {
            CAPTURE(condition, flags);
            CHECK(cycles({condition << 28 | 0x0a000000}, arm_timing, flags << 28) ==
                  1 + 2 * (holds[condition] >> flags & 1));
        }
    }
}

TEST_CASE("the meter refuses a floating-point instruction") {
    CHECK_REFUSED(arm_timing(0xee300a00), "0xee300a00 is not modelled");
}
