// Stands for the panel in docs/porting.md, and checks that the page's band loop sends it the whole picture.
#include <daub/daub.hpp>

#include <cstdio>
#include <vector>

bool draw_frame(const daub::Mesh& mesh, const daub::Camera& camera, daub::Angle angle);

namespace {

std::vector<std::uint8_t> received;
std::span<const std::uint8_t> in_flight;
bool overlapped = false;

} // namespace

// A transfer reads its bytes as late as it can, so a band that is painted too soon shows.
void spi_wait() {
    received.insert(received.end(), in_flight.begin(), in_flight.end());
    in_flight = {};
}

void spi_start(const void* bytes, std::size_t count) {
    overlapped |= !in_flight.empty();
    in_flight = {static_cast<const std::uint8_t*>(bytes), count};
}

void panel_command(std::uint8_t command, std::span<const std::uint8_t> arguments) {
    overlapped |= !in_flight.empty();
    received.push_back(command);
    received.insert(received.end(), arguments.begin(), arguments.end());
}

int main() {
    using namespace daub;
    MeshBuffer<6> box;
    box.box({.colour = Colour::hex(0xE08030)}, {{}, {2, 1, 1}});
    const Mesh mesh = box.mesh();
    const Camera camera = Camera::perspective(Transform::look_at({0, 2, 5}, {}), 50_deg);
    const bool complete = draw_frame(mesh, camera, 30_deg);

    std::vector<std::byte> work(1 << 16);
    std::vector<std::uint16_t> whole(std::size_t{240} * 320);
    Renderer renderer{work};
    const Panel panel{{240, 320}, Turn::quarter};
    const Surface screen{whole.data(), 240, 320, rgb565};
    renderer.begin(panel, camera);
    renderer.draw(mesh, Transform::rotation_y(30_deg));
    renderer.flush(screen, Colour::hex(0x6090D0));
    Canvas{screen, panel}.text(Font::built_in(), "Daub", 4, 4);
    std::vector<std::uint8_t> expected{0x2A, 0, 0, 0, 239, 0x2B, 0, 0, 1, 63, 0x2C};
    for (const std::uint16_t pixel : whole) {
        expected.insert(expected.end(),
                        {static_cast<std::uint8_t>(pixel >> 8), static_cast<std::uint8_t>(pixel)});
    }
    if (!complete || overlapped || received != expected) {
        std::puts("the panel did not get the picture");
        return 1;
    }
}
