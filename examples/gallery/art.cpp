#include "gallery/art.hpp"

namespace gallery {
namespace {

int noise(int x, int y, int count) {
    std::uint32_t bits = static_cast<std::uint32_t>(x) * 0x9E37'79B1U + static_cast<std::uint32_t>(y);
    bits = (bits ^ bits >> 15) * 0x85EB'CA6BU;
    return static_cast<int>((bits ^ bits >> 13) % static_cast<std::uint32_t>(count));
}

/// From 0 to 1, in lumps `cell` texels wide, repeating every 64.
Fixed lumps(int x, int y, int cell) {
    const auto corner = [&](int right, int down) {
        return Fixed{noise((x / cell + right) % (64 / cell), y / cell + down + cell, 256)} / 255;
    };
    const Fixed across = Fixed{x % cell} / cell;
    return lerp(lerp(corner(0, 0), corner(1, 0), across), lerp(corner(0, 1), corner(1, 1), across),
                Fixed{y % cell} / cell);
}

/// From the middle of a square, in half sides.
Vec2 from_middle(int x, int y, int side) {
    return Vec2{2 * x + 1 - side, 2 * y + 1 - side} / side;
}

int paving_at(int x, int y) {
    const int edge = (x % 16 == 0 || y % 16 == 0 ? 2 : 0) - (x % 16 == 15 || y % 16 == 15 ? 3 : 0);
    return ((x / 16 + y / 16) % 2 == 0 ? 11 : 6) + edge + noise(x, y, 8) / 7;
}

int crate_at(int x, int y) {
    const int depth = std::min({x, y, 31 - x, 31 - y});
    const int slant = std::abs(x + y - 31);
    if (depth == 0 || depth == 4 || (depth > 4 && (slant == 3 || (slant > 3 && x % 6 == 4)))) {
        return 2;
    }
    return (depth < 4 || slant < 3 ? 12 : 7) + noise(x, y / 5, 3);
}

int brick_at(int x, int y) {
    const int along = (x + y / 8 % 2 * 8) % 32;
    if (y % 8 == 7 || along % 16 == 15) {
        return 1;
    }
    return 7 + noise(along / 16, y / 8, 4) + noise(x, y, 2) + (y % 8 == 0 ? 3 : 0);
}

Colour planet_at(int x, int y) {
    const Fixed height = lumps(x, y + 24, 4) * 0.7_fx + lumps(x, y, 2) * 0.3_fx - 0.53_fx;
    if (std::abs(2 * y - 31) + height * 10 > 25) {
        return Colour::hex(0xF0F8FF);
    }
    return height < 0 ? mix(Colour::hex(0x40B0F0), Colour::hex(0x1848B0), -height * 5)
                      : mix(Colour::hex(0x50C050), Colour::hex(0xE0C878), height * 3);
}

Colour tree_at(int x, int y) {
    const int out = std::abs(2 * x - 29);
    if (y < 36 && out <= y % 12 * 3 / 2 + y / 12 * 6 + noise(x, y, 2)) {
        return mix(Colour::hex(0x88E060), Colour::hex(0x106038), Fixed{x + y % 12 + noise(x, y, 6)} / 38);
    }
    return y >= 36 && out < 5 ? Colour::hex(x < 15 ? 0x905830 : 0x603820) : black;
}

Colour hills_at(int x, int y) {
    const Angle way = Angle::turns(Fixed{x} / 96);
    const Fixed depth = y - 13 - 7 * sin(way) - 5 * sin(way * 3);
    return depth < 0 ? black : mix(Colour::hex(0x9080C8), Colour::hex(0x383870), depth / 24);
}

Colour badge_at(int x, int y) {
    const Vec2 at = from_middle(x, y, 32);
    if (length(at) < 0.62_fx) {
        return mix(Colour::hex(0xFFF070), Colour::hex(0xF04830), length(at + Vec2{0.2_fx, 0.2_fx}) * 1.2_fx);
    }
    return Colour::hex(std::min(abs(at.x), abs(at.y)) < 0.12_fx ? 0xF0F0F0 : 0x2868B8);
}

Colour stained_glass_at(int x, int y) {
    const Vec2 at = from_middle(x, y, 64);
    const Fixed radius = length(at);
    const Fixed sector = Fixed::from_raw(static_cast<std::int32_t>(atan2(at.y, at.x).raw >> 16)) * 8;
    if (abs(radius - 0.3_fx) < 0.04_fx || abs(radius - 0.85_fx) < 0.04_fx ||
        (radius > 0.3_fx && abs(sector - round(sector)) * radius < 0.04_fx)) {
        return Colour::hex(0x282828);
    }
    return radius < 0.3_fx ? white
                           : mix(hue(Fixed{floor(sector)} / 8), white, radius < 0.85_fx ? 0.25_fx : 0.7_fx);
}

/// A sky with a sun, over a desert.
Colour mirror_ball_at(int x, int y) {
    const Vec2 at = from_middle(x, y, 64);
    const Fixed height = 0.1_fx - at.y - at.x * at.x / 5 + lumps(x, 0, 4) / 10;
    const Colour land = height > 0 ? mix(Colour::hex(0xE8F0FF), Colour::hex(0x2058C0), height * 1.5_fx)
                                   : mix(Colour::hex(0x301808), Colour::hex(0xE0A050), -height * 1.4_fx);
    return mix(white, land, length(at + Vec2{0.35_fx, 0.5_fx}) * 6 - 0.5_fx);
}

int difference(Colour a, Colour b) {
    return 3 * std::abs(a.red - b.red) + 4 * std::abs(a.green - b.green) + 2 * std::abs(a.blue - b.blue);
}

void draw_sign(Canvas& canvas) {
    canvas.clear(Colour::hex(0x187858));
    canvas.outline({1, 1, 35, 21}, white);
    canvas.text(Font::built_in(), "Daub", 19, 2, {.ink = Colour::hex(0xFFE060), .align = Align::centre});
    canvas.text(Font::built_in(), "37×23", 19, 11, {.align = Align::centre});
}

template <class Texel>
std::vector<Texel> sampled(Size size, auto at) {
    std::vector<Texel> texels(static_cast<std::size_t>(size.width * size.height));
    std::ranges::generate(texels, [&, i = -1]() mutable {
        ++i;
        return static_cast<Texel>(at(i % size.width, i / size.width));
    });
    return texels;
}

} // namespace

Colour mix(Colour from, Colour to, Fixed share) {
    const auto channel = [&](std::uint8_t Colour::*part) {
        return static_cast<std::uint8_t>(round(lerp(from.*part, to.*part, std::clamp<Fixed>(share, 0, 1))));
    };
    return {channel(&Colour::red), channel(&Colour::green), channel(&Colour::blue)};
}

Colour hue(Fixed turn) {
    const auto wave = [turn](Angle peak) {
        return mix(black, white, 0.5_fx + cos(Angle::turns(turn) - peak) * 0.7_fx).red;
    };
    return {wave(0_deg), wave(120_deg), wave(240_deg)};
}

std::array<ShadeRamp, 16> gradient(Colour from, Colour to) {
    std::array<ShadeRamp, 16> ramps{};
    std::ranges::generate(ramps,
                          [&, step = 0]() mutable { return shade_ramp(mix(from, to, Fixed{step++} / 15)); });
    return ramps;
}

Texture Studio::direct(Size size, const std::function<Colour(int, int)>& colour_at) {
    halfwords_.push_back(
        sampled<std::uint16_t>(size, [&](int x, int y) { return colour_at(x, y).to_rgb565(); }));
    return Texture::direct(halfwords_.back(), static_cast<std::size_t>(size.width)).value();
}

Texture Studio::paletted(int side, int bits, Colour dark, Colour light,
                         const std::function<int(int, int)>& step_at) {
    const auto pair_at = [&](int x, int y) { return step_at(2 * x, y) | step_at(2 * x + 1, y) << 4; };
    bytes_.push_back(bits == 8 ? sampled<std::uint8_t>({side, side}, step_at)
                               : sampled<std::uint8_t>({side / 2, side}, pair_at));
    ramps_.push_back(gradient(dark, light));
    const auto make = bits == 8 ? Texture::indexed : Texture::indexed4;
    return make(bytes_.back(), static_cast<std::size_t>(side), ramps_.back(), Encoding::rgb565).value();
}

Texture Studio::with_alphas(const Texture& texture, const std::function<Fixed(int, int)>& alpha_at) {
    bytes_.push_back(sampled<std::uint8_t>({texture.shape.width, texture.shape.height}, [&](int x, int y) {
        return mix(black, white, alpha_at(x, y)).red;
    }));
    return texture.with_alphas(bytes_.back()).value();
}

Texture Studio::with_mipmaps(const Texture& texture) {
    Texture result = texture;
    const auto* first = static_cast<const std::uint16_t*>(texture.texels);
    std::vector<std::uint16_t>& levels = halfwords_.emplace_back(first, first + texture.shape.texel_count());
    for (int side = texture.shape.width; side > 1; side /= 2) {
        const std::uint16_t* const above = &levels[result.shape.first_texel(result.shape.mipmaps++)];
        const auto pair = [&](int x, int y) {
            return mix(Colour::from_rgb565(above[y * side + x]), Colour::from_rgb565(above[y * side + x + 1]),
                       0.5_fx);
        };
        const auto level = sampled<std::uint16_t>({side / 2, side / 2}, [&](int x, int y) {
            return mix(pair(2 * x, 2 * y), pair(2 * x, 2 * y + 1), 0.5_fx).to_rgb565();
        });
        levels.insert(levels.end(), level.begin(), level.end());
    }
    result.texels = levels.data();
    return result;
}

Texture Studio::drawn(Size size, const std::function<void(Canvas&)>& draw) {
    auto& texels = halfwords_.emplace_back(static_cast<std::size_t>(size.width * size.height));
    const Surface surface{texels.data(), size.width, size.height, rgb565};
    Canvas canvas{surface};
    draw(canvas);
    return surface.as_texture().value();
}

FittedPalette::FittedPalette(const Surface& picture)
    : Palette{.colours = &colours_, .nearest = &nearest_, .shades = &shades_, .fog_colour = black} {
    const auto pixels = sampled<Colour>(picture.size, [&](int x, int y) { return picture.colour_at(x, y); });
    // Each entry is the colour that is farthest from all before it.
    std::vector<int> gaps(pixels.size(), 1 << 20);
    std::vector<int> misses(nearest_.size(), 1 << 20);
    for (unsigned index = 0; index < colours_.size(); ++index) {
        const Colour chosen = pixels[static_cast<std::size_t>(std::ranges::max_element(gaps) - gaps.begin())];
        colours_[index] = chosen.to_rgb565();
        std::ranges::transform(pixels, gaps, gaps.begin(), [&](Colour pixel, int gap) {
            return std::min(gap, difference(pixel, chosen));
        });
        for (unsigned i = 0; i < nearest_.size(); ++i) {
            const int miss =
                difference(Colour::from_rgb565(static_cast<std::uint16_t>(i >> 5 << 6 | (i & 31))), chosen);
            if (miss < misses[i]) {
                misses[i] = miss;
                nearest_[i] = static_cast<std::uint8_t>(index);
            }
        }
    }
    for (std::size_t i = 0; i < shades_.size(); ++i) {
        std::ranges::transform(shade_ramp(Colour::from_rgb565(colours_[i])), shades_[i].begin(),
                               [&](std::uint16_t shade) { return index_of_rgb565(shade); });
    }
}

Art::Art() {
    paving = studio.paletted(32, 8, Colour::hex(0x283048), Colour::hex(0xE0E4E8), paving_at);
    crate = studio.paletted(32, 8, Colour::hex(0x402008), Colour::hex(0xFFC870), crate_at);
    bricks = studio.paletted(32, 4, Colour::hex(0x382828), Colour::hex(0xFF9870), brick_at);
    planet = studio.direct({64, 32}, planet_at);
    sign = studio.drawn({37, 23}, draw_sign);
    badge = studio.direct({32, 32}, badge_at);
    grid = studio.with_mipmaps(studio.direct(
        {32, 32}, [](int x, int y) { return Colour::hex(x % 8 == 0 || y % 8 == 0 ? 0xFFF8E0 : 0x205080); }));
    tree = studio.direct({30, 44}, tree_at);
    hills = studio.direct({96, 40}, hills_at);
    cloud = studio.with_alphas(
        studio.direct({64, 64},
                      [](int x, int y) {
                          return mix(white, Colour::hex(0xA0B0D8), Fixed{y - 40} / 30 + lumps(x, y, 8) / 2);
                      }),
        [](int x, int y) { return (1 - length(from_middle(x, y, 64))) * (lumps(x, y, 8) * 2 + 0.6_fx); });
    glow = studio.direct({32, 32}, [](int x, int y) {
        const Fixed near = std::max<Fixed>(1 - length(from_middle(x, y, 32)), 0);
        return mix(black, white, near * near * 2);
    });
    stained_glass = studio.direct({64, 64}, stained_glass_at);
    mirror_ball = studio.direct({64, 64}, mirror_ball_at);
}

} // namespace gallery
