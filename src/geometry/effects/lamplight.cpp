#include "geometry/effects/lamplight.hpp"

#include "raster/shading.hpp"

namespace daub::geometry {
namespace {

using raster::full_brightness;
using Kind = Lamp::Kind;

/// A lamp's strength is in Q12.
constexpr std::int32_t most_strength = (8 << 12) - 1;

Ints unit_q14(const Longs& v) {
    return (unit(v) + Ints{1 << 15, 1 << 15, 1 << 15}) >> 16;
}

std::int32_t cosine(const Ints& a, const Ints& b) {
    return raster::smaller((a.x * b.x + a.y * b.y + a.z * b.z + (1 << 13)) >> 14, full_brightness);
}

/// Of a base from 0 to 1.
std::int32_t power(std::int32_t base, std::uint32_t exponent) {
    std::int32_t result = 1 << 30;
    for (std::int32_t square = base << 16; exponent != 0; exponent >>= 1) {
        result = (exponent & 1) != 0 ? multiply_high(result, square) << 2 : result;
        square = multiply_high(square, square) << 2;
    }
    return result >> 16;
}

Ints halfway(const View& view, const Ints& towards) {
    return unit_q14(widen(towards - (view.forward >> 16)));
}

std::int32_t saturated(std::int64_t strength) {
    return static_cast<std::int32_t>(std::clamp<std::int64_t>(strength, -most_strength, most_strength));
}

/// At a distance in Q14.
std::int32_t attenuated(const Lamp& lamp, std::int32_t distance) {
    const auto term = [distance](std::int64_t factor) {
        return std::clamp<std::int64_t>(factor, 0, INT32_MAX) * distance >> 14;
    };
    const Vec3& by = lamp.attenuation;
    const std::int64_t divisor = by.x.raw + term(by.y.raw + term(by.z.raw));
    return saturated(quotient(lamp.intensity.raw, std::max<std::int64_t>(divisor, 1), 12));
}

void place(const QueuedPass& pass, LampSet& set) {
    std::span<const Lamp> lamps = pass.settings.lamps;
    if (lamps.empty()) {
        const Fixed ambient = Fixed::from_raw(pass.view.ambient << 2);
        set.of_sun = {{{.kind = Kind::ambient, .intensity = ambient},
                       {.intensity = 1 - ambient, .direction = pass.settings.light.direction}}};
        lamps = set.of_sun;
    }
    set.view = &pass.view;
    set.count = 0;
    set.is_grey = set.is_distant = true;
    for (const Lamp& lamp : lamps) {
        PlacedLamp& placed = set.lamps[set.count++] = {&lamp, channels_of(lamp.colour), {}, {}, 0};
        set.is_grey = set.is_grey && raster::is_grey(lamp.colour);
        set.is_distant = set.is_distant && lamp.kind <= Kind::directional;
        if (lamp.kind == Kind::directional || lamp.kind == Kind::spot) {
            placed.towards = unit_q14(-widen(raw(lamp.direction)));
            placed.halfway = halfway(pass.view, placed.towards);
            placed.spot_limit = raster::larger(cos(lamp.spot_angle).raw >> 2, 0);
        }
    }
}

/// What one lamp that is not ambient gives back, before its colour. Sets its strength.
Ints reflect(const LampSet& set, const PlacedLamp& placed, const Reflectance& surface, const Ints& normal,
             const Ints& position, std::int32_t& strength) {
    const Lamp& lamp = *placed.lamp;
    Ints towards = placed.towards;
    if (lamp.kind != Kind::directional) {
        const Longs way = ((widen(raw(lamp.position)) - widen(raw(set.view->eye))) >> 2) - widen(position);
        towards = unit_q14(way);
        const std::int64_t distance = (way.x * towards.x + way.y * towards.y + way.z * towards.z) >> 14;
        strength = attenuated(lamp, detail::saturate(distance).raw);
    }
    if (lamp.kind == Kind::spot) {
        const std::int32_t off_axis = cosine(towards, placed.towards);
        strength = off_axis < placed.spot_limit ? 0 : strength * power(off_axis, lamp.spot_exponent) >> 14;
    }
    const std::int32_t facing = cosine(normal, towards);
    if (facing <= 0 || strength == 0) {
        return {};
    }
    const Ints diffuse = product(surface.diffuse, {facing, facing, facing});
    if (!surface.has_highlight) {
        return diffuse;
    }
    const Ints middle = lamp.kind == Kind::directional ? placed.halfway : halfway(*set.view, towards);
    const std::int32_t shine = power(raster::larger(cosine(normal, middle), 0), surface.shininess);
    return diffuse + product(surface.specular, {shine, shine, shine});
}

Ints light(const LampSet& set, const Reflectance& surface, const Ints& normal, const Ints& position) {
    Ints sum = surface.emissive;
    for (const PlacedLamp& placed : std::span{set.lamps}.first(set.count)) {
        if ((placed.lamp->scope & surface.scope) == 0) {
            continue;
        }
        std::int32_t strength =
            raster::smaller(raster::larger(placed.lamp->intensity.raw >> 4, -most_strength), most_strength);
        const Ints own = product(placed.lamp->kind == Kind::ambient
                                     ? surface.ambient
                                     : reflect(set, placed, surface, normal, position, strength),
                                 placed.colour);
        sum = sum + (Ints{own.x * strength, own.y * strength, own.z * strength} >> 12);
    }
    const auto held = [](std::int32_t channel) {
        return raster::smaller(raster::larger(channel, 0), full_brightness);
    };
    return {held(sum.x), held(sum.y), held(sum.z)};
}

} // namespace

constinit const Lamplight lamplight{place, light};

} // namespace daub::geometry
