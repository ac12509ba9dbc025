// A scene graph: a moon rides on a planet that a clip swings round a sun. Picking finds what is in the middle
// of the screen, and it turns red. Up and Down change the speed.
#include "shell/window.hpp"
#include <daub/daub.hpp>

using namespace daub;

int main() {
    MeshBuffer<6> cube;
    cube.box({}, {.half = {1, 1, 1}});
    const Mesh mesh = cube.mesh();

    // Nodes are ordinary objects. A child moves with its parent.
    Scene scene;
    MeshNode sun{mesh};
    Node orbit;
    MeshNode planet{mesh};
    MeshNode moon{mesh};
    scene.add(sun);
    scene.add(orbit);
    orbit.add(planet);
    planet.add(moon);
    planet.set_transform(Transform::translation({4, 0, 0}) * Transform::scaling(0.5_fx));
    moon.set_transform(Transform::translation({0, 0, 3}) * Transform::scaling(0.4_fx));

    CameraNode camera{Camera::perspective(Transform::look_at({0, 3, 10}, {0, 0, 4}), 55_deg)};
    scene.camera = &camera;
    scene.pass.background = Colour::hex(0x101830);

    // A whole turn about Y in thirds: with a period, the last key leads back into the first.
    static constexpr std::array<Fixed, 12> thirds{0, 0, 0, 1, 0, 0.866, 0, 0.5, 0, 0.866, 0, -0.5};
    static constexpr std::array<Fixed, 3> year{0, 2, 4};
    static constexpr std::array<Fixed, 3> day{0, 0.5, 1};
    const std::array channels{Channel{&orbit, Property::rotation}, Channel{&planet, Property::rotation}};
    const std::array tracks{Track{0, {year, thirds, Interpolation::linear, 6}},
                            Track{1, {day, thirds, Interpolation::linear, 1.5_fx}}};
    Controller controller{.clip = {tracks, 6}, .loops = true};

    static std::array<std::byte, 32768> work_memory;
    Renderer renderer{work_memory};
    shell::Window window{"orrery"};
    for (Fixed now = 0; window.next_step(); now += 1_fx / shell::steps_per_second) {
        const shell::Keys keys = window.keys();
        controller.set_speed(keys.up ? 3 : (keys.down ? -1 : 1), now);
        animate(channels, {&controller, 1}, now);

        const Size size = window.screen().size;
        sun.tint = Colour::hex(0xFFD040);
        planet.tint = Colour::hex(0x80C0FF);
        moon.tint = white;
        if (const auto hit = pick(scene, scene.view(size), size, {size.width / 2, size.height / 2})) {
            hit->node->tint = Colour::hex(0xFF4030);
        }
        scene.draw(renderer, size);
        if (!renderer.flush(window.screen()).complete()) {
            return 1; // The working memory is too small.
        }
        window.present();
    }
}
