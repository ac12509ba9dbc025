#include "pictures/film.hpp"

#include "catch.hpp"
#include "oracle/frames.hpp"
#include <daub/model.hpp>

#include <algorithm>

namespace daub::pictures {
namespace {

oracle::View view_of(const source::Scene& scene, std::size_t frame) {
    oracle::View view = oracle::view_at(scene, static_cast<double>(frame));
    std::size_t cameras = 0;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        const std::optional<source::Camera>& camera = scene.nodes[node].camera;
        if (camera && cameras++ <= frame) {
            view.camera = *camera;
            view.camera_pose = view.world[node];
        }
    }
    return view;
}

} // namespace

std::vector<Pixels> film(const source::Scene& scene, const compile::Options& options, std::size_t count) {
    const std::vector<std::byte> bytes = compile::compile(scene, options);
    const OpenedAsset asset = Asset::open(bytes);
    REQUIRE(asset);

    std::vector<std::byte> work(std::size_t{4} << 20);
    std::vector<std::byte> memory(Model::memory_bytes(*asset));
    Model model{*asset, memory};
    std::vector<Pixels> frames;
    for (std::size_t frame = 0; count != 0 ? frame < count : model.camera_at(frame) != nullptr; ++frame) {
        model.animate({asset->clip(0)}, frame);
        if (CameraNode* const camera = model.camera_at(frame)) {
            model.camera = camera;
        }
        Renderer renderer{work};
        model.draw(renderer, picture_size);
        frames.emplace_back(std::size_t{picture_size.width} * picture_size.height);
        const Surface surface{frames[frame].data(), picture_size.width, picture_size.height, rgb565};
        REQUIRE(renderer.flush(surface, asset->background()).complete());
    }
    return frames;
}

Tally judge(const std::vector<Pixels>& frames, const source::Scene& scene) {
    Tally tally;
    for (std::size_t frame = 0; frame < frames.size(); ++frame) {
        tally.add(oracle::from_rgb565(frames[frame], picture_size.width), scene, view_of(scene, frame));
    }
    return tally;
}

void check_picture(const source::Scene& scene, std::size_t count) {
    judge(film(scene, {}, count), scene).check();
}

} // namespace daub::pictures
