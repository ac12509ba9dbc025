#include <daub/scene.hpp>

#include "scene/align.hpp"
#include "scene/inside.hpp"

#include <array>

namespace daub {
namespace {

using scene::Inside;

Size view_size(const Pass& pass, Size picture) {
    return pass.viewport ? Size{pass.viewport->width, pass.viewport->height} : picture;
}

/// With no panel, the frame has begun.
void start(Renderer& renderer, const Panel* panel, const Pass& pass) {
    if (panel != nullptr) {
        renderer.begin(*panel, pass);
    } else {
        renderer.next_pass(pass);
    }
}

bool is_shown(const Node& node, const Node& top) {
    const Node* above = &node;
    while (above->visible && above != &top) {
        above = above->parent();
    }
    return above->visible;
}

/// Starts the pass with the tree's lights after its own, and says whether any of them has a scope.
[[gnu::noinline]] bool start_with_lamps(Renderer& renderer, const Panel* panel, Pass pass, const Node& top) {
    std::array<Lamp, max_lamps> lamps;
    std::size_t count = std::min(pass.lamps.size(), max_lamps);
    std::copy_n(pass.lamps.begin(), count, lamps.begin());
    bool any_light = false;
    for (const Node* node = &top; node != nullptr && count < max_lamps;) {
        if (const auto* const light = node->as<LightNode>()) {
            any_light = true;
            if (is_shown(*light, top)) {
                lamps[count++] = light->placed();
            }
        }
        node = Inside::holds_lights(*node) ? node->next(top) : node->next_outside(top);
    }
    // Putting out the last light must not bring back the sun.
    if (any_light && count == 0) {
        lamps[count++] = {.kind = Lamp::Kind::ambient, .colour = black};
    }
    pass.lamps = {lamps.data(), count};
    start(renderer, panel, pass);
    return std::ranges::any_of(pass.lamps, [](const Lamp& lamp) { return lamp.scope != ~0U; });
}

/// The part of one side of the view that a backdrop covers.
struct Cover {
    Cover(Fixed corner, Fixed size, bool repeats, int pixels) {
        const Fixed first = repeats ? corner - floor(corner) : corner;
        uv = {first, first + size};
        if (!repeats) {
            uv = {std::clamp<Fixed>(uv[0], 0, 1), std::clamp<Fixed>(uv[1], 0, 1)};
        }
        for (const std::size_t end : {0U, 1U}) {
            const Fixed share = size != 0 ? (uv[end] - first) / size : end;
            from_middle[end] = (share - 0.5_fx) * pixels;
        }
    }

    std::array<Fixed, 2> uv{};
    std::array<Fixed, 2> from_middle{};
};

[[gnu::noinline]] void draw_backdrop(Renderer& renderer, const Panel* panel, const Pass& pass,
                                     const Backdrop& backdrop, Size view) {
    start(renderer, panel,
          {.camera = Camera::parallel({}, view.height, 0, 2),
           .viewport = pass.viewport,
           .clip = pass.clip,
           .background = pass.background});
    const Cover across{backdrop.corner.x, backdrop.size.x, backdrop.repeats_across, view.width};
    const Cover down{backdrop.corner.y, backdrop.size.y, backdrop.repeats_down, view.height};
    std::array<Vec3, 4> positions{};
    std::array<Vec2, 4> uvs{};
    for (std::size_t i = 0; i < 4; ++i) {
        const std::size_t column = i / 2;
        const std::size_t row = (i ^ column) & 1U;
        positions[i] = {across.from_middle[column], -down.from_middle[row], -1};
        uvs[i] = {across.uv[column], down.uv[row]};
    }
    renderer.draw(Primitives{.kind = Primitive::quads, .positions = positions, .uvs = uvs},
                  Look{.lighting = Lighting::none, .texture = backdrop.texture});
}

} // namespace

Camera Scene::view(Size picture) const {
    return camera != nullptr ? camera->camera(view_size(pass, picture)) : pass.camera;
}

void Scene::draw(Renderer& renderer, const Panel& panel) {
    draw_passes(renderer, panel.picture(), &panel);
}

void Scene::draw_over(Renderer& renderer, Size picture) {
    draw_passes(renderer, picture, nullptr);
}

void Scene::draw_passes(Renderer& renderer, Size picture, const Panel* first) {
    // A camera that follows a target settles before the billboards turn to it.
    if (camera != nullptr && camera->alignment() != nullptr) {
        scene::align_one(*camera, Transform{camera->world()});
    }
    if (Inside::holds_aligned(*this)) {
        align(*this, view(picture).pose);
    }
    Pass shown = pass;
    shown.camera = view(picture);
    if (sun != nullptr) {
        shown.light.direction = -sun->world().z_axis;
    }
    Viewer viewer{shown.camera, view_size(pass, picture), camera != nullptr ? camera->scope : ~0U};
    if (backdrop.texture) {
        draw_backdrop(renderer, first, shown, backdrop, viewer.picture);
        shown.background.reset();
        first = nullptr;
    }
    if (Inside::holds_lights(*this) || !pass.lamps.empty()) {
        viewer.scoped_lamps = start_with_lamps(renderer, first, shown, *this);
    } else {
        start(renderer, first, shown);
    }
    daub::draw(renderer, *this, viewer);
}

} // namespace daub
