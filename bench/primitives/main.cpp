// daub-primitives.elf
// Compares each inline-assembly primitive with its portable definition, bit for bit. It runs on the cycle
// meter, which also refuses an unaligned access.
#include "math/isa.hpp"
#include "primitives/compare.hpp"
#include "raster/shaders.hpp"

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

void compare_sums_of_products(Inputs& inputs) {
    for (int trial = 0; trial < trials; ++trial) {
        const std::array<std::int32_t, 4> row{inputs.word(), inputs.word(), inputs.word(), inputs.word()};
        const auto [x, y, z] = std::array{inputs.word(), inputs.word(), inputs.word()};
        require(isa::multiply_add_word_half(x, y, z) == portable::multiply_add_word_half(x, y, z),
                "multiply_add_word_half", x, y);
        const auto low = static_cast<std::uint32_t>(x);
        const auto high = static_cast<std::uint32_t>(y);
        std::array words{row.data(), row.data(), row.data(), row.data()};
        require(isa::add_word_halves<3>(words[0], low, high, z) ==
                        portable::add_word_halves<3>(words[1], low, high, z) &&
                    isa::add_word_halves<4>(words[2], low, high, z) ==
                        portable::add_word_halves<4>(words[3], low, high, z) &&
                    words[0] == words[1] && words[2] == words[3],
                "add_word_halves", x, y);
        require(isa::weigh(x, row[0], y, row[1]) == portable::weigh(x, row[0], y, row[1]), "weigh", x, y);
        Matrix matrix{{row, {inputs.word(), y, inputs.word(), z}, {z, inputs.word(), x, inputs.word()}}};
        require(isa::apply_matrix(matrix, x, y, z) == portable::apply_matrix(matrix, x, y, z), "apply_matrix",
                x, y);
        for (std::array<std::int32_t, 4>& own : matrix) {
            own = {own[0] >> 16, own[1] >> 16, own[2] >> 16, own[3]};
        }
        require(isa::apply_short_matrix(matrix, x, y, z) == portable::apply_short_matrix(matrix, x, y, z),
                "apply_short_matrix", x, y);
        const std::int64_t product = portable::long_product(x, y);
        require(isa::long_product(x, y) == product, "long_product", x, y);
        require(isa::add_product(product, z, row[0]) == portable::add_product(product, z, row[0]),
                "add_product", z, row[0]);
        const auto [factor, sum] =
            std::array{std::uint64_t{low} << 32 | high, std::uint64_t{inputs.bits()} << 32 | low};
        const auto times = static_cast<std::uint32_t>(z);
        require(isa::multiply_add_long(factor, times, sum) == portable::multiply_add_long(factor, times, sum),
                "multiply_add_long", x, z);
    }
}

void compare_fills(Inputs& inputs) {
    compare_stores("fill_short", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
        const std::uint32_t pair = (inputs.bits() >> 16) * 0x1'0001U;
        raster::loops::fill_short(actual, count, pair);
        raster::portable_loops::fill_short(expected, count, pair);
        return true;
    });
    compare_stores(
        "fill_trapezoid", 0, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
            // Three rows laid along one, of which the first may run backwards.
            const std::uint32_t pair = (inputs.bits() >> 16) * 0x1'0001U;
            const raster::Trapezoid part{count << 13, -(count << 12), count << 12, count << 13, 3};
            raster::Lines<std::uint16_t> actual_lines{Surface{actual, count / 4, 3, rgb565}, 0};
            raster::Lines<std::uint16_t> expected_lines{Surface{expected, count / 4, 3, rgb565}, 0};
            raster::loops::fill_trapezoid(actual_lines, part, pair);
            raster::portable_loops::fill_trapezoid(expected_lines, part, pair);
            return actual_lines.line - reinterpret_cast<std::uintptr_t>(actual) ==
                   expected_lines.line - reinterpret_cast<std::uintptr_t>(expected);
        });
    compare_stores("fill_long", 8, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
        const std::uint32_t pair = (inputs.bits() >> 16) * 0x1'0001U;
        raster::loops::fill_long(actual, count, pair);
        raster::portable_loops::fill_long(expected, count, pair);
        return true;
    });
}

void compare_edges(Inputs& inputs) {
    for (std::int32_t count = 1; count != 40; ++count) {
        std::array<std::array<std::int32_t, 84>, 2> ends{};
        const auto [x, step] = std::array{inputs.word(), inputs.word()};
        raster::loops::walk_edge(&ends[0][1], count, x, step);
        raster::portable_loops::walk_edge(&ends[1][1], count, x, step);
        require(ends[0] == ends[1], "walk_edge", count, step);
    }
}

/// Four rows laid along one, with random ends, so that some are empty or run backwards.
template <class Sample, class Assembly, class Portable>
void compare_sweeps(const char* name, const Sample& sample, Inputs& inputs, Assembly assembly,
                    Portable portable) {
    if constexpr (!std::is_same_v<decltype(Sample::rotation), int>) {
        compare_stores(name, 4, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
            const int width = count / 4;
            const auto cursor = [&] { return raster::TexelCursor{inputs.bits()} << 32 | inputs.bits(); };
            const auto end = [&] {
                return static_cast<std::int32_t>(inputs.bits() %
                                                 static_cast<std::uint32_t>((width + 1) << 16));
            };
            std::array<raster::Row, 5> table;
            std::ranges::generate(table, [&] { return raster::Row{end() / 2, end()}; });
            const raster::Rows rows{table.data(), &table.back(), 0};
            raster::Sweep<std::uint16_t, raster::TexelCursor> sweep{
                cursor(), cursor(), cursor(), {Surface{expected, width, 4, rgb565}, 0}, rows};
            sweep.run(portable);
            sweep.lines = {Surface{actual, width, 4, rgb565}, 0};
            assembly(sweep, sample);
            return true;
        });
    }
}

void compare_row_loops(const raster::Texels& texture, Inputs& inputs) {
    raster::with_sampler<std::uint16_t>(texture, [&](auto sample) {
        compare_sweeps(
            "copy_rows", sample, inputs,
            [](const auto& sweep, const auto& own) { raster::loops::copy_rows(sweep, own); },
            [&](auto... run) { raster::portable_loops::copy_texels(run..., sample); });
    });
    raster::with_sampler<std::uint8_t>(texture, [&](auto sample) {
        compare_sweeps(
            "shade_rows", sample, inputs,
            [&](const auto& sweep, const auto& own) { raster::loops::shade_rows(sweep, own, texture.ramps); },
            [&](auto... run) { raster::portable_loops::shade_texels(run..., sample, texture.ramps); });
    });
}

void compare_keyed_loop(const raster::Texels& texture, Inputs& inputs) {
    const raster::Sampler<std::uint8_t> sample{texture};
    const auto cursor = [&] { return raster::TexelCursor{inputs.bits()} << 32 | inputs.bits(); };
    compare_stores(
        "shade_keyed_texels", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
            const auto [start, step] = std::array{cursor(), cursor()};
            const std::uint32_t key =
                sample(start + step * (inputs.bits() % static_cast<std::uint32_t>(count)));
            raster::loops::shade_keyed_texels(actual, count, start, step, sample, texture.ramps, key);
            raster::portable_loops::shade_keyed_texels(expected, count, start, step, sample, texture.ramps,
                                                       key);
            return true;
        });
}

template <bool Doubled>
void compare_byte_loops(const raster::Texels& texture, Inputs& inputs) {
    const raster::Sampler<std::uint8_t> sample{texture};
    const auto cursor = [&] { return raster::TexelCursor{inputs.bits()} << 32 | inputs.bits(); };
    compare_stores("shade_bytes", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
        // The shade's step is small enough to stay on one level, or nearly.
        const auto [start, step] = std::array{cursor(), (cursor() << 16) + inputs.bits() % 32 - 16};
        raster::loops::shade_bytes<Doubled>(actual, count, start, step, sample, texture.ramps);
        raster::portable_loops::shade_bytes<Doubled>(expected, count, start, step, sample, texture.ramps);
        return true;
    });
    compare_stores("copy_bytes", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
        const auto [start, step] = std::array{cursor(), cursor()};
        raster::loops::copy_bytes<Doubled>(actual, count, start, step, sample);
        raster::portable_loops::copy_bytes<Doubled>(expected, count, start, step, sample);
        return true;
    });
}

using Colours = raster::PackedColours<Encoding::rgb565>;

void compare_blending_loops(const raster::Texels& texture, Inputs& inputs) {
    const auto cursor = [&] { return raster::TexelCursor{inputs.bits()} << 32 | inputs.bits(); };
    raster::with_sampler<std::uint16_t>(texture, [&](auto sample) {
        compare_stores("add_texels", 1, inputs,
                       [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
                           auto [at, step] = std::array{cursor(), cursor()};
                           const int first = raster::starts_mid_pair(actual) ? 1 : 0;
                           raster::loops::add_texels(actual + first, count / 2, at, step, sample);
                           for (int i = first; i != first + count / 2 * 2; ++i, at += step) {
                               expected[i] = static_cast<std::uint16_t>(
                                   raster::portable_loops::add_pairs(sample(at), expected[i]));
                           }
                           return true;
                       });
        if constexpr (!std::is_same_v<decltype(sample.rotation), int>) {
            compare_stores(
                "mix_texels", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
                    auto [at, step] = std::array{cursor(), cursor()};
                    raster::loops::mix_texels(actual, count, at, step, sample, texture.alphas);
                    for (int i = 0; i != count; ++i, at += step) {
                        const std::uint32_t weight = raster::weight_of(texture.alphas[sample.offset(at) / 2]);
                        expected[i] =
                            static_cast<std::uint16_t>(Colours::mix(expected[i], sample(at), weight));
                    }
                    return true;
                });
        }
    });
}

void compare_tint(Inputs& inputs) {
    compare_stores("tint_pixels", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
        const auto ramp = [&](int bits) {
            const auto [first, last] = std::array{inputs.bits() >> (32 - bits), inputs.bits() >> (32 - bits)};
            return raster::Ramp{static_cast<std::int32_t>(first),
                                static_cast<std::int32_t>(last - first) / count};
        };
        const auto [red, green, blue] = std::array{ramp(24), ramp(19), ramp(24)};
        raster::loops::tint_pixels(actual, actual, count, red, green, blue);
        for (int i = 0; i != count; ++i) {
            expected[i] = static_cast<std::uint16_t>(Colours::tint(
                expected[i], red.at + i * red.step, green.at + i * green.step, blue.at + i * blue.step));
        }
        return true;
    });
}

/// Every width, so that both constant and variable rotations run.
void compare_texture_loops(Inputs& inputs) {
    constexpr int texel_bits = 10;
    static std::array<std::uint16_t, 1 << texel_bits> texels;
    static std::array<ShadeRamp, 256> ramps;
    const auto half = [&] { return static_cast<std::uint16_t>(inputs.bits() >> 16); };
    const auto cursor = [&] { return raster::TexelCursor{inputs.bits()} << 32 | inputs.bits(); };
    std::ranges::generate(texels, half);
    for (ShadeRamp& ramp : ramps) {
        std::ranges::generate(ramp, half);
    }
    for (std::uint8_t width_bits = 0; width_bits <= texel_bits; ++width_bits) {
        const raster::Texels texture{texels.data(), ramps.data(),
                                     reinterpret_cast<const std::uint8_t*>(texels.data()), width_bits,
                                     static_cast<std::uint8_t>(texel_bits - width_bits)};
        compare_stores(
            "copy_texels", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
                const auto [start, step] = std::array{cursor(), cursor()};
                raster::with_sampler<std::uint16_t>(texture, [&, start = start, step = step](auto sample) {
                    raster::loops::copy_texels(actual, count, start, step, sample);
                });
                raster::portable_loops::copy_texels(expected, count, start, step,
                                                    raster::Sampler<std::uint16_t>{texture});
                return true;
            });
        compare_blending_loops(texture, inputs);
        compare_row_loops(texture, inputs);
        compare_keyed_loop(texture, inputs);
        compare_byte_loops<false>(texture, inputs);
        compare_byte_loops<true>(texture, inputs);
        compare_stores(
            "shade_texels", 1, inputs, [&](std::uint16_t* actual, std::uint16_t* expected, int count) {
                const auto [start, step] = std::array{cursor(), cursor()};
                raster::with_sampler<std::uint8_t>(texture, [&, start = start, step = step](auto sample) {
                    raster::loops::shade_texels(actual, count, start, step, sample, ramps.data());
                });
                raster::portable_loops::shade_texels(expected, count, start, step,
                                                     raster::Sampler<std::uint8_t>{texture}, ramps.data());
                return true;
            });
    }
}

void compare_pairs(Inputs& inputs) {
    for (int i = 0; i < 20000; ++i) {
        const auto a = static_cast<std::uint32_t>(inputs.word());
        const auto b = static_cast<std::uint32_t>(inputs.word());
        require(raster::loops::add_pairs(a, b) == raster::portable_loops::add_pairs(a, b), "add_pairs",
                static_cast<long>(a), static_cast<long>(b));
        const std::uint32_t c = inputs.bits();
        require(isa::multiply_add_pairs(a, b, c) == portable::multiply_add_pairs(a, b, c),
                "multiply_add_pairs", static_cast<long>(a), static_cast<long>(b));
    }
}

} // namespace

int main() {
    // The meter refuses a program without the markers, and the linker drops them unless they are called.
    meter_begin();
    meter_end();

    Inputs inputs;
    compare_multiply_word_half(inputs);
    compare_dot_word_halves(inputs);
    compare_sums_of_products(inputs);
    compare_fills(inputs);
    compare_edges(inputs);
    compare_pairs(inputs);
    compare_tint(inputs);
    compare_texture_loops(inputs);
    return EXIT_SUCCESS;
}
