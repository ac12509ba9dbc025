#include "topdown/view.hpp"

#include "assets/boost.hpp"
#include "assets/brick.hpp"
#include "assets/fence.hpp"
#include "assets/finish.hpp"
#include "assets/flame.hpp"
#include "assets/grass.hpp"
#include "assets/house.hpp"
#include "assets/kerb.hpp"
#include "assets/line.hpp"
#include "assets/oak.hpp"
#include "assets/paving.hpp"
#include "assets/pine.hpp"
#include "assets/plain_car.hpp"
#include "assets/plain_fence.hpp"
#include "assets/plain_tree.hpp"
#include "assets/racer.hpp"
#include "assets/saloon.hpp"
#include "assets/van.hpp"
#include "assets/wall.hpp"
#include "common/noise.hpp"
#include "shell/flush.hpp"

namespace topdown {
namespace {

using namespace daub;

constexpr Light sun{{5, -9, -3}, 0.5_fx};
constexpr Colour asphalt = Colour::hex(0x52596B);
constexpr Colour lawn = Colour::hex(0x5AAA4A);
constexpr std::array paints{Colour::hex(0x4C9CFF), gold, Colour::hex(0xF4F4F4), Colour::hex(0xC078FF),
                            Colour::hex(0x40E0C8)};

constexpr Fixed car_scale = 1.15;
constexpr Fixed usual_reach = 0.7; ///< Of a thing that fills a cell, from its middle.

Transform placed(Vec2 point, Fixed height = 0) {
    return Transform::translation(in_world(point, height));
}

Transform pose_of(const Car& car) {
    Transform pose = Transform::rotation_y(-Angle::radians(car.heading)) * Transform::scaling(car_scale);
    pose.origin = in_world(car.position);
    return pose;
}

} // namespace

/// Queues one frame.
class View::Stage {
public:
    Stage(View& view, Renderer& renderer, const Race& race, const Camera& camera, Vec2 focus, Size picture)
        : view_{view}, renderer_{renderer}, race_{race}, map_{race.map()}, focus_{focus},
          right_{camera.pose.x_axis.x, camera.pose.x_axis.z}, up_{camera.pose.y_axis.x, camera.pose.y_axis.z},
          half_{camera.half_height * picture.width / picture.height, camera.half_height} {
        const Fixed rows = half_.x * abs(right_.y) + half_.y * abs(up_.y) / dot(up_, up_);
        constexpr Fixed margin = 0.2; // For the shake of a crash.
        top_ = floor(focus_.y - rows - margin);
        bottom_ = floor(focus_.y + rows + margin) + 1;
    }

    void draw_ground() {
        view_.ground_.draw(renderer_, map_, top_, bottom_);
        const Painted& shadow = is_paved(map_) ? view_.paving_shadow_ : view_.road_shadow_;
        for (const Car& car : race_.cars()) {
            if (may_show(car.position, 0.6_fx) && !view_.slow_) {
                renderer_.draw(shadow.mesh, placed({0.1_fx, 0}) * pose_of(car));
            }
        }
    }

    void draw_far_side() {
        draw_countryside(0);
        draw_fences(0);
    }

    void draw_near_side() {
        draw_fences(1);
        draw_countryside(1);
    }

    void draw_things() {
        // A tree below the picture may reach up into it.
        for (int y = top_; y < bottom_ + 1; ++y) {
            draw_row(y);
        }
        for (std::size_t index = 0; index < race_.cars().size(); ++index) {
            draw_car(index);
        }
    }

    /// Bits of the last brick fly out and shrink.
    void draw_debris() {
        constexpr int lifetime = 14;
        const Event& smash = race_.state().smash;
        const int age = race_.state().steps - smash.step;
        for (int bit = 0; age < lifetime && bit < 4; ++bit) {
            const Angle way = 90_deg * bit + 20_deg;
            const Vec2 point = smash.place + Vec2{sin(way), cos(way)} * (0.3_fx + 0.07_fx * age);
            const Fixed height = 0.3_fx + (0.017_fx + 0.003_fx * (bit % 3)) * age * (lifetime - age);
            renderer_.draw(view_.brick_, placed(point, height) * Transform::rotation_x(25_deg * (age + bit)) *
                                             Transform::scaling(0.36_fx - 0.02_fx * age));
        }
    }

private:
    /// Far cheaper than the renderer's own test, which matters for hundreds of cells.
    [[nodiscard]] bool may_show(Vec2 point, Fixed reach) const {
        const Vec2 from_focus = point - focus_;
        return abs(dot(from_focus, right_)) < half_.x + reach &&
               abs(dot(from_focus, up_) + 0.35_fx) < half_.y + reach;
    }

    void stand(const Mesh& mesh, Vec2 point, Fixed reach = usual_reach) {
        if (may_show(point, reach)) {
            renderer_.draw(mesh, placed(point));
        }
    }

    void draw_row(int y) {
        for (int x = 0; x < map_.width(); ++x) {
            const Vec2 centre{x + 0.5_fx, y + 0.5_fx};
            switch (map_.at(x, y, cell::grass)) {
            case cell::wall:
                stand(view_.wall_, centre);
                break;
            case cell::brick:
                stand(view_.brick_, centre);
                break;
            case cell::tree:
                stand((x + y) % 3 == 0 ? view_.oak_ : view_.pine_, centre);
                break;
            default:
                break;
            }
        }
    }

    /// One thing to a row, beyond the fence. Side 0 is the left.
    void draw_countryside(int side) {
        // A room's bricks and floor take the time that the countryside would.
        for (int y = top_; y <= bottom_ && !view_.slow_ && !is_paved(map_); ++y) {
            const int beat = (y + 5 * side + 8) & 15;
            const Fixed out = beat == 1 ? 1.6_fx : 1 + common::noise(y, side, 12) * 0.25_fx;
            const Vec2 point{side == 0 ? -out : map_.width() + out, y + 0.5_fx};
            if (beat == 1) {
                stand(view_.house_, point, 1.5_fx);
            } else if (beat > 2 && beat % 4 != 0) {
                stand(common::noise(y, side + 2, 3) == 0 ? view_.oak_ : view_.pine_, point);
            }
        }
    }

    /// The model is four cells long, and is scaled so that a whole number of them fit.
    void draw_fence(Vec2 start, Vec2 way, int length) {
        const int pieces = view_.slow_ ? (length + 15) / 16 : (length + 3) / 4;
        const Fixed piece = Fixed{length} / pieces;
        const int nearest = floor(dot(focus_ - start, way) / piece);
        for (int i = std::max(nearest - 3, 0); i < std::min(nearest + 4, pieces); ++i) {
            const Vec2 centre = start + way * (piece * (i + 0.5_fx));
            if (may_show(centre, piece * 0.5_fx)) {
                const Transform pose{in_world({way.y, -way.x}),
                                     {0, 1, 0},
                                     in_world(way * (piece * 0.25_fx)),
                                     in_world(centre)};
                renderer_.draw(view_.fence_, pose);
            }
        }
    }

    /// Side 0 has the left one and the top one.
    void draw_fences(int side) {
        constexpr Fixed out = 0.15;
        draw_fence({side == 0 ? -out : map_.width() + out, 0}, {0, 1}, map_.height());
        if (const Fixed y = side == 0 ? -out : map_.height() + out; y > top_ && y < bottom_ + 1) {
            draw_fence({map_.width(), y}, {-1, 0}, map_.width());
        }
    }

    void draw_car(std::size_t index) {
        const Car& car = race_.cars()[index];
        if (!may_show(car.position, usual_reach)) {
            return;
        }
        const Transform pose = pose_of(car);
        if (index != 0) {
            renderer_.draw(view_.rivals_[index % view_.rivals_.size()].mesh, pose);
            return;
        }
        renderer_.draw(view_.racer_, pose);
        if (car.boost_steps > 0) {
            const Fixed length =
                std::min(car.boost_steps, 8) * (car.boost_steps % 2 == 0 ? 0.125_fx : 0.09_fx);
            renderer_.draw(view_.flame_, pose * Transform::translation({0, 0, 0.46_fx}) *
                                             Transform::scaling({1, 1, length}));
        }
    }

    View& view_;
    Renderer& renderer_;
    const Race& race_;
    const shell::Grid& map_;
    Vec2 focus_;
    Vec2 right_; ///< How far a step on the map moves a point across the picture,
    Vec2 up_;    ///< and up it.
    Vec2 half_;  ///< Half of the picture, in cells.
    int top_;    ///< The first row that shows,
    int bottom_; ///< and the one after the last.
};

void View::Painted::paint(const Mesh& body, Colour colour) {
    std::copy_n(body.materials, std::min<std::size_t>(body.material_count, materials.size()),
                materials.begin());
    for (Material& material : materials) {
        material.colour = material.colour == white ? colour : material.colour;
    }
    mesh = body;
    mesh.materials = materials.data();
}

View::View(shell::Device& device) : slow_{device.slow} {
    const auto mesh = [&](std::span<const std::byte> bytes) {
        const std::optional<Asset> asset = device.open(bytes);
        return asset ? asset->mesh(0) : Mesh{};
    };
    const auto look = [&](std::span<const std::byte> bytes) {
        const std::optional<Asset> asset = device.open(bytes);
        return Look{white, Lighting::none, asset ? std::optional{asset->texture(0)} : std::nullopt, true};
    };
    using namespace assets;
    racer_ = mesh(racer_bytes());
    const Mesh saloon = mesh(slow_ ? plain_car_bytes() : saloon_bytes());
    const std::array bodies{slow_ ? saloon : mesh(van_bytes()), saloon, saloon};
    for (std::size_t index = 0; index < rivals_.size(); ++index) {
        rivals_[index].paint(bodies[index % bodies.size()], paints[index % paints.size()]);
    }
    flame_ = mesh(flame_bytes());
    wall_ = mesh(wall_bytes());
    brick_ = mesh(brick_bytes());
    fence_ = mesh(slow_ ? plain_fence_bytes() : fence_bytes());
    pine_ = mesh(slow_ ? plain_tree_bytes() : pine_bytes());
    oak_ = slow_ ? pine_ : mesh(oak_bytes());
    house_ = mesh(house_bytes());
    ground_.looks = {slow_ ? Look{} : look(grass_bytes()),
                     {asphalt, Lighting::none},
                     look(paving_bytes()),
                     look(line_bytes()),
                     look(boost_bytes()),
                     look(finish_bytes()),
                     look(kerb_bytes())};

    shadow_outline_.quad({white, Lighting::none}, {{-0.27_fx, 0, 0.47_fx}}, {{0.27_fx, 0, 0.47_fx}},
                         {{0.25_fx, 0, -0.48_fx}}, {{-0.25_fx, 0, -0.48_fx}});
    road_shadow_.paint(shadow_outline_.mesh(), Colour::hex(0x353A47));
    paving_shadow_.paint(shadow_outline_.mesh(), Colour::hex(0xA59579));
}

Report View::draw(Renderer& renderer, const Surface& screen, const Race& race, const Follower& follower) {
    Camera camera = follower.camera();
    if (const int age = race.state().steps - race.state().crash.step; age < 6) {
        camera.pose.origin.y += (age % 2 == 0 ? 0.03_fx : -0.03_fx) * (6 - age);
    }
    Stage stage{*this, renderer, race, camera, follower.focus(), screen.size};
    // Only what stands on the map needs sorting. The rest is always behind it or always in front.
    renderer.begin(screen.size, {.camera = camera,
                                 .light = sun,
                                 .background = slow_ ? std::optional{lawn} : std::nullopt,
                                 .order = Order::as_queued});
    stage.draw_ground();
    stage.draw_far_side();
    renderer.next_pass({.camera = camera, .light = sun, .order = slow_ ? Order::as_queued : Order::exact});
    stage.draw_things();
    renderer.next_pass({.camera = camera, .light = sun, .order = Order::as_queued});
    stage.draw_near_side();
    stage.draw_debris();
    return shell::flush(renderer, screen);
}

shell::Text time_text(int steps) {
    const int tenths = std::max(steps, 0) * 10 / shell::steps_per_second;
    return shell::Text{} << tenths / 600 << ':' << shell::Padded{tenths / 10 % 60, 2} << '.' << tenths % 10;
}

void View::draw_instruments(shell::Hud& hud, const Race& race) {
    using shell::Anchor;
    const Race::State& state = race.state();
    hud.text(Anchor::top_left, time_text(state.result.value_or(state.steps)));
    if (race.has_finish_line()) {
        hud.text(Anchor::top_right, shell::Text{} << race.place() << '/' << race.cars().size(),
                 {.colour = gold});
        const int rows = race.map().height();
        hud.gauge(hud.place(Anchor::top, {40, 4}, 0, 2), rows - floor(race.player().position.y), rows, gold);
    } else {
        hud.text(Anchor::top_right, shell::Text{} << "Bricks " << state.bricks, {.colour = gold});
    }
    hud.text(Anchor::bottom_right, shell::Text{} << round(race.player().speed() * 600) << " km/h",
             {.colour = race.player().boost_steps > 0 ? gold : white, .size = shell::TextSize::small});
    if (state.steps < countdown_steps / 3) {
        const int count = (countdown_steps / 3 - 1 - state.steps) / (countdown_steps / 3);
        hud.title(count > 0 ? shell::Text{} << count : shell::Text{} << "GO!", "", gold);
    }
}

} // namespace topdown
