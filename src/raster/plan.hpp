// Chooses the shader or the stages that paint a look.
#pragma once

#include "raster/program.hpp"
#include <daub/pass.hpp>
#include <daub/style.hpp>

namespace daub::raster {

/// What multiplies the texture, or stands in for it.
enum class Colouring : std::uint8_t {
    uniform, ///< White on a texture, and otherwise Paint::pixel.
    grey,    ///< One value. Only on a texture.
    rgb,     ///< Three.
};

/// All that decides how a polygon's pixels are worked out. Its pointers are only read while planning.
struct Recipe {
    const Texture* texture = nullptr;
    const Texture* sphere_map = nullptr;
    const Toon* toon = nullptr;
    const Fog* fog = nullptr;
    Colouring colouring = Colouring::uniform;
    Blend blend = Blend::replace;
    std::uint8_t alpha = 255; ///< Not read if the corners have alphas.
    bool corner_alpha = false;
    bool keyed = false;
    bool dither = false;
    bool doubled = false;

    [[nodiscard]] bool has_texel_alpha() const {
        return blend != Blend::replace && texture != nullptr && texture->alphas != nullptr;
    }
};

/// Where a recipe's values go in each corner's Values.
struct Slots {
    static constexpr std::uint8_t none = 255;

    std::uint8_t uv = none; ///< 0 if there is a texture.
    std::uint8_t sphere_uv = none;
    std::uint8_t fog = none;
    std::uint8_t shade =
        none; ///< Also for a uniform colouring on a paletted texture, which takes full brightness.
    std::uint8_t rgb = none;
    std::uint8_t toon = none;
    std::uint8_t alpha = none;
    /// From this up to the paint's count, each value is to be padding_value.
    std::uint8_t count = 0;
};

inline constexpr std::int32_t padding_value = 0x8000;

/// From a texture coordinate's raw value to a corner's Value.
struct UvScale {
    std::int32_t across;
    std::int32_t down;

    [[gnu::always_inline]] void set(std::int32_t* values, Vec2 uv) const {
        values[0] = uv.x.raw * across;
        values[1] = uv.y.raw * down;
    }
};

/// What a texture's shape needs, whatever is done with it.
Effects effects_of(const TextureShape& shape);

Effects effects_of(Blend blend, bool has_alpha);

/// A paint's loops and its program. It takes over 2 KiB, and serves one paint at a time.
class Plan {
public:
    /// Sets the paint's filler, counts and texture, and gives the effects that the surface's format lacks for
    /// that. If there are any, the paint cannot be used. `origin` is the surface's place in the whole
    /// display.
    Effects make(const Surface& target, Point origin, const Recipe& wanted, Paint& result);

    /// Makes the paint read another level of its texture.
    void use_level(const Texture& texture, int level, Paint& result);

    [[nodiscard]] const Slots& slots() const { return slots_; }
    [[nodiscard]] UvScale uv_scale() const { return uv_scale_; }
    [[nodiscard]] UvScale sphere_scale() const { return sphere_scale_; }

    // The rest is for a format's planners, which run in turn during make.

    /// Whether the recipe needs this effect and no other but the basic ones.
    [[nodiscard]] bool is_only(Effects effect) const { return needs_ - Effects::basic == effect; }

    /// Ends the planning, with a shader in place of the stages.
    void choose(const Filler& shader) { shader_ = &shader; }

    void add(const Step& step) { program.steps[program.step_count++] = step; }

    /// A stage that changes the colour lane.
    void change(Step::Stage stage, std::uint8_t slot = 0, std::uint32_t parameter = 0,
                Lane under = Lane::extra) {
        add({stage, Lane::colour, under, Lane::colour, slot, nullptr, parameter});
    }

    /// The stages that fetch texels, by whether the texture is regular and then by their bits / 8.
    std::array<std::array<Step::Stage, 3>, 2> fetchers;
    const Surface* surface;
    const Recipe* recipe;
    Paint* paint;
    bool has_opacities;    ///< The opacity lane holds something that no stage has used yet.
    bool has_shaded;       ///< The fetch has looked up the ramps too.
    bool has_loaded_under; ///< The extra lane holds the surface's colours.
    Program program;

private:
    void assign_slots();

    Slots slots_;
    UvScale uv_scale_;
    UvScale sphere_scale_;
    Effects needs_;
    const Filler* shader_;
};

} // namespace daub::raster
