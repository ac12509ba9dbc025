#include "racer/view.hpp"

#include "racer/road.hpp"

#include <algorithm>
#include <new>

namespace racer {
namespace {

using namespace daub;

/// Distances are metres ahead of the player.
struct Quality {
    int segments;
    Fixed medium_from; ///< Where a segment begins that has detail 1,
    Fixed coarse_from; ///< and detail 2.
    Fixed fine_cars_to;
    int detail; ///< Of the sky and the player's car.
    Fixed haze_from;
    Fixed haze_per_metre;
    bool blends;
};

constexpr Quality full{Road::most_segments, 50, 130, 45, 0, 25, 0.0038, true};
constexpr Quality cheap{7, -100, 20, -100, 1, 25, 0.008, false};

/// Far to near is the right order here, and layers tell Daub so. Within one, it orders the cars itself.
enum Layer : std::uint8_t { ground, shadows, cars, layers_per_segment };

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

    void draw_sky(const Vec3& eye, fix16_t heading) {
        Transform pose = Transform::translation(eye);
        renderer_.draw(art_.sky(quality_.detail), pose, {.layer = -2});
        pose = Transform::rotation_y(Angle::turns(from_fix16(heading)));
        pose.origin = eye;
        renderer_.draw(art_.skyline(quality_.detail), pose, {.layer = -1});
    }

    void draw_segment(int index, std::uint32_t number) {
        const Fixed distance = road_.distance_to(index);
        const int detail =
            (distance > quality_.medium_from ? 1 : 0) + (distance > quality_.coarse_from ? 1 : 0);
        Transform pose = road_.segment_pose(index);
        pose.y_axis.y = height_at(distance);
        renderer_.draw(hazed(art_.segment(number, detail), distance), pose, in_layer(index, ground));
    }

    void draw_traffic(const Traffic& car) {
        const Fixed ahead = from_fix16(car.ahead);
        if (ahead < -10 || ahead > reach()) {
            return;
        }
        Transform pose = road_.pose_at(ahead, from_fix16(lane_centre(car.lane)));
        pose.y_axis.y = height_at(ahead);
        const Mesh mesh = art_.traffic(car.model, ahead < quality_.fine_cars_to ? 0 : 1);
        renderer_.draw(hazed(mesh, ahead), pose, in_layer(index_under(ahead, car.extent()), cars));
    }

    void draw_player(const Race& race) {
        const Player& player = race.player;
        const int index = index_under(0, player_extent);
        const Fixed lean = from_fix16(fix16_mul(player.steering, fix16_min(player.speed, fix16_one)));
        const bool wrecked = race.crash_left > 0 || race.is_over();
        // Falls from 1 to 0 as a crashed car spins to a stop.
        const Fixed spin = race.crash_left * race.crash_left * Fixed{1.0 / (crash_steps * crash_steps)};

        Transform pose =
            Transform::rotation_y(-11_deg * lean + Angle::turns(wrecked ? spin * 1.88_fx + 0.12_fx : 0));
        pose.origin.x = from_fix16(player.offset);
        pose = Transform{.z_axis = {0, road_.segment_pose(index).z_axis.y, 1}} * pose;
        if (quality_.blends) {
            renderer_.draw(art_.shadow(), pose, {.tint = black, .blend = Blend::half},
                           in_layer(index, shadows));
        } else {
            renderer_.draw(art_.shadow(), pose, in_layer(index, shadows));
        }

        const bool jolts = player.on_kerb() && (floor(from_fix16(player.along)) & 2) != 0;
        pose.origin.y = abs(lean) * 0.08_fx + (jolts ? 0.07_fx : 0) + 5 * spin * spin * (1 - spin * spin);
        renderer_.draw(art_.player(player.braking, quality_.detail),
                       pose * Transform::rotation_z(-5_deg * lean), in_layer(index, cars));
        if (spin > 0.4_fx) {
            Transform burst = Transform::scaling(1.5_fx + 7 * (1 - spin));
            burst.origin = {pose.origin.x, 0.5, 0};
            renderer_.draw(art_.shards(), burst, in_layer(-1, ground));
        }
    }

private:
    [[nodiscard]] static DrawOptions in_layer(int index, Layer layer) {
        return {.layer =
                    static_cast<std::int8_t>((Road::most_segments - index) * layers_per_segment + layer)};
    }

    /// A car is painted after the nearest segment that it touches.
    [[nodiscard]] int index_under(Fixed ahead, Extent extent) const {
        return road_.index_at(ahead - from_fix16(extent.along) - 0.5_fx);
    }

    /// The farthest that a segment ever begins.
    [[nodiscard]] Fixed reach() const { return (quality_.segments - 2) * segment_metres; }

    /// Things rise out of the ground as they come into view, where they would otherwise pop up.
    [[nodiscard]] Fixed height_at(Fixed distance) const {
        return std::clamp((reach() - distance) * 0.04_fx, 0.05_fx, 1_fx);
    }

    /// Fog for the price of a few colours: a Mesh is a view, so its materials can be swapped for paler ones.
    /// Pass::fog is smoother, but costs ten times as much a pixel as a flat fill.
    Mesh hazed(Mesh mesh, Fixed distance) {
        const int share = floor((distance - quality_.haze_from) * quality_.haze_per_metre * 256);
        if (share <= 0) {
            return mesh;
        }
        const std::size_t count =
            std::ranges::max(std::span{mesh.faces, mesh.face_count}, {}, &Face::material).material + 1U;
        auto* const paler = static_cast<Material*>(renderer_.reserve(count * sizeof(Material)));
        const auto fade = [share](std::uint8_t& channel, std::uint8_t towards) {
            channel = static_cast<std::uint8_t>(channel + ((towards - channel) * share >> 8));
        };
        for (std::size_t i = 0; paler != nullptr && i < count; ++i) {
            Colour& colour = (new (paler + i) Material{mesh.materials[i]})->colour;
            fade(colour.red, haze.red);
            fade(colour.green, haze.green);
            fade(colour.blue, haze.blue);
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

void draw_world(Renderer& renderer, Size picture, const Game& game, const Art& art, bool slow) {
    const Quality& quality = slow ? cheap : full;
    const Race& race = game.race;
    const Road road{race.player, quality.segments};
    const Camera camera = camera_for(game, road);
    renderer.begin(picture, camera);

    Stage stage{renderer, art, quality, road};
    stage.draw_sky(camera.pose.origin, race.heading);
    for (int index = road.index_at(5 - camera.pose.origin.z); index < quality.segments; ++index) {
        stage.draw_segment(index, race.player.segment - 1 + static_cast<std::uint32_t>(index));
    }
    for (const Traffic& car : race.traffic) {
        stage.draw_traffic(car);
    }
    // The title's menu takes the place of the car.
    if (!game.cabinet.is_attracting()) {
        stage.draw_player(race);
    }
}

} // namespace racer
