// A GBA ROM that paints 8-bit spans of 1 to 5 pixels into video memory, which spoils the neighbour of any
// byte that is stored alone, and compares them with the same spans in ordinary memory.
#include <daub/board.hpp>
#include <daub/polygon.hpp>
#include <daub/renderer.hpp>

#include <array>

namespace {

using namespace daub;

constexpr Size size{16, 2};
constexpr std::size_t pixel_count = 32;

// The palette is 32 greys, eight times over. Spans are of the first 32 and what lies round them of the rest.
std::array<std::uint16_t, 256> colours;
std::array<std::uint8_t, 32768> nearest;
std::array<ShadeRamp, 256> shades;
constexpr Palette palette{&colours, &nearest, &shades, nullptr, {}};

constexpr std::array<std::uint8_t, 4> texels{9, 0, 21, 30};
constexpr Texture texture{
    texels.data(),
    shades.data(),
    nullptr,
    {.width = 4, .height = 1, .ramp_count = 31, .bits = 8, .encoding = Encoding::indexed8}};

void make_palette() {
    for (std::size_t i = 0; i != colours.size(); ++i) {
        colours[i] = static_cast<std::uint16_t>(i % 32 * 0x841);
        for (std::size_t level = 0; level != shades[i].size(); ++level) {
            shades[i][level] = static_cast<std::uint16_t>(i % 32 * (level + 1) / 32);
        }
    }
    for (std::size_t i = 0; i != nearest.size(); ++i) {
        nearest[i] = static_cast<std::uint8_t>(i % 32);
    }
}

constexpr std::uint8_t old_pixel(std::size_t index) {
    return static_cast<std::uint8_t>(100 + 3 * index);
}

struct Case {
    const char* name;
    bool textured;
    Finish finish{};
    bool graded = false;
};

constexpr std::array<Case, 10> cases{{{"flat", false},
                                      {"graded", false, {}, true},
                                      {"textured", true},
                                      {"shaded", true, {}, true},
                                      {"keyed", true, {.keyed = true}},
                                      {"half", true, {Blend::half}},
                                      {"flat half", false, {Blend::half}},
                                      {"added", true, {Blend::add}},
                                      {"alpha", true, {Blend::alpha, 99}},
                                      {"keyed and subtracted", true, {Blend::subtract, 255, true}}}};

enum class Way : std::uint8_t { screen_polygon, mesh, doubled_mesh, clipped_mesh, background };

void paint(const Surface& surface, const Case& own, Way way, const Rect& span, std::span<std::byte> memory) {
    const Rect shape = way == Way::clipped_mesh ? Rect{0, 0, size.width, size.height} : span;
    const Colour right = own.graded ? Colour{99, 99, 99} : white;
    const std::array<ScreenVertex, 4> corners{{{{shape.x, 2}, {0, 1}},
                                               {{shape.x + shape.width, 2}, {1, 1}, right},
                                               {{shape.x + shape.width, 0}, {1, 0}, right},
                                               {{shape.x, 0}, {0, 0}}}};
    if (way == Way::screen_polygon) {
        (void)(own.textured ? draw_polygon(surface, corners, texture, own.finish)
                            : draw_polygon(surface, corners, own.finish));
        return;
    }
    std::array<Vec3, 4> positions{};
    std::array<Vec2, 4> uvs{};
    std::array<Colour, 4> tints{};
    for (std::size_t i = 0; i != corners.size(); ++i) {
        positions[i] = {corners[i].position.x - size.width / 2, 1 - corners[i].position.y, -5};
        uvs[i] = corners[i].uv;
        tints[i] = corners[i].colour;
    }
    Renderer renderer{memory};
    renderer.begin(size, Pass{.camera = Camera::parallel({}, size.height),
                              .clip = way >= Way::clipped_mesh ? std::optional{span} : std::nullopt,
                              .background = way == Way::background ? std::optional{white} : std::nullopt,
                              .doubled_texels = way == Way::doubled_mesh});
    if (way != Way::background) {
        renderer.draw(
            Primitives{.kind = Primitive::quads, .positions = positions, .uvs = uvs, .colours = tints},
            {.lighting = Lighting::none,
             .texture = own.textured ? std::optional{texture} : std::nullopt,
             .finish = own.finish});
    }
    renderer.flush(surface);
}

/// Adds to `painted` the pixels that changed.
bool is_sound(std::uint16_t* video, const Case& own, Way way, const Rect& span, std::span<std::byte> memory,
              int& painted) {
    alignas(4) std::array<std::uint8_t, pixel_count> plain{};
    for (std::size_t i = 0; i != pixel_count; i += 2) {
        plain[i] = old_pixel(i);
        plain[i + 1] = old_pixel(i + 1);
        static_cast<volatile std::uint16_t*>(video)[i / 2] =
            static_cast<std::uint16_t>(plain[i] | plain[i + 1] << 8);
    }
    auto* const shown = reinterpret_cast<std::uint8_t*>(video);
    paint({plain.data(), size.width, size.height, indexed8, palette}, own, way, span, memory);
    paint({shown, size.width, size.height, indexed8, palette}, own, way, span, memory);
    for (std::size_t i = 0; i != pixel_count; ++i) {
        const int x = static_cast<int>(i) % size.width;
        const bool is_inside = x >= span.x && x < span.x + span.width;
        const bool is_painted = shown[i] != old_pixel(i);
        painted += is_painted ? 1 : 0;
        if (shown[i] != plain[i] ||
            (is_painted != is_inside && !(is_inside && own.finish.is_see_through()))) {
            return false;
        }
    }
    return true;
}

} // namespace

int main() {
    static std::array<std::byte, 64 << 10> memory;
    board::open();
    auto* const video = reinterpret_cast<std::uint16_t*>(board::page().data());
    *static_cast<volatile std::uint16_t*>(video) = 0;
    *reinterpret_cast<volatile std::uint8_t*>(video) = 7;
    if (*static_cast<volatile std::uint16_t*>(video) != 0x0707) {
        board::print("this video memory takes single bytes, so it shows nothing");
        return 1;
    }
    make_palette();
    bool sound = true;
    for (const Case& own : cases) {
        for (const Way way :
             {Way::screen_polygon, Way::mesh, Way::doubled_mesh, Way::clipped_mesh, Way::background}) {
            int painted = 0;
            bool intact = true;
            for (int i = 0; i < 20; ++i) {
                intact = is_sound(video, own, way, {4 + i % 4, 0, 1 + i / 4, size.height}, memory, painted) &&
                         intact;
            }
            // The spans have 120 pixels, of which a key or a blend may leave some as they were.
            if (!intact || painted < 24) {
                board::print(own.name);
                sound = false;
            }
        }
    }
    return sound ? 0 : 1;
}
