// A first program: one lit cube, turning.
#include "shell/window.hpp"
#include <daub/daub.hpp>

using namespace daub;

int main() {
    MeshBuffer<6> cube;
    cube.box({Colour::hex(0xF08030)}, {.half = {1, 1, 1}});
    const Camera camera = Camera::perspective(Transform::look_at({0, 2, 4}, {0, 0, 0}), 55_deg);

    static std::array<std::byte, 32768> work_memory;
    Renderer renderer{work_memory};
    shell::Window window{"cube"};
    for (Angle angle{}; window.next_step(); angle += 2_deg) {
        renderer.begin(window.screen().size, camera);
        renderer.draw(cube.mesh(), Transform::rotation_y(angle));
        if (!renderer.flush(window.screen(), Colour::hex(0x6090D0)).complete()) {
            return 1; // The working memory is too small.
        }
        window.present();
    }
}
