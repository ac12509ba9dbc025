// Displays, textures and scenes for the tests of effects. This part is in integers alone, and builds for
// devices too.
#pragma once

#include <daub/mesh_builder.hpp>
#include <daub/renderer.hpp>

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <vector>

namespace daub::effects_test {

struct Display {
    const char* name;
    const PixelFormat* format;
    const Palette* palette;
    bool is_grey; ///< It shows only greys, but finely enough to tell a wrong formula.
    int rounding; ///< How far one rounding to its colours can move a channel.
};

/// Each encoding, and indexed8 with a colour cube and with greys, with and without the optional tables.
std::span<const Display> displays();

/// What the palettes' fog tables are made for.
inline constexpr Colour table_fog{206, 206, 206};

/// Pixels with guards round them.
class Screen {
public:
    /// They start in a pattern of blocks.
    Screen(const Display& display, Size size, int padding = 0);

    [[nodiscard]] Surface surface() const;
    [[nodiscard]] Colour at(int x, int y) const { return surface().colour_at(x, y); }
    [[nodiscard]] std::uint32_t pixel(int x, int y) const;
    [[nodiscard]] bool guards_hold() const;

    friend bool operator==(const Screen& a, const Screen& b) { return a.words_ == b.words_; }

private:
    const Display* display_;
    Size size_;
    int stride_;
    mutable std::vector<std::uint32_t> words_;
};

/// Seeded values that suit a display, and the owner of the arrays that scenes point to. Compilers evaluate a
/// call's arguments in different orders, so draw at most once in each.
class Kit {
public:
    Kit(const Display& own_display, std::uint32_t seed) : display{own_display}, state_{seed * 2654435761U} {}

    /// Both ends are included.
    int between(int low, int high);
    bool one_in(int count) { return between(1, count) == 1; }
    std::uint8_t byte(int low = 0, int high = 255) { return static_cast<std::uint8_t>(between(low, high)); }
    Fixed number(Fixed low, Fixed high) { return lerp(low, high, Fixed::from_raw(between(0, 65535))); }
    Vec3 within(Fixed half) { return {number(-half, half), number(-half, half), number(-half, half)}; }
    Colour colour(int low = 0, int high = 255);
    Transform turn(int most_degrees);

    /// Of random colours, of which one is black and another is the key. A display's own encoding is the
    /// default.
    Texture texture(Size size, int bits, std::optional<Encoding> encoding = {}, int mipmaps = 0);
    Texture with_alphas(const Texture& texture);
    std::span<const ShadeRamp> ramps(std::span<const Colour> colours, Encoding encoding);

    template <class T>
    std::span<T> keep(std::vector<T> values) {
        const auto kept = std::make_shared<std::vector<T>>(std::move(values));
        kept_.push_back(kept);
        return *kept;
    }

    const Display& display;

private:
    std::uint32_t state_;
    std::vector<std::shared_ptr<void>> kept_;
};

struct Polygon {
    Look look;
    std::vector<Vertex> corners;
};

/// Faces along `across` x `up`, and shows the whole texture.
Polygon panel(const Look& look, const Vec3& centre, const Vec3& across, const Vec3& up);

Mesh build(const std::vector<Polygon>& polygons, Kit& kit);

struct Item {
    enum class Form : std::uint8_t {
        mesh,
        deforming_mesh, ///< Triangles that were built in another shape, and then moved to their places.
        primitives,     ///< The polygons are of one look and one size.
        sprites,        ///< In the look of the one polygon, which has no corners.
    };

    std::vector<Polygon> polygons;
    Transform to_world{};
    Style style{};
    DrawOptions options{};
    Form form = Form::mesh;
    std::vector<Sprite> sprites{};
    SpriteSize sprite_size = SpriteSize::world;
};

struct Shot {
    Pass pass;
    std::vector<Item> items{};
};

struct Scene {
    Panel panel;
    std::vector<Shot> shots{};

    /// The kit keeps the meshes.
    void submit(Renderer& renderer, Kit& kit) const;

    /// With ample memory.
    Report draw(const Screen& screen) const;
};

/// One unit at z = 0 is a pixel, and (x, -y) is measured from the picture's top left corner.
Camera pixel_camera(Size size);

/// Faces the pixel camera.
Polygon tile(const Look& look, const Rect& rect, Fixed z = 0);

} // namespace daub::effects_test
