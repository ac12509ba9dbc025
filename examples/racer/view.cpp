#include "racer/view.hpp"

#include "racer/road.hpp"
#include "racer/sky.hpp"
#include "shell/flush.hpp"

#include <algorithm>
#include <new>

namespace racer {
namespace {

using namespace daub;

/// Distances are metres ahead of the player.
struct Quality {
    int segments;
    std::array<Fixed, 4> segment_details; ///< Where each level after the finest begins.
    std::array<Fixed, 2> traffic_details;
    int detail; ///< Of the sky and the player's car.
    Fixed haze_per_metre;
    bool blends;

    /// The farthest that a segment ever begins.
    [[nodiscard]] Fixed reach() const { return (segments - 2) * segment_metres; }
};

constexpr Fixed always = Fixed::min();
constexpr Fixed never = Fixed::max();
constexpr Quality full{Road::most_segments, {32, 90, never, never}, {28, 80}, 0, 0.0038, true};
constexpr Quality cheap{7, {always, always, always, 26}, {always, 24}, 1, 0.008, false};
constexpr Fixed haze_from = 25;

int detail_at(Fixed distance, std::span<const Fixed> thresholds) {
    return static_cast<int>(std::ranges::count_if(thresholds, [&](Fixed from) { return distance > from; }));
}

/// A car's place, for putting cars in order.
struct Spot {
    const Traffic* traffic; ///< Null for the player.
    fix16_t aside;          ///< From the camera, either way.
    fix16_t rear;
    fix16_t front;

    /// Of two that are alongside, the one that is farther to the side is the farther off.
    [[nodiscard]] bool is_beyond(const Spot& other) const {
        return rear > other.front || (front >= other.rear && aside > other.aside);
    }
};

/// The cars in view, farthest first.
class Spots {
public:
    explicit Spots(Fixed eye_x) : eye_x_{to_fix16(eye_x)} {}

    void add(const Traffic* traffic, fix16_t offset, fix16_t ahead, Extent extent) {
        const Spot spot{traffic, fix16_abs(offset - eye_x_), ahead - extent.along, ahead + extent.along};
        std::size_t place = count_++;
        for (; place > 0 && spot.is_beyond(spots_[place - 1]); --place) {
            spots_[place] = spots_[place - 1];
        }
        spots_[place] = spot;
    }

    [[nodiscard]] std::span<const Spot> all() const { return {spots_.data(), count_}; }

private:
    fix16_t eye_x_;
    std::array<Spot, Race::traffic_count + 1> spots_;
    std::size_t count_ = 0;
};

Camera camera_for(const Game& game, const Road& road) {
    const Player& player = game.race.player;
    const Fixed lift = from_fix16(game.camera_lift);
    const Fixed x = from_fix16(player.offset) * lerp(0.88_fx, 0.6_fx, lift);
    const Fixed slope = from_fix16(fix16_lerp16(slope_at(player.segment), slope_at(player.segment + 1),
                                                static_cast<std::uint16_t>(to_segments(player.along)))) *
                        Fixed{1.0 / segment_metres};
    const Fixed behind = lerp(10_fx, 14_fx, lift);
    const Fixed rumble = (game.race.crash_left % 2) * game.race.crash_left * 0.003_fx;
    const Vec3 eye{x, lerp(4.1_fx, 8.8_fx, lift) - slope * behind + rumble, behind};
    const Vec3 target{x + road.pose_at(30, 0).origin.x * 0.15_fx, lerp(2_fx, 2.4_fx, lift) + slope * 9, -12};
    // Speed widens the view.
    return {.pose = Transform::look_at(eye, target),
            .half_height = 0.42_fx + from_fix16(player.speed) * 0.03_fx,
            .near_distance = 2,
            .far_distance = 600};
}

class Stage {
public:
    Stage(Renderer& renderer, const Art& art, const Quality& quality, const Road& road)
        : renderer_{renderer}, art_{art}, quality_{quality}, road_{road} {}

    void draw_skyline(const Vec3& eye, fix16_t heading) {
        Transform pose = Transform::rotation_y(Angle::turns(from_fix16(heading)));
        pose.origin = eye;
        renderer_.draw(art_.skyline(quality_.detail), pose);
    }

    void draw_segment(int index, std::uint32_t number) {
        const Fixed distance = road_.distance_to(index);
        const int detail = detail_at(distance, quality_.segment_details);
        Transform pose = road_.segment_pose(index);
        pose.y_axis.y = height_at(distance);
        renderer_.draw(hazed(art_.segment(number, detail), distance), pose);
    }

    void draw_traffic(const Traffic& car) {
        const Fixed ahead = from_fix16(car.ahead);
        Transform pose = road_.pose_at(ahead, from_fix16(lane_centre(car.lane)));
        pose.y_axis.y = height_at(ahead);
        const Mesh mesh = art_.traffic(car.model, detail_at(ahead, quality_.traffic_details));
        renderer_.draw(hazed(mesh, ahead), pose);
    }

    void draw_player(const Race& race) {
        const Player& player = race.player;
        const Fixed lean = from_fix16(fix16_mul(player.steering, fix16_min(player.speed, fix16_one)));
        const bool wrecked = race.crash_left > 0 || race.is_over();
        // Falls from 1 to 0 as a crashed car spins to a stop.
        const Fixed spin = race.crash_left * race.crash_left * Fixed{1.0 / (crash_steps * crash_steps)};

        Transform pose =
            Transform::rotation_y(-11_deg * lean + Angle::turns(wrecked ? spin * 1.88_fx + 0.12_fx : 0));
        pose.origin.x = from_fix16(player.offset);
        pose = Transform{.z_axis = {0, road_.pose_at(0, 0).z_axis.y, 1}} * pose;
        if (quality_.blends) {
            renderer_.draw(art_.shadow(), pose, {.tint = black, .blend = Blend::half});
        } else {
            renderer_.draw(art_.shadow(), pose);
        }

        const bool jolts = player.on_kerb() && (floor(from_fix16(player.along)) & 2) != 0;
        pose.origin.y = abs(lean) * 0.08_fx + (jolts ? 0.07_fx : 0) + 5 * spin * spin * (1 - spin * spin);
        renderer_.draw(art_.player(player.braking, quality_.detail),
                       pose * Transform::rotation_z(-5_deg * lean));
        if (spin > 0.4_fx) {
            Transform burst = Transform::scaling(1.5_fx + 7 * (1 - spin));
            burst.origin = {pose.origin.x, 0.5, 0};
            renderer_.draw(art_.shards(), burst);
        }
    }

private:
    /// Things rise out of the ground as they come into view, where they would otherwise pop up.
    [[nodiscard]] Fixed height_at(Fixed distance) const {
        return std::clamp((quality_.reach() - distance) * 0.04_fx, 0.05_fx, 1_fx);
    }

    /// Fog for the price of a few colours: a Mesh is a view, so its materials can be swapped for paler ones.
    /// Pass::fog is smoother, but costs ten times as much a pixel as a flat fill.
    Mesh hazed(Mesh mesh, Fixed distance) {
        const int share = floor((distance - haze_from) * quality_.haze_per_metre * 256);
        if (share <= 0) {
            return mesh;
        }
        const std::size_t count = mesh.material_count;
        auto* const paler = static_cast<Material*>(renderer_.reserve(count * sizeof(Material)));
        for (std::size_t i = 0; paler != nullptr && i < count; ++i) {
            Colour& colour = (new (paler + i) Material{mesh.materials[i]})->colour;
            colour = mix(colour, haze, share);
        }
        mesh.materials = paler != nullptr ? paler : mesh.materials;
        return mesh;
    }

    Renderer& renderer_;
    const Art& art_;
    const Quality& quality_;
    const Road& road_;
};

} // namespace

Report draw_world(Renderer& renderer, const Surface& screen, const Game& game, const Art& art, bool slow) {
    const Quality& quality = slow ? cheap : full;
    const Race& race = game.race;
    const Road road{race.player, quality.segments};
    const Camera camera = camera_for(game, road);
    const Vec3& eye = camera.pose.origin;

    Spots spots{eye.x};
    for (const Traffic& car : race.traffic) {
        if (from_fix16(car.ahead) < quality.reach() && from_fix16(car.ahead) > -eye.z) {
            spots.add(&car, lane_centre(car.lane), car.ahead, car.extent());
        }
    }
    // The title's menu takes the place of the player's car.
    if (!game.cabinet.is_attracting()) {
        spots.add(nullptr, race.player.offset, 0, player_extent);
    }

    paint_sky(screen, camera, quality.detail == 0);
    // On a road, far to near is the right order, so Daub is spared working one out.
    renderer.begin(screen.size, {.camera = camera, .order = Order::as_queued});
    Stage stage{renderer, art, quality, road};
    stage.draw_skyline(eye, race.heading);
    std::span<const Spot> waiting = spots.all();
    const int nearest = road.index_at(5 - eye.z);
    for (int index = quality.segments - 1; index >= nearest; --index) {
        stage.draw_segment(index, race.player.segment - 1 + static_cast<std::uint32_t>(index));
        // A car follows the last segment that it or its shadow touches.
        const fix16_t done = index == nearest ? fix16_minimum : to_fix16(road.distance_to(index) + 0.5_fx);
        for (; !waiting.empty() && waiting.front().rear > done; waiting = waiting.subspan(1)) {
            if (const Traffic* const car = waiting.front().traffic) {
                stage.draw_traffic(*car);
            } else {
                stage.draw_player(race);
            }
        }
    }
    return shell::flush(renderer, screen);
}

} // namespace racer
