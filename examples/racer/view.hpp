// What the driver sees. A ring of road segments is reused: the one that drops behind is built anew ahead.
#pragma once

#include "racer/game.hpp"
#include "racer/models.hpp"

namespace racer {

class View {
public:
    static constexpr daub::Colour background = daub::Colour::hex(0x80B0E8);
    static constexpr std::size_t work_bytes = std::size_t{96} << 10;

    /// `renderer` is a daub::Renderer, or anything else with its begin and draw.
    void submit(auto& renderer, daub::Size picture, const Game& game) {
        renderer.begin(picture, camera(game), light);
        for (int ahead = -segments_behind; ahead < segments_ahead; ++ahead) {
            const daub::Transform pose = daub::Transform::translation({0, 0, -ahead * segment_length});
            const std::uint32_t segment = game.segment + static_cast<std::uint32_t>(ahead);
            renderer.draw(segment_mesh(segment), pose);
            submit_roadside(renderer, pose, segment, -1);
            submit_roadside(renderer, pose, segment, 1);
        }
        submit_car(renderer, car_pose(game, game.player, game.steering), 0);
        for (std::size_t i = 0; i < game.traffic.size(); ++i) {
            if (game.traffic[i].ahead < segments_ahead * segment_length - car_length) {
                submit_car(renderer, car_pose(game, game.traffic[i], 0), 1 + i % (models_.bodies.size() - 1));
            }
        }
    }

    /// A bar for the speed, and a mark for each car passed.
    static void draw_status(const daub::Surface& screen, const Game& game);

    /// Whether every shape found room in its buffer.
    [[nodiscard]] bool complete() const;

private:
    static constexpr int segments_behind = 2;
    static constexpr int segments_ahead = 20;
    static constexpr daub::Light light{{-2, -4, -3}, 0.45};

    enum class Thing : std::uint8_t { none, tree, house };

    struct Roadside {
        Thing thing;
        daub::Vec3 position;
    };

    struct Slot {
        std::optional<std::uint32_t> segment;
        Segment part;
    };

    static daub::Camera camera(const Game& game);
    static daub::Transform car_pose(const Game& game, const Car& car, daub::Fixed steering);
    static Roadside roadside(std::uint32_t segment, int side);
    const daub::Mesh& segment_mesh(std::uint32_t segment);

    void submit_roadside(auto& renderer, daub::Transform pose, std::uint32_t segment, int side) const {
        const auto [thing, position] = roadside(segment, side);
        pose.origin += position;
        if (thing == Thing::tree) {
            renderer.draw(models_.trunk.mesh, pose);
            renderer.draw(models_.crown.mesh, pose);
        } else if (thing == Thing::house) {
            renderer.draw(models_.house.mesh, pose);
            renderer.draw(models_.roof.mesh, pose);
        }
    }

    void submit_car(auto& renderer, const daub::Transform& pose, std::size_t paint) const {
        renderer.draw(models_.bodies[paint].mesh, pose);
        renderer.draw(models_.cabins[paint].mesh, pose);
        for (const daub::Transform& wheel : models_.wheel_poses) {
            renderer.draw(models_.wheel.mesh, pose * wheel);
        }
    }

    Models models_;
    /// Segment n has slot n modulo the count, which is a power of two so that this holds when n wraps.
    std::array<Slot, std::bit_ceil(unsigned{segments_behind + segments_ahead})> slots_;
};

} // namespace racer
