// daub-primitives.elf
// Compares each inline-assembly primitive with its portable definition, bit for bit. It runs on the cycle
// meter, which also refuses an unaligned access.
#include "math/isa.hpp"
#include "primitives/compare.hpp"

#if !defined(__ARM_FEATURE_DSP) || defined(__thumb__)
#error "Without ARM state and ARMv5TE, portable definitions would be compared with themselves"
#endif

extern "C" void meter_begin();
extern "C" void meter_end();

namespace {

using namespace daub;
using namespace daub::primitives;

constexpr int trials = 20'000;

void compare_multiply_word_half(Inputs& inputs) {
    for (int trial = 0; trial < trials; ++trial) {
        const std::int32_t a = inputs.word();
        const std::int32_t b = inputs.word();
        require(isa::multiply_word_half(a, b) == portable::multiply_word_half(a, b), "multiply_word_half", a,
                b);
    }
}

void compare_dot_word_halves(Inputs& inputs) {
    struct alignas(4) Padded {
        std::array<std::int16_t, 3> halves;
        std::int16_t after; ///< Loaded with the third half, and must not count.
    };
    const auto half = [&] { return static_cast<std::int16_t>(inputs.half()); };
    for (int trial = 0; trial < trials; ++trial) {
        const Padded padded{{half(), half(), half()}, half()};
        const auto [x, y, z] = std::array{inputs.word(), inputs.word(), inputs.word()};
        require(isa::dot_word_halves(x, y, z, padded.halves) ==
                    portable::dot_word_halves(x, y, z, padded.halves),
                "dot_word_halves", x, padded.halves[0]);
    }
}

void compare_fill_pixels(Inputs& inputs) {
    compare_stores("fill_pixels", 0, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
        const std::uint32_t pair = (inputs.bits() >> 16) * 0x1'0001U;
        isa::fill_pixels(actual, count, pair);
        portable::fill_pixels(expected, count, pair);
        return true;
    });
}

} // namespace

int main() {
    // The meter refuses a program without the markers, and the linker drops them unless they are called.
    meter_begin();
    meter_end();

    Inputs inputs;
    compare_multiply_word_half(inputs);
    compare_dot_word_halves(inputs);
    compare_fill_pixels(inputs);
    return EXIT_SUCCESS;
}
