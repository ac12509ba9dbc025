#include "pictures/stage.hpp"

namespace daub::pictures {
namespace {

/// Four by four blocks of unlike colours, so that a slip, a flip or a wrong wrap shows.
source::Image blocks(Random& random, const glm::ivec2& size) {
    constexpr int per_side = 4;
    std::array<glm::dvec3, std::size_t{per_side} * per_side> colours{};
    for (glm::dvec3& colour : colours) {
        colour = random.colour();
    }
    source::Image image{"blocks", size.x, size.y, {}};
    for (int y = 0; y < size.y; ++y) {
        for (int x = 0; x < size.x; ++x) {
            const int block = y * per_side / size.y * per_side + x * per_side / size.x;
            const glm::u8vec3 texel{colours.at(static_cast<std::size_t>(block)) * random.between(235, 255)};
            image.texels.push_back({texel.r, texel.g, texel.b, 255});
        }
    }
    return image;
}

} // namespace

Stage::Stage(std::uint32_t seed, int frames) : random{seed}, frames_{frames} {
    scene_.meshes.resize(1);
    scene_.clips.resize(1);
    scene_.nodes.emplace_back().mesh = 0;
    source::Node& sun = scene_.nodes.emplace_back();
    sun.sun = true;
    sun.rotation = about_y(random.between(-3, 3)) * about_x(-0.9);
}

Paint Stage::paint(const Finish& finish) {
    source::Material& material = scene_.materials.emplace_back();
    material.lit = finish.lit;
    material.double_sided = finish.double_sided;
    material.wrap_u = finish.wrap_u;
    material.wrap_v = finish.wrap_v;
    if (finish.texels.x != 0) {
        material.image = scene_.images.size();
        scene_.images.push_back(blocks(random, finish.texels));
    }
    return {scene_.materials.size() - 1, material.image ? glm::dvec3{1} : random.colour()};
}

std::size_t Stage::add_mover(const source::Mesh& mesh, const std::function<Place(int)>& place,
                             std::optional<std::size_t> parent) {
    const std::size_t index = scene_.nodes.size();
    source::Node& node = scene_.nodes.emplace_back();
    node.parent = parent;
    node.mesh = scene_.meshes.size();
    scene_.meshes.push_back(mesh);

    source::Track moves{index, source::Property::translation, source::Interpolation::step, {}};
    source::Track turns{index, source::Property::rotation, source::Interpolation::step, {}};
    for (int frame = 0; frame < frames_; ++frame) {
        const auto [position, q] = place(frame);
        moves.keys.push_back({static_cast<double>(frame), {position, 0}});
        turns.keys.push_back({static_cast<double>(frame), {q.x, q.y, q.z, q.w}});
    }
    scene_.clips[0].tracks.push_back(moves);
    scene_.clips[0].tracks.push_back(turns);
    return index;
}

void Stage::add_camera(const glm::dvec3& eye, const glm::dvec3& target, double parallel_height) {
    constexpr std::array degrees{55.0, 90.0, 25.0, 70.0, 110.0};
    constexpr std::size_t parallel_every = 4;
    const bool parallel = parallel_height > 0 && cameras_ % parallel_every == parallel_every - 1;
    source::Node& node = scene_.nodes.emplace_back();
    node.translation = eye;
    node.rotation =
        glm::quatLookAt(glm::normalize(target - eye), glm::dvec3{0, 1, 0}) * about_z(random.between(-3, 3));
    node.camera = {parallel, glm::radians(degrees[cameras_ % degrees.size()]), parallel_height, 0.1, 1000};
    ++cameras_;
}

void Stage::add_cameras(const Region& eyes, const Region& targets, double parallel_height) {
    for (int frame = 0; frame < frames_; ++frame) {
        const glm::dvec3 eye = random.between(eyes.low, eyes.high);
        add_camera(eye, random.between(targets.low, targets.high), parallel_height);
    }
}

void Stage::add_cameras_round(double radius) {
    for (int frame = 0; frame < frames_; ++frame) {
        const double distance = frame % 3 == 2 ? random.between(0.4, 0.8) : random.between(1.1, 1.8);
        const glm::dvec3 eye = random.direction() * distance * radius;
        add_camera(eye, random.within(0.2 * radius), 1.5 * radius);
    }
}

source::Scene Stage::scene() const {
    source::Scene scene = scene_;
    scene.meshes[0] = still;
    if (still.triangles.empty()) {
        scene.nodes[0].mesh.reset();
    }
    if (scene.clips[0].tracks.empty()) {
        scene.clips.clear();
    }
    return scene;
}

} // namespace daub::pictures
