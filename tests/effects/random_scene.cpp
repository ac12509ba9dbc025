#include "effects/random_scene.hpp"

namespace daub::effects_test {
namespace {

using enum Feature;

class Maker {
public:
    Maker(Kit& kit, Features features) : kit_{kit}, features_{features} {}

    Scene scene() {
        Scene scene{Size{80, 60}};
        if (wants({turned_panel})) {
            scene.panel = {{71, 64}, static_cast<Turn>(kit_.between(0, 3)), kit_.one_in(2)};
        }
        scene.shots.push_back(shot());
        if (wants({passes})) {
            const auto rect = [&] {
                return Rect{kit_.between(-20, 30), kit_.between(-20, 20), kit_.between(40, 90),
                            kit_.between(40, 70)};
            };
            scene.shots[0].pass.clip = rect();
            Pass& inset = scene.shots.emplace_back(shot()).pass;
            inset.viewport = rect();
            inset.clip = kit_.one_in(2) ? std::optional{rect()} : std::nullopt;
        }
        return scene;
    }

private:
    [[nodiscard]] bool wants(std::initializer_list<Feature> some) const {
        return std::ranges::any_of(some,
                                   [&](Feature one) { return features_[static_cast<std::size_t>(one)]; });
    }

    /// Not always, so that faces with and without it meet.
    bool uses(std::initializer_list<Feature> some) { return wants(some) && !kit_.one_in(4); }

    /// The place in the list of one that is wanted, or -1.
    int choice(std::initializer_list<Feature> some) {
        int chosen = -1;
        int count = 0;
        for (const Feature& one : some) {
            chosen = wants({one}) && kit_.one_in(++count) ? static_cast<int>(&one - some.begin()) : chosen;
        }
        return chosen;
    }

    Texture texture() {
        const int kind = choice({texture4, texture8, texture16});
        const int bits = 4 << (kind >= 0 ? kind : kit_.between(1, 2));
        const Size size = uses({any_size}) ? Size{kit_.between(1, 7), kit_.between(1, 6)}
                                           : Size{1 << kit_.between(1, 2), 1 << kit_.between(0, 2)};
        const auto encoding = static_cast<Encoding>(kit_.between(0, 2));
        Texture made = kit_.texture(size, bits, uses({foreign}) ? std::optional{encoding} : std::nullopt);
        made.shape.clamps = uses({clamp}) ? kit_.byte(1, 3) : 0;
        made = uses({texel_alpha}) ? kit_.with_alphas(made) : made;
        if (uses({copied})) {
            const std::span memory = kit_.keep(std::vector<std::byte>(made.copy_bytes() + 1)).subspan(1);
            return made.copy_to(memory).value_or(Texture{});
        }
        return made;
    }

    Finish finish() {
        Finish made;
        int blend = choice({half, add, subtract, alpha, modulate, modulate_x2}) + 1;
        if (blend == 0 && wants({constant_alpha, corner_alpha, texel_alpha})) {
            blend = kit_.between(1, 6);
        }
        made.blend = kit_.one_in(3) ? Blend::replace : static_cast<Blend>(blend);
        made.alpha = uses({constant_alpha, alpha}) ? kit_.byte(30) : 255;
        made.keyed = uses({key});
        made.sphere_mapped = uses({sphere_map});
        made.emissive = uses({emissive}) ? kit_.colour(0, 120) : black;
        made.specular = uses({specular}) ? kit_.colour(100) : black;
        made.shininess = kit_.byte(0, 128 >> kit_.between(0, 4));
        made.fogged = !kit_.one_in(6);
        made.ambient = has_lamps() && kit_.one_in(3) ? kit_.colour() : white;
        made.pattern = wants({patterns}) ? kit_.byte(0, 31) : 0;
        return made;
    }

    [[nodiscard]] bool has_lamps() const {
        return wants({directional_lamps, point_lamps, spot_lamps, scopes});
    }

    Look look() {
        Look made{kit_.colour(60), Lighting::none};
        const int lighting = choice({flat_light, smooth_light});
        if (has_lamps() ||
            wants({toon, sphere_map, emissive, specular, uneven, mirrored, deforming, dither}) ||
            lighting >= 0) {
            made.lighting =
                lighting == 0 || (lighting < 0 && kit_.one_in(3)) ? Lighting::flat : Lighting::smooth;
        }
        if (uses({texture16, texture8, texture4, any_size, clamp, foreign, palette_swap, uv_transform,
                  long_scroll, copied, key, texel_alpha, doubled_texels}) ||
            kit_.one_in(3)) {
            made.texture = texture();
            made.colour = kit_.one_in(4) ? made.colour : white;
        }
        made.double_sided = uses({double_sided});
        made.finish = finish();
        return made;
    }

    /// One polygon, or the four sides of a blunt spire, which never hide each other wrongly.
    std::vector<Polygon> shape(const Look& own) {
        const Vec2 half_size{kit_.number(1.2_fx, 2.2_fx), kit_.number(1, 1.8_fx)};
        Polygon sheet = panel(own, {}, {half_size.x, 0, 0}, {0, half_size.y, 0});
        const Fixed stretch = kit_.number(0.6_fx, 1.7_fx);
        const Vec2 shift{kit_.number(-0.6_fx, 0.2_fx), kit_.number(-0.6_fx, 0.2_fx)};
        const bool is_coloured = uses({corner_colours});
        const bool is_grey = kit_.one_in(3);
        const bool fades = uses({corner_alpha}) && own.finish.blend != Blend::replace;
        const bool moves = !kit_.one_in(4);
        sheet.corners.push_back({{0, 0, 0.7_fx}, {0.5_fx, 0.5_fx}});
        for (Vertex& corner : sheet.corners) {
            corner.uv = moves ? corner.uv * stretch + shift : corner.uv;
            corner.normal = corner.position + Vec3{0, 0, 2} + kit_.within(0.5_fx);
            const Colour colour = is_coloured ? kit_.colour() : white;
            corner.colour = is_grey ? Colour{colour.red, colour.red, colour.red} : colour;
            corner.alpha = fades ? kit_.byte() : 255;
        }
        if (own.double_sided || !kit_.one_in(3)) {
            sheet.corners.resize(kit_.one_in(3) ? 3 : 4);
            return {sheet};
        }
        std::vector<Polygon> sides;
        for (std::size_t i = 0; i < 4; ++i) {
            sides.push_back({own, {sheet.corners[i], sheet.corners[(i + 1) % 4], sheet.corners[4]}});
        }
        return sides;
    }

    std::span<const Texture> swapped(const Texture& own) {
        if (own.ramps == nullptr) {
            return kit_.keep(std::vector{kit_.one_in(3) ? Texture{} : texture()});
        }
        std::array<Colour, 7> colours{};
        std::ranges::generate(colours, [&] { return kit_.colour(); });
        return kit_.keep(std::vector{own.with_ramps(kit_.ramps(colours, own.shape.encoding)).value_or(own)});
    }

    Style style(const Look& own) {
        Style made;
        made.tint = uses({style_tint}) ? kit_.colour(90) : white;
        made.alpha = uses({style_alpha}) ? kit_.byte(40) : 255;
        if (uses({style_blend})) {
            made.blend = static_cast<Blend>(kit_.between(0, 6));
        }
        if (uses({uv_transform})) {
            const Transform turn = kit_.turn(180);
            made.uv = {{turn.z_axis.x, turn.z_axis.y},
                       {turn.x_axis.x, turn.x_axis.y},
                       {turn.y_axis.x, turn.y_axis.y}};
        }
        if (uses({long_scroll})) {
            made.uv.offset = {kit_.number(-32000, 32000), kit_.number(-32000, 32000)};
        }
        if (own.texture && uses({palette_swap})) {
            made.textures = swapped(*own.texture);
        }
        if (uses({style_materials}) && !wants({corner_colours, corner_alpha})) {
            made.materials = kit_.keep(std::vector{Material{.colour = kit_.colour(60), .finish = finish()}});
        }
        made.sphere_map = uses({sphere_map}) ? kit_.keep(std::vector{texture()}).data() : nullptr;
        if (uses({toon})) {
            made.toon = Toon{kit_.byte(100, 220), kit_.byte(180), kit_.byte(0, 140)};
        }
        made.patterns = wants({patterns}) ? ~(0x1111'1111U << kit_.between(0, 3)) : 0;
        made.scope = uses({scopes}) ? kit_.byte(1, 3) : ~0U;
        return made;
    }

    void make_sprites(Item& made, const Camera& camera) {
        made.form = Item::Form::sprites;
        made.polygons = {{made.polygons[0].look, {}}};
        made.sprite_size = static_cast<SpriteSize>(kit_.between(0, 3));
        const std::array<Fixed, 4> in_perspective{1.5_fx, 16, 16 * 7 / camera.near_distance,
                                                  camera.near_distance / 5};
        const std::array<Fixed, 4> in_parallel{1.5_fx, 16, 16, 1.5_fx};
        const Fixed unit =
            (camera.is_parallel ? in_parallel : in_perspective)[static_cast<std::size_t>(made.sprite_size)];
        for (int i = 0; i < 3; ++i) {
            made.sprites.push_back({kit_.within(1.5_fx),
                                    {unit * kit_.number(0.7_fx, 1.5_fx), unit * kit_.number(0.7_fx, 1.5_fx)},
                                    Angle::degrees(kit_.one_in(2) ? 0 : kit_.between(1, 359)),
                                    {kit_.one_in(2) ? 0 : 1.25_fx, 0},
                                    {0.75_fx, 1},
                                    uses({corner_colours}) ? kit_.colour() : white,
                                    uses({corner_alpha}) ? kit_.byte() : std::uint8_t{255}});
        }
    }

    Item item(const Camera& camera) {
        const Look own = look();
        Item made{shape(own), kit_.turn(40), style(own)};
        if (own.double_sided && kit_.one_in(2)) {
            made.to_world = made.to_world * Transform::rotation_y(180_deg);
        }
        if (uses({uneven})) {
            made.to_world = made.to_world * Transform::scaling(Vec3{1, 1, 1} + kit_.within(0.6_fx));
        }
        made.to_world.x_axis = uses({mirrored}) ? -made.to_world.x_axis : made.to_world.x_axis;
        made.to_world.origin = {kit_.number(-2.5_fx, 2.5_fx), kit_.number(-1.5_fx, 1.5_fx),
                                kit_.number(-1.5_fx, 1)};
        made.options.layer = static_cast<std::int8_t>(wants({layers}) ? kit_.between(-1, 1) : 0);
        const int form = kit_.one_in(3) ? -1 : choice({primitives, sprites, deforming});
        if (form == 0) {
            made.form = Item::Form::primitives;
        } else if (form == 1) {
            make_sprites(made, camera);
        } else if (form == 2 && !own.double_sided) {
            made.form = Item::Form::deforming_mesh;
        }
        return made;
    }

    std::span<const Lamp> lamps() {
        std::vector<Lamp> made{{.kind = Lamp::Kind::ambient, .colour = kit_.colour(20, 110)}};
        for (int count = kit_.between(1, 4); count != 0; --count) {
            const int kind = choice({directional_lamps, point_lamps, spot_lamps});
            const Vec3 position = Vec3{0, 0, 5} + kit_.within(3);
            made.push_back({static_cast<Lamp::Kind>(std::max(kind, 0) + 1),
                            kit_.colour(40),
                            kit_.number(-0.3_fx, 1.3_fx),
                            position,
                            kit_.within(2) - position,
                            {kit_.number(0.3_fx, 1), kit_.number(0, 0.1_fx), kit_.number(0, 0.03_fx)},
                            Angle::degrees(kit_.between(15, 90)),
                            kit_.byte(0, 12),
                            wants({scopes}) ? kit_.byte(1, 3) : ~0U});
        }
        return kit_.keep(made);
    }

    Shot shot() {
        const Vec3 eye = Vec3{0, 1, 8} + kit_.within(1.5_fx);
        const Transform pose = Transform::look_at(eye, kit_.within(0.3_fx));
        Shot made{{wants({parallel}) ? Camera::parallel(pose, 6, 0, 30)
                                     : Camera::perspective(pose, 42_deg, 0.5_fx, 60),
                   {Vec3{0, 0, -2} + kit_.within(2), kit_.number(0, 0.5_fx)}}};
        Pass& pass = made.pass;
        pass.lamps = has_lamps() ? lamps() : pass.lamps;
        const Colour haze = kit_.one_in(2) ? table_fog : kit_.colour();
        if (const int fog = choice({linear_fog, exponential_fog}); fog == 0) {
            const Fixed start = kit_.number(0, 8);
            pass.fog = Fog::linear(haze, start, start + kit_.number(3, 20));
        } else if (fog == 1) {
            pass.fog = Fog::exponential(haze, kit_.number(0.02_fx, 0.25_fx));
        }
        pass.background = kit_.one_in(3) ? std::nullopt : std::optional{kit_.colour()};
        pass.dither = wants({dither});
        pass.doubled_texels = wants({doubled_texels});

        // It runs from behind the eye to past the far plane.
        Look ground{kit_.colour(), Lighting::none};
        Polygon floor = panel(ground, {0, -1.75_fx, 0}, {100, 0, 0}, {0, 0, -100});
        if (kit_.one_in(2)) {
            floor.look = {white, Lighting::none, kit_.texture({4, 4}, 8 << kit_.between(0, 1))};
            for (Vertex& corner : floor.corners) {
                corner.uv = corner.uv * 16;
            }
        }
        made.items.push_back({{floor}});
        for (int i = 0; i < 4; ++i) {
            made.items.push_back(item(pass.camera));
        }
        return made;
    }

    Kit& kit_;
    Features features_;
};

} // namespace

Features random_features(Kit& kit, int rarity) {
    Features features;
    for (std::size_t i = 0; i != features.size(); ++i) {
        features[i] = kit.one_in(rarity);
    }
    return features;
}

Scene random_scene(Kit& kit, Features features) {
    return Maker{kit, features}.scene();
}

} // namespace daub::effects_test
