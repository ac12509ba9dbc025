#include "effects/stage.hpp"

#include <algorithm>
#include <cstdlib>
#include <cstring>

namespace daub::effects_test {
namespace {

constexpr std::size_t guard_words = 8;
constexpr std::uint32_t guard = 0xA5A5'A5A5;

template <class Function>
Colour each_channel(Colour a, Colour b, Function function) {
    const auto one = [&](int x, int y) {
        return static_cast<std::uint8_t>(std::clamp(function(x, y), 0, 255));
    };
    return {one(a.red, b.red), one(a.green, b.green), one(a.blue, b.blue)};
}

/// 32 greys or a cube of 6 x 7 x 6 colours, at indices that tell nothing of them.
class Tables {
public:
    explicit Tables(bool is_grey) : is_grey_{is_grey} {
        for (std::size_t i = 0; i != nearest_.size(); ++i) {
            nearest_[i] = place(
                decode(static_cast<std::uint16_t>(i >> 10 | (i & 0x3E0) | (i & 31) << 10), Encoding::bgr555));
        }
        for (std::size_t i = 0; i != colours_.size(); ++i) {
            fill_rows(i);
        }
    }

    const Palette bare{&colours_, &nearest_, &shades_, nullptr, {}};
    const Palette full{&colours_, &nearest_, &shades_, &fog_, table_fog, &half_, &add_, &subtract_};

private:
    std::uint8_t place(Colour colour) {
        const auto step = [](int channel, int last) { return (channel * last + 127) / 255; };
        const auto level = [&](int channel, int last) {
            return static_cast<std::uint8_t>(step(channel, last) * 255 / last);
        };
        const int mean = (colour.red + colour.green + colour.blue) / 3;
        const int number = is_grey_
                               ? step(mean, 31)
                               : (step(colour.red, 5) * 7 + step(colour.green, 6)) * 6 + step(colour.blue, 5);
        const auto index = static_cast<std::uint8_t>(number * 37 + 11);
        const std::uint8_t grey = level(mean, 31);
        colours_[index] =
            (is_grey_ ? Colour{grey, grey, grey}
                      : Colour{level(colour.red, 5), level(colour.green, 6), level(colour.blue, 5)})
                .to_rgb565();
        return index;
    }

    void fill_rows(std::size_t own) {
        const auto index = [&](Colour other, auto function) {
            return bare.index_of(each_channel(Colour::from_rgb565(colours_[own]), other, function));
        };
        for (int share = 0; share <= shade_levels; ++share) {
            const auto row = static_cast<std::size_t>(share);
            fog_[row][own] =
                index(table_fog, [&](int c, int f) { return (c * (32 - share) + f * share + 16) / 32; });
            if (share != shade_levels) {
                shades_[own][row] =
                    index(black, [&](int c, int /*unused*/) { return (c * share + 15) / 31; });
            }
        }
        for (std::size_t other = 0; other != colours_.size(); ++other) {
            const Colour behind = Colour::from_rgb565(colours_[other]);
            half_[own][other] = index(behind, [](int c, int d) { return (c + d) / 2; });
            add_[own][other] = index(behind, [](int c, int d) { return c + d; });
            subtract_[own][other] = index(behind, [](int c, int d) { return d - c; });
        }
    }

    bool is_grey_;
    std::array<std::uint16_t, 256> colours_{};
    std::array<std::uint8_t, 32768> nearest_{};
    std::array<ShadeRamp, 256> shades_{};
    Palette::FogTable fog_{};
    Palette::BlendTable half_{};
    Palette::BlendTable add_{};
    Palette::BlendTable subtract_{};
};

/// Its faces' planes and its attributes' normals are those of another shape, so that reading them shows.
Mesh build_deforming(const std::vector<Polygon>& polygons, Kit& kit) {
    std::vector<Polygon> at_rest;
    std::vector<Vertex> posed;
    for (const Polygon& polygon : polygons) {
        for (std::size_t last = 2; last < polygon.corners.size(); ++last) {
            Polygon& triangle = at_rest.emplace_back(Polygon{polygon.look, {}});
            for (const std::size_t i : {std::size_t{0}, last - 1, last}) {
                Vertex& corner = triangle.corners.emplace_back(polygon.corners[i]);
                corner.position = {posed.size(), posed.size() % 3 == 1 ? 1 : 0, 0};
                corner.normal = {1, 0, 0};
                posed.push_back(polygon.corners[i]);
            }
        }
    }
    Mesh mesh = build(at_rest, kit);
    std::vector<Vec3> positions;
    std::vector<PositionNormal> normals;
    for (const Vec3& rest : std::span{mesh.positions, mesh.position_count}) {
        const Vertex& vertex = posed[static_cast<std::size_t>(floor(rest.x))];
        const Vec3 normal = normalized(vertex.normal) * 127;
        const auto small = [](Fixed value) { return static_cast<std::int8_t>(round(value)); };
        positions.push_back(vertex.position);
        normals.push_back({small(normal.x), small(normal.y), small(normal.z), 0});
    }
    mesh.positions = kit.keep(positions).data();
    mesh.normals = kit.keep(normals).data();
    const Mesh shape = build(polygons, kit);
    mesh.bounds = shape.bounds;
    mesh.radius = shape.radius;
    return mesh;
}

void draw_primitives(const Item& item, Renderer& renderer) {
    std::vector<Vec3> positions;
    std::vector<Vec3> normals;
    std::vector<Vec2> uvs;
    std::vector<Colour> colours;
    std::vector<std::uint8_t> alphas;
    for (const Polygon& polygon : item.polygons) {
        for (const Vertex& corner : polygon.corners) {
            positions.push_back(corner.position);
            normals.push_back(corner.normal);
            uvs.push_back(corner.uv);
            colours.push_back(corner.colour);
            alphas.push_back(corner.alpha);
        }
    }
    const Primitive kind = item.polygons[0].corners.size() == 3 ? Primitive::triangles : Primitive::quads;
    renderer.draw(Primitives{kind, positions, {}, normals, uvs, colours, alphas}, item.polygons[0].look,
                  item.to_world, item.style, item.options);
}

} // namespace

std::span<const Display> displays() {
    static const Tables cube{false};
    static const Tables greys{true};
    static const std::array<Display, 8> all{{{"rgb565", &rgb565, nullptr, false, 4},
                                             {"rgb565_swapped", &rgb565_swapped, nullptr, false, 4},
                                             {"bgr555", &bgr555, nullptr, false, 4},
                                             {"xrgb8888", &xrgb8888, nullptr, false, 2},
                                             {"indexed8_greys", &indexed8, &greys.bare, true, 7},
                                             {"indexed8_grey_tables", &indexed8, &greys.full, true, 7},
                                             {"indexed8_cube", &indexed8, &cube.bare, false, 32},
                                             {"indexed8_cube_tables", &indexed8, &cube.full, false, 32}}};
    return all;
}

Screen::Screen(const Display& display, Size size, int padding)
    : display_{&display}, size_{size}, stride_{size.width + padding},
      words_(static_cast<std::size_t>(stride_ * size.height) + 2 * guard_words, guard) {
    const Surface all = surface();
    for (int y = 0; y < size.height; ++y) {
        for (int x = 0; x < size.width; ++x) {
            const auto level = static_cast<std::uint8_t>(40 + (x / 8 + y / 8) % 3 * 70);
            const Colour colour = display.is_grey ? Colour{level, level, level} : Colour{level, 90, 160};
            std::uint32_t value = encode(colour, display.format->encoding);
            if (display.format->encoding == Encoding::xrgb8888) {
                value = 0xFF00'5AA0 | std::uint32_t{level} << 16;
            } else if (display.palette != nullptr) {
                value = display.palette->index_of(colour);
            }
            std::memcpy(all.part({x, y, 1, 1}).pixels, &value, static_cast<std::size_t>(all.pixel_bytes()));
        }
    }
}

Surface Screen::surface() const {
    return {words_.data() + guard_words, size_, *display_->format, display_->palette, stride_};
}

std::uint32_t Screen::pixel(int x, int y) const {
    std::uint32_t value = 0;
    std::memcpy(&value, surface().part({x, y, 1, 1}).pixels,
                static_cast<std::size_t>(surface().pixel_bytes()));
    return value;
}

bool Screen::guards_hold() const {
    Screen copy = *this;
    const Surface inside = copy.surface();
    for (int y = 0; y < size_.height; ++y) {
        std::memset(inside.rows(y, 1).pixels, 0xA5,
                    static_cast<std::size_t>(size_.width) * static_cast<std::size_t>(inside.pixel_bytes()));
    }
    return std::ranges::all_of(copy.words_, [](std::uint32_t word) { return word == guard; });
}

int Kit::between(int low, int high) {
    state_ = state_ * 747796405U + 2891336453U;
    const std::uint32_t mixed = (state_ >> ((state_ >> 28) + 4) ^ state_) * 277803737U;
    return low + static_cast<int>((mixed >> 22 ^ mixed) % static_cast<std::uint32_t>(high - low + 1));
}

Colour Kit::colour(int low, int high) {
    const Colour any{byte(low, high), byte(low, high), byte(low, high)};
    return display.is_grey ? Colour{any.red, any.red, any.red} : any;
}

Transform Kit::turn(int most_degrees) {
    const Vec3 degrees = within(most_degrees);
    return Transform::rotation_x(Angle::degrees(degrees.x)) *
           Transform::rotation_y(Angle::degrees(degrees.y)) *
           Transform::rotation_z(Angle::degrees(degrees.z));
}

std::span<const ShadeRamp> Kit::ramps(std::span<const Colour> colours, Encoding encoding) {
    std::vector<ShadeRamp> each;
    for (const Colour own : colours) {
        each.push_back(encoding == Encoding::indexed8
                           ? (*display.palette->shades)[display.palette->index_of(own)]
                           : shade_ramp(own, encoding));
    }
    return keep(each);
}

Texture Kit::texture(Size size, int bits, std::optional<Encoding> encoding, int mipmaps) {
    const Encoding own = display.format->texel_encoding;
    Texture texture{.shape = {.width = static_cast<std::uint16_t>(size.width),
                              .height = static_cast<std::uint16_t>(size.height),
                              .bits = static_cast<std::uint8_t>(bits),
                              .mipmaps = static_cast<std::uint8_t>(mipmaps),
                              .encoding = encoding.value_or(own)}};
    TextureShape& shape = texture.shape;
    std::array<Colour, 7> colours{};
    std::generate(colours.begin() + 1, colours.end(), [&] { return colour(20); });
    const auto pick = [&] { return static_cast<std::size_t>(between(0, 6)); };
    if (bits == 16) {
        shape.encoding = shape.encoding == Encoding::indexed8 ? Encoding::bgr555 : shape.encoding;
        shape.key = encode(colours[3], shape.encoding);
        std::vector<std::uint16_t> texels(shape.texel_count());
        std::ranges::generate(texels, [&] { return encode(colours[pick()], shape.encoding); });
        texture.texels = keep(texels).data();
        return texture;
    }
    std::vector<std::uint8_t> texels(shape.texel_bytes());
    for (std::uint8_t& texel : texels) {
        const std::size_t high = bits == 4 ? pick() : 0;
        texel = static_cast<std::uint8_t>(high << 4 | pick());
    }
    texture.texels = keep(texels).data();
    texture.ramps = ramps(colours, shape.encoding).data();
    shape.ramp_count = colours.size();
    shape.key = 3;
    return texture;
}

Texture Kit::with_alphas(const Texture& texture) {
    std::vector<std::uint8_t> alphas(texture.shape.texel_count());
    std::ranges::generate(alphas, [&] { return std::clamp(between(-40, 300), 0, 255); });
    return texture.with_alphas(keep(alphas)).value_or(texture);
}

Polygon panel(const Look& look, const Vec3& centre, const Vec3& across, const Vec3& up) {
    return {look,
            {{centre - across - up, {0, 1}},
             {centre + across - up, {1, 1}},
             {centre + across + up, {1, 0}},
             {centre - across + up, {0, 0}}}};
}

Mesh build(const std::vector<Polygon>& polygons, Kit& kit) {
    std::size_t faces = 0;
    for (const Polygon& polygon : polygons) {
        faces += polygons.size() < 4 ? 64 : 2 * polygon.corners.size();
    }
    MeshBuilder builder{{kit.keep(std::vector<Face>(faces)), kit.keep(std::vector<std::uint16_t>(8 * faces)),
                         kit.keep(std::vector<Vec3>(4 * faces)), kit.keep(std::vector<Attributes>(4 * faces)),
                         kit.keep(std::vector<Material>(4 * polygons.size())),
                         kit.keep(std::vector<Texture>(polygons.size())),
                         kit.keep(std::vector<std::uint16_t>(8 * faces)),
                         kit.keep(std::vector<std::uint16_t>(8 * faces))}};
    for (const Polygon& polygon : polygons) {
        builder.polygon(polygon.look, polygon.corners);
    }
    if (!builder.complete()) {
        std::abort();
    }
    return builder.mesh();
}

void Scene::submit(Renderer& renderer, Kit& kit) const {
    for (const Shot& shot : shots) {
        if (&shot == shots.data()) {
            renderer.begin(panel, shot.pass);
        } else {
            renderer.next_pass(shot.pass);
        }
        for (const Item& item : shot.items) {
            if (item.form == Item::Form::sprites) {
                renderer.draw(Sprites{item.sprites, item.sprite_size}, item.polygons[0].look, item.to_world,
                              item.style, item.options);
            } else if (item.form == Item::Form::primitives) {
                draw_primitives(item, renderer);
            } else {
                const Mesh mesh =
                    (item.form == Item::Form::mesh ? build : build_deforming)(item.polygons, kit);
                renderer.draw(mesh, item.to_world, item.style, item.options);
            }
        }
    }
}

Report Scene::draw(const Screen& screen) const {
    Kit kit{displays()[0], 0};
    std::vector<std::byte> memory(256 << 10, std::byte{0xCD});
    Renderer renderer{memory};
    submit(renderer, kit);
    return renderer.flush(screen.surface());
}

Camera pixel_camera(Size size) {
    return Camera::parallel(Transform::translation({Fixed{size.width} / 2, Fixed{-size.height} / 2, 50}),
                            size.height, 0, 100);
}

Polygon tile(const Look& look, const Rect& rect, Fixed z) {
    const Vec2 half{Fixed{rect.width} / 2, Fixed{rect.height} / 2};
    return panel(look, {rect.x + half.x, -rect.y - half.y, z}, {half.x, 0, 0}, {0, half.y, 0});
}

} // namespace daub::effects_test
