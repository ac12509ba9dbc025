#include "game.hpp"

#include "assets/lighthouse.hpp"

using namespace daub;

std::span<const std::byte> Game::art() {
    return assets::lighthouse_bytes();
}

Game::Game(Asset asset) : model_{asset, model_memory_} {
    // Whatever the model's size and place, its middle goes on the axis and the camera stands back to see it.
    const Box bounds = world_bounds(model_).value_or(Box{});
    const Fixed reach = std::max({bounds.half.x, bounds.half.y, bounds.half.z});
    model_.set_translation(-bounds.centre);
    turntable_.add(model_);
    scene_.add(turntable_);

    const Transform pose = Transform::look_at(Vec3{0, 1.4_fx, 4.4_fx} * reach, Vec3{0, -0.2_fx, 0} * reach);
    scene_.pass.camera = Camera::perspective(pose, 32_deg, reach, 8 * reach);
    scene_.pass.light = {.direction = {2, -3, -4}, .ambient = 0.55_fx};
    scene_.pass.background = asset.background();
}

void Game::draw(Renderer& renderer, Size picture, Fixed seconds) {
    turntable_.set_rotation(
        Quaternion::from_axis_angle({0, 1, 0}, Angle::turns(seconds * 0.125_fx) - 20_deg));
    model_.animate({.clip = model_.asset().clip(0), .loops = true}, seconds);
    scene_.draw(renderer, picture);
}
