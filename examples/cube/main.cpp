// A first program: one lit cube, turning.
#include "shell/game.hpp"
#include <daub/daub.hpp>

namespace {

using namespace daub;

class Cube final : public shell::Game {
public:
    static constexpr Effects effects = Effects::none;
    static constexpr std::size_t work_bytes = 32768;

    explicit Cube(shell::Device& /*device*/) { cube_.box({Colour::hex(0xF08030)}, {.half = {1, 1, 1}}); }

    void step(const shell::Input& /*input*/) override { angle_ += 2_deg; }

    Report draw(Renderer& renderer, const Surface& screen) override {
        renderer.begin(screen.size, Camera::perspective(Transform::look_at({0, 2, 4}, {0, 0, 0}), 55_deg));
        renderer.draw(cube_.mesh(), Transform::rotation_y(angle_));
        return renderer.flush(screen, Colour::hex(0x6090D0));
    }

private:
    MeshBuffer<6> cube_;
    Angle angle_{};
};

} // namespace

constinit const shell::Program shell::program = program_of<Cube>("cube");
