#include "racer/view.hpp"

#include "common/noise.hpp"
#include "common/shapes.hpp"

namespace racer {

using namespace daub;

Camera View::camera(const Game& game) {
    const Car& car = game.player;
    const Vec3 eye = road_centre(game.segment, car.ahead - 7.5_fx) + Vec3{0.8_fx * car.offset, 3.4, 0};
    const Vec3 target = road_centre(game.segment, car.ahead + 5) + Vec3{0.8_fx * car.offset, 1.2, 0};
    return Camera::perspective(Transform::look_at(eye, target), 55_deg, 0.5, 250);
}

Transform View::car_pose(const Game& game, const Car& car, Fixed steering) {
    // Following the road under both ends smooths the step from one segment to the next.
    const Vec3 back = road_centre(game.segment, car.ahead - car_length / 2);
    const Vec3 front = road_centre(game.segment, car.ahead + car_length / 2);
    const Vec3 middle = (back + front) / 2 + Vec3{car.offset, 0, 0};
    return Transform::look_at(middle, middle + front - back) * Transform::rotation_y(-10_deg * steering);
}

View::Roadside View::roadside(std::uint32_t segment, int side) {
    constexpr std::array choices{Thing::tree, Thing::tree, Thing::tree, Thing::house,
                                 Thing::none, Thing::none, Thing::none};
    const Thing thing = choices[static_cast<std::size_t>(common::noise(segment, side, choices.size()))];
    const int offset = (thing == Thing::house ? 14 : 11) + common::noise(segment, 2 * side, 4);
    return {thing, road_centre(segment, segment_length / 2) + Vec3{side * offset, 0, 0}};
}

const Mesh& View::segment_mesh(std::uint32_t segment) {
    Slot& slot = slots_[segment % slots_.size()];
    if (slot.segment != segment) {
        build_segment(slot.part, segment);
        slot.segment = segment;
    }
    return slot.part.mesh;
}

bool View::complete() const {
    return models_.complete() &&
           std::ranges::all_of(slots_, [](const Slot& slot) { return slot.part.builder.complete(); });
}

void View::draw_status(const Surface& screen, const Game& game) {
    constexpr int bar = 80;
    common::fill_rectangle(screen, {6, 6}, {bar + 2, 8}, black);
    common::fill_rectangle(screen, {7, 7}, {bar * game.player.speed / top_speed, 6}, Colour::hex(0xFFD830));

    constexpr int per_row = 10;
    constexpr int most = 10 * per_row;
    for (int i = 0; i < std::min(game.passed, most); ++i) {
        common::fill_rectangle(screen, {7 + 8 * (i % per_row), 17 + 6 * (i / per_row)}, {6, 4}, white);
    }
}

} // namespace racer
