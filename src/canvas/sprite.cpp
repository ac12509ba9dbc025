#include "canvas/sprite.hpp"

#include "canvas/axis.hpp"
#include "raster/shading.hpp"

namespace daub::canvas {
namespace {

/// The most columns that are painted at once.
constexpr int strip_width = 126;

struct Run {
    std::uint8_t left;
    std::uint8_t right;
};

/// One row of a strip. Its columns count from a pixel that starts a pair in memory.
struct Row {
    alignas(4) std::array<std::uint16_t, strip_width + 2> colours;
    std::array<Run, strip_width / 2 + 1> runs;
    const Run* runs_end;
};

struct Reader {
    const void* texels;
    const ShadeRamp* ramps;
    std::uint32_t shade;
    std::uint32_t key; ///< Above any texel if nothing is keyed.
    std::int32_t u;
    std::int32_t step;
    int fraction_bits;
    int left;
    int right;
};

/// `first` is the index of the first texel in the texture's row.
template <int Bits>
[[gnu::always_inline]] inline void read_row(const Reader& shared, std::int32_t first, Row& row) {
    const Reader own = shared; // A copy, which the stores cannot alias.
    const auto* const bytes =
        static_cast<const std::uint8_t*>(own.texels) + (Bits == 4 ? 0 : first * (Bits / 8));
    const auto texel_at = [&](std::int32_t u) -> std::uint32_t {
        const std::int32_t x = u >> own.fraction_bits;
        if constexpr (Bits == 4) {
            return bytes[(first + x) >> 1] >> ((first + x) & 1) * 4 & 15U;
        }
        return Bits == 8 ? bytes[x] : reinterpret_cast<const std::uint16_t*>(bytes)[x];
    };
    std::uint16_t* const colours = row.colours.data();
    std::uint16_t* const end = colours + own.right;
    std::uint16_t* colour = colours + own.left;
    std::int32_t u = own.u;
    Run* run = row.runs.data();
    do {
        std::uint32_t texel = texel_at(u);
        if (texel != own.key) {
            run->left = static_cast<std::uint8_t>(colour - colours);
            do {
                *colour = Bits == 16 ? static_cast<std::uint16_t>(texel) : own.ramps[texel][own.shade];
                u += own.step;
            } while (++colour != end && (texel = texel_at(u)) != own.key);
            run++->right = static_cast<std::uint8_t>(colour - colours);
        }
        u += own.step;
    } while (++colour < end);
    row.runs_end = run;
}

void read_nibbles(const Reader& reader, std::int32_t first, Row& row) {
    read_row<4>(reader, first, row);
}

// What an 8-bit display uses is hot, so that a port can place it in fast RAM.
[[gnu::hot]] void read_bytes(const Reader& reader, std::int32_t first, Row& row) {
    read_row<8>(reader, first, row);
}

void read_colours(const Reader& reader, std::int32_t first, Row& row) {
    read_row<16>(reader, first, row);
}

/// Stores no single byte. `first` is the index of the pair that holds column 0.
[[gnu::hot]] void store_indices(const Row& row, void* pixels, std::ptrdiff_t first) {
    using Pair [[gnu::may_alias]] = std::uint16_t;
    const Run* const runs_end = row.runs_end;
    for (const Run* run = row.runs.data(); run != runs_end; ++run) {
        const Run own = *run;
        const std::uint16_t* colour = row.colours.data() + own.left;
        Pair* pair = static_cast<Pair*>(pixels) + (first + (own.left >> 1));
        if ((own.left & 1) != 0) {
            *pair = static_cast<Pair>((*pair & 0xFF) | *colour++ << 8);
            ++pair;
        }
        for (const std::uint16_t* const end = row.colours.data() + (own.right & ~1); colour < end;
             colour += 2) {
            *pair++ = static_cast<Pair>((colour[0] & 0xFF) | colour[1] << 8);
        }
        if ((own.right & 1) != 0) {
            *pair = static_cast<Pair>((*pair & 0xFF00) | (*colour & 0xFF));
        }
    }
}

/// `first` is the index of the pixel in column 0.
void store_colours(const Row& row, void* pixels, std::ptrdiff_t first) {
    using Pair [[gnu::may_alias]] = std::uint32_t;
    struct [[gnu::may_alias]] Burst {
        std::array<std::uint32_t, 4> pairs;
    };
    const Run* const runs_end = row.runs_end;
    for (const Run* run = row.runs.data(); run != runs_end; ++run) {
        const std::uint16_t* colour = row.colours.data() + run->left;
        std::uint16_t* pixel = static_cast<std::uint16_t*>(pixels) + (first + run->left);
        int count = run->right - run->left;
        if ((run->left & 1) != 0) {
            *pixel++ = *colour++;
            --count;
        }
        for (; count >= 8; count -= 8, pixel += 8, colour += 8) {
            *reinterpret_cast<Burst*>(pixel) = *reinterpret_cast<const Burst*>(colour);
        }
        for (; count >= 2; count -= 2, pixel += 2, colour += 2) {
            *reinterpret_cast<Pair*>(pixel) = *reinterpret_cast<const Pair*>(colour);
        }
        if (count != 0) {
            *pixel = *colour;
        }
    }
}

/// As the Blitter has them, so that both choose the same texels.
int fraction_bits_of(int width) {
    const bool regular = (width & (width - 1)) == 0;
    return u_bits - raster::side_bits(static_cast<std::uint32_t>(regular ? width : width + 1));
}

} // namespace

bool is_sprite(const Canvas& canvas, const Texture& texture, const Rect& source, const Rect& place,
               const BlitStyle& style) {
    const Surface& band = canvas.band();
    const PixelFormat& format = *band.format;
    const TextureShape& shape = texture.shape;
    const bool indexed = format.encoding == Encoding::indexed8;
    const bool repeats_rows = place.height - place.height / 3 > source.height;
    const bool pays =
        shape.bits == 4 || (indexed ? style.keyed || repeats_rows : style.keyed && repeats_rows);
    const bool replaces =
        style.blend ? style.blend == Blend::replace : texture.alphas == nullptr && style.alpha == 255;
    const bool shaded = texture.ramps != nullptr ? raster::is_grey(style.tint) : style.tint == white;
    const bool in_pairs =
        (band.stride & 1) == 0 && (!indexed || (reinterpret_cast<std::uintptr_t>(band.pixels) & 1) == 0);
    const Effects needs =
        (style.keyed ? Effects::key : Effects::none) | (shape.bits == 4 ? Effects::four_bit : Effects::none);
    return pays && replaces && shaded && in_pairs && shape.encoding == format.encoding &&
           !any((any(needs) ? needs : Effects::lit_textures) - format.effects) && Target{canvas}.is_upright();
}

void draw_sprite(const Canvas& canvas, const Texture& texture, const Rect& source, const Rect& place,
                 const Area& area, const BlitStyle& style) {
    const Surface& band = canvas.band();
    const TextureShape& shape = texture.shape;
    const bool indexed = band.format->encoding == Encoding::indexed8;
    const auto read = shape.bits == 8 ? read_bytes : (shape.bits == 4 ? read_nibbles : read_colours);
    const auto store = indexed ? store_indices : store_colours;
    const int halving = indexed ? 1 : 0; // From a pixel's index to what `store` takes.
    const int skew = indexed ? 0 : static_cast<int>(reinterpret_cast<std::uintptr_t>(band.pixels) >> 1 & 1);

    const int bits = fraction_bits_of(shape.width);
    const Axis u{source.x, source.width, place.x, place.width, style.flip_x, bits};
    const Axis v{source.y, source.height, place.y, place.height, style.flip_y, v_bits};
    const auto shade = static_cast<std::uint32_t>(
        raster::level_value<5>(style.tint.green, raster::full_brightness) >> 11 & 31);
    Row row;
    for (std::int32_t x = area.left; x < area.right; x += strip_width) {
        const int left = (x + skew) & 1;
        const Reader reader{texture.texels,
                            texture.ramps,
                            shade,
                            style.keyed ? shape.key : ~0U,
                            u.at(x),
                            u.step,
                            bits,
                            left,
                            left + raster::smaller(area.right - x, strip_width)};
        std::ptrdiff_t first = (std::ptrdiff_t{area.top - canvas.top()} * band.stride + x - left) >> halving;
        const std::ptrdiff_t stride = band.stride >> halving;
        std::int32_t down = v.at(area.top);
        for (std::int32_t y = area.top, last = -1; y != area.bottom; ++y, down += v.step, first += stride) {
            if (down >> v_bits != last) {
                last = down >> v_bits;
                read(reader, last * shape.width, row);
            }
            store(row, band.pixels, first);
        }
    }
}

} // namespace daub::canvas
