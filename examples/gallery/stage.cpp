#include "gallery/stage.hpp"

#include <stdexcept>
#include <string>

namespace gallery {

Transform at(Fixed x, Fixed y, Fixed z, Angle turn, Fixed scale) {
    return Transform::translation({x, y, z}) * Transform::rotation_y(turn) * Transform::scaling(scale);
}

Pass close_up(Colour background) {
    return {.camera = Camera::perspective(Transform::look_at({0, 1.7_fx, 5}, {0, -0.1_fx, 0}), 38_deg),
            .light = {{2, -3, -3}, 0.4_fx},
            .background = background};
}

Pass long_view() {
    return {.camera = Camera::perspective(Transform::look_at({0, 0.6_fx, 5}, {0, 0, -4}), 50_deg),
            .light = {{1, -3, -2}, 0.55_fx},
            .background = sky};
}

Look lit(const Texture& texture, const Finish& finish) {
    return {.lighting = Lighting::smooth, .texture = texture, .finish = finish};
}

Look unlit(const Texture& texture, const Finish& finish) {
    return {.lighting = Lighting::none, .texture = texture, .finish = finish};
}

Look smooth(Colour colour, const Finish& finish) {
    return {.colour = colour, .lighting = Lighting::smooth, .finish = finish};
}

Stage::Stage(const Art& all_art, const char* label, const PixelFormat& format)
    : label_{label}, pixels_(std::size_t{tile_size.width} * tile_size.height), work_memory_(1 << 20),
      art{all_art}, screen{pixels_.data(), tile_size, format, nullptr}, renderer{work_memory_} {}

void Stage::show(const Pass& pass, const std::function<void()>& scene) {
    renderer.begin(tile_size, pass);
    scene();
    check(renderer.flush(screen));
}

void Stage::compare(Pass left, Pass right, const std::function<void(bool)>& scene) {
    constexpr int half = tile_size.width / 2;
    left.clip = Rect{0, 0, half, tile_size.height};
    right.clip = Rect{half, 0, half, tile_size.height};
    show(left, [&] {
        scene(false);
        renderer.next_pass(right);
        scene(true);
    });
    Canvas{screen}.line(half, 0, half, tile_size.height, black);
}

void Stage::check(const Report& report) const {
    if (!report.complete() || !std::ranges::all_of(meshes_, &MeshBuilder::complete)) {
        throw std::runtime_error{std::string{"part of this tile was left out: "} + label_};
    }
}

Mesh Stage::sheet(const Look& look, int columns, int rows, const std::function<Vertex(Vec2)>& vertex_at) {
    MeshBuilder& mesh = meshes_.emplace_back();
    const auto corner = [&](int x, int y) { return vertex_at({Fixed{x} / columns, Fixed{y} / rows}); };
    for (int y = 0; y < rows; ++y) {
        for (int x = 0; x < columns; ++x) {
            mesh.quad(look, corner(x, y), corner(x, y + 1), corner(x + 1, y + 1), corner(x + 1, y));
        }
    }
    return mesh.mesh();
}

Mesh Stage::cube(const Look& look) {
    MeshBuilder& mesh = meshes_.emplace_back();
    mesh.box(look, {{}, {1, 1, 1}});
    return mesh.mesh();
}

Mesh Stage::ball(const Look& look) {
    return sheet(look, 28, 16, [](Vec2 uv) {
        const Angle round = Angle::turns(uv.x);
        const Angle down = Angle::turns(uv.y / 2);
        const Vec3 out{sin(down) * sin(round), cos(down), sin(down) * cos(round)};
        return Vertex{.position = out, .uv = uv, .normal = out};
    });
}

Mesh Stage::ring(const Look& look) {
    return sheet(look, 32, 14, [](Vec2 uv) {
        const Vec3 spoke{cos(Angle::turns(uv.x)), sin(Angle::turns(uv.x)), 0};
        const Vec3 out = spoke * cos(Angle::turns(uv.y)) - Vec3{0, 0, sin(Angle::turns(uv.y))};
        return Vertex{.position = spoke * 0.68_fx + out * 0.32_fx, .uv = uv, .normal = out};
    });
}

Mesh Stage::pane(const Look& look, Vec2 first, Vec2 last) {
    return sheet(look, 1, 1, [&](Vec2 uv) {
        return Vertex{{2 * uv.x - 1, 1 - 2 * uv.y, 0},
                      {lerp(first.x, last.x, uv.x), lerp(first.y, last.y, uv.y)}};
    });
}

void Stage::floor(const Look& look, int reach, int cells) {
    const Mesh mesh = sheet(look, cells, cells, [reach](Vec2 uv) {
        return Vertex{{(2 * uv.x - 1) * reach, -1, (2 * uv.y - 1) * reach}, uv * reach};
    });
    renderer.draw(mesh, {}, {.layer = -1});
}

void Stage::still_life() {
    floor(lit(art.paving));
    renderer.draw(cube(lit(art.crate)), at(-1.35_fx, -0.35_fx, -0.2_fx, 30_deg, 0.65_fx));
    renderer.draw(ring(smooth(Colour::hex(0xF84860))), at(0.3_fx, 0.1_fx, -1.2_fx, -20_deg, 1.1_fx));
    renderer.draw(ball(lit(art.planet)), at(1.15_fx, -0.3_fx, 0.6_fx, {}, 0.7_fx));
}

void Stage::avenue() {
    floor(lit(art.paving), 32, 16);
    const Mesh block = cube(lit(art.bricks));
    for (int z = 0; z > -30; z -= 3) {
        for (const int x : {-2, 2}) {
            renderer.draw(block, at(x, -0.5_fx, z, {}, 0.5_fx));
            renderer.draw(block, at(x, 0.5_fx, z, {}, 0.5_fx));
            renderer.draw(block, at(x, 1.5_fx, z, {}, 0.5_fx));
        }
    }
}

} // namespace gallery
