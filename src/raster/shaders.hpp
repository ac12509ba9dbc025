// The pixel loops. A shader packs a pixel's values into a Cursor that one addition steps. Packing is
// linear, so steps and starting points are packed and combined in the same way.
#pragma once

#include "math/isa.hpp"
#include "raster/polygon.hpp"

#include <bit>

namespace daub::raster {

/// u and v in 64 bits: u in the top 22, as a fraction of the width, then ten bits of texel row and 16 of
/// its fraction. One rotation of the top word brings column and row together as a texel's index.
/// The lowest 16 bits are free for a shade.
constexpr std::uint64_t pack_texel(std::int32_t u, std::int32_t v) {
    return (static_cast<std::uint64_t>(u) << 42) + (static_cast<std::uint64_t>(v) << 16);
}

/// A step taken `n` times, forwards or backwards.
constexpr std::uint64_t times(std::uint64_t step, std::int32_t n) {
    return step * static_cast<std::uint64_t>(n);
}

template <class Texel>
class Sampler {
public:
    explicit Sampler(const Texture& texture)
        : texels_{static_cast<const std::byte*>(texture.texels)}, rotation_{32 - texture.width_bits -
                                                                            std::countr_zero(sizeof(Texel))},
          mask_{((1U << (texture.width_bits + texture.height_bits)) - 1) * std::uint32_t{sizeof(Texel)}} {}

    [[gnu::always_inline]] std::uint32_t operator()(std::uint64_t cursor) const {
        const std::uint32_t offset = std::rotr(static_cast<std::uint32_t>(cursor >> 32), rotation_) & mask_;
        return *reinterpret_cast<const Texel*>(texels_ + offset);
    }

private:
    const std::byte* texels_;
    int rotation_;
    std::uint32_t mask_;
};

/// A shader's loop, for those that have no faster way than pixel by pixel.
template <class Shader, class Cursor>
[[gnu::always_inline]] inline void paint_each(const Shader& shader, std::uint16_t* pixels, std::int32_t count,
                                              Cursor cursor, Cursor step) {
    if ((count & 1) != 0) {
        *pixels++ = static_cast<std::uint16_t>(shader(cursor));
        cursor = cursor + step;
    }
    // Two at a time, so that each pixel's work fills the other's load delays.
    for (count >>= 1; count != 0; --count, pixels += 2) {
        const std::uint32_t first = shader(cursor);
        cursor = cursor + step;
        const std::uint32_t second = shader(cursor);
        cursor = cursor + step;
        pixels[0] = static_cast<std::uint16_t>(first);
        pixels[1] = static_cast<std::uint16_t>(second);
    }
}

class GouraudShader {
public:
    static constexpr std::size_t value_count = 3;

    struct Cursor {
        std::uint32_t red_blue;
        std::uint32_t green;

        friend Cursor operator+(Cursor a, Cursor b) { return {a.red_blue + b.red_blue, a.green + b.green}; }
        friend Cursor operator*(Cursor a, std::uint32_t n) { return {a.red_blue * n, a.green * n}; }
        friend Cursor times(Cursor a, std::int32_t n) { return a * static_cast<std::uint32_t>(n); }
    };

    explicit GouraudShader(const Paint& /*paint*/) {}

    static Cursor pack(const std::int32_t* values) {
        return {static_cast<std::uint32_t>((values[0] << 16) + values[2]),
                static_cast<std::uint32_t>(values[1] << 16)};
    }

    std::uint32_t operator()(Cursor cursor) const {
        const std::uint32_t red_blue = cursor.red_blue & 0xF800F800U;
        return red_blue >> 16 | red_blue >> 11 | cursor.green >> 26 << 5;
    }

    [[gnu::always_inline]] void paint(std::uint16_t* pixels, std::int32_t count, Cursor cursor,
                                      Cursor step) const {
        paint_each(*this, pixels, count, cursor, step);
    }
};

class TexturedShader {
public:
    static constexpr std::size_t value_count = 2;
    using Cursor = std::uint64_t;

    explicit TexturedShader(const Paint& paint) : sample_{paint.texture} {}

    static Cursor pack(const std::int32_t* values) { return pack_texel(values[0], values[1]); }

    /// Stores pairs, because halfword stores would be slower than the loop.
    [[gnu::always_inline]] void paint(std::uint16_t* pixels, std::int32_t count, Cursor cursor,
                                      Cursor step) const {
        const auto next = [&] {
            const std::uint32_t texel = sample_(cursor);
            cursor += step;
            return texel;
        };
        const auto next_pair = [&] {
            const std::uint32_t first = next();
            store_pair(pixels, first | next() << 16);
            pixels += 2;
        };
        if ((reinterpret_cast<std::uintptr_t>(pixels) & 2U) != 0) {
            *pixels++ = static_cast<std::uint16_t>(next());
            --count;
        }
        if ((count & 2) != 0) {
            next_pair();
        }
        for (std::int32_t fours = count >> 2; fours != 0; --fours) {
            next_pair();
            next_pair();
        }
        if ((count & 1) != 0) {
            *pixels = static_cast<std::uint16_t>(sample_(cursor));
        }
    }

private:
    Sampler<std::uint16_t> sample_;
};

class ShadedShader {
public:
    static constexpr std::size_t value_count = 3;
    using Cursor = std::uint64_t;

    explicit ShadedShader(const Paint& paint) : sample_{paint.texture}, ramps_{paint.texture.ramps} {}

    static Cursor pack(const std::int32_t* values) {
        return pack_texel(values[0], values[1]) + static_cast<std::uint64_t>(values[2]);
    }

    std::uint32_t operator()(Cursor cursor) const { return ramps_[sample_(cursor)][cursor >> 11 & 31U]; }

    [[gnu::always_inline]] void paint(std::uint16_t* pixels, std::int32_t count, Cursor cursor,
                                      Cursor step) const {
        paint_each(*this, pixels, count, cursor, step);
    }

private:
    Sampler<std::uint8_t> sample_;
    const ShadeRamp* ramps_;
};

class TintedShader {
public:
    static constexpr std::size_t value_count = 5;

    struct Cursor {
        std::uint64_t texel;
        GouraudShader::Cursor tint;

        friend Cursor operator+(Cursor a, Cursor b) { return {a.texel + b.texel, a.tint + b.tint}; }
        friend Cursor operator*(Cursor a, std::uint32_t n) { return {a.texel * n, a.tint * n}; }
        friend Cursor times(Cursor a, std::int32_t n) {
            return {raster::times(a.texel, n), times(a.tint, n)};
        }
    };

    explicit TintedShader(const Paint& paint)
        : sample_direct_{paint.texture}, sample_indexed_{paint.texture}, ramps_{paint.texture.ramps} {}

    static Cursor pack(const std::int32_t* values) {
        return {pack_texel(values[0], values[1]), GouraudShader::pack(values + 2)};
    }

    std::uint32_t operator()(Cursor cursor) const {
        const std::uint32_t texel =
            ramps_ != nullptr ? ramps_[sample_indexed_(cursor.texel)].back() : sample_direct_(cursor.texel);
        // 33 / 1024 and 65 / 4096 stand for 1 / 31 and 1 / 63.
        const std::uint32_t red = ((texel >> 11) * (cursor.tint.red_blue >> 27) * 33 + 512) >> 10;
        const std::uint32_t green = ((texel >> 5 & 63U) * (cursor.tint.green >> 26) * 65 + 2048) >> 12;
        const std::uint32_t blue = ((texel & 31U) * (cursor.tint.red_blue >> 11 & 31U) * 33 + 512) >> 10;
        return red << 11 | green << 5 | blue;
    }

    void paint(std::uint16_t* pixels, std::int32_t count, Cursor cursor, Cursor step) const {
        for (; count != 0; --count, cursor = cursor + step) {
            *pixels++ = static_cast<std::uint16_t>((*this)(cursor));
        }
    }

private:
    Sampler<std::uint16_t> sample_direct_;
    Sampler<std::uint8_t> sample_indexed_;
    const ShadeRamp* ramps_;
};

} // namespace daub::raster
