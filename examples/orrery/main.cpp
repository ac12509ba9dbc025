// A scene graph: a moon rides on a planet that a clip swings round a sun. Picking finds what is in the middle
// of the screen, and it turns red. Up and Down change the speed.
#include "shell/game.hpp"
#include <daub/daub.hpp>

namespace {

using namespace daub;

// A whole turn about Y in thirds: with a period, the last key leads back into the first.
constexpr std::array<Fixed, 12> thirds{0, 0, 0, 1, 0, 0.866, 0, 0.5, 0, 0.866, 0, -0.5};
constexpr std::array<Fixed, 3> year{0, 2, 4};
constexpr std::array<Fixed, 3> day{0, 0.5, 1};
constexpr std::array tracks{Track{0, {year, thirds, Interpolation::linear, 6}},
                            Track{1, {day, thirds, Interpolation::linear, 1.5_fx}}};

Mesh cube_in(MeshBuilder& builder) {
    builder.box({}, {.half = {1, 1, 1}});
    return builder.mesh();
}

class Orrery final : public shell::Game {
public:
    static constexpr Effects effects = Effects::styles;
    static constexpr std::size_t work_bytes = 32768;

    explicit Orrery(shell::Device& /*device*/) {
        // Nodes are ordinary objects. A child moves with its parent.
        scene_.add(sun_);
        scene_.add(orbit_);
        orbit_.add(planet_);
        planet_.add(moon_);
        planet_.set_transform(Transform::translation({4, 0, 0}) * Transform::scaling(0.5_fx));
        moon_.set_transform(Transform::translation({0, 0, 3}) * Transform::scaling(0.4_fx));
        scene_.camera = &camera_;
        scene_.pass.background = Colour::hex(0x101830);
    }

    void step(const shell::Input& input) override {
        now_ += 1_fx / shell::steps_per_second;
        controller_.set_speed(1 + 2 * input.forwards(), now_);
        const std::array channels{Channel{&orbit_, Property::rotation},
                                  Channel{&planet_, Property::rotation}};
        animate(channels, {&controller_, 1}, now_);
    }

    Report draw(Renderer& renderer, const Surface& screen) override {
        const Size size = screen.size;
        sun_.tint = Colour::hex(0xFFD040);
        planet_.tint = Colour::hex(0x80C0FF);
        moon_.tint = white;
        if (const auto hit = pick(scene_, scene_.view(size), size, {size.width / 2, size.height / 2})) {
            hit->node->tint = Colour::hex(0xFF4030);
        }
        scene_.draw(renderer, size);
        return renderer.flush(screen);
    }

private:
    MeshBuffer<6> cube_;
    Mesh mesh_ = cube_in(cube_);
    Scene scene_;
    MeshNode sun_{mesh_};
    Node orbit_;
    MeshNode planet_{mesh_};
    MeshNode moon_{mesh_};
    CameraNode camera_{Camera::perspective(Transform::look_at({0, 3, 10}, {0, 0, 4}), 55_deg)};
    Controller controller_{.clip = {tracks, 6}, .loops = true};
    Fixed now_ = 0;
};

} // namespace

constinit const shell::Program shell::program = program_of<Orrery>("orrery");
