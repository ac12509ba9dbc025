// The Linux port against files that stand for /dev/fb0 and /dev/input/event*.
#include "catch.hpp"
#include "mock_devices.hpp"
#include "source/scratch.hpp"

#include <daub/board.hpp>

#include <cstring>
#include <filesystem>
#include <fstream>

#include <sys/wait.h>
#include <unistd.h>

namespace {

using namespace daub;
namespace key = board::key;

class Rig {
public:
    Rig() {
        mock_devices() = {};
        setenv("FRAMEBUFFER", path("fb").c_str(), 1);
        setenv("DAUB_INPUT", path("event*").c_str(), 1);
        for (const char* const name : {"fb", "event0", "event1"}) {
            std::ofstream{path(name)};
        }
    }

    [[nodiscard]] std::string path(const char* name) const { return scratch_.path() / name; }

    [[nodiscard]] std::string read(const char* name) const {
        std::ifstream file{path(name), std::ios::binary};
        return {std::istreambuf_iterator<char>{file}, {}};
    }

    void open() const {
        std::ofstream{path("fb")} << std::string(mock_devices().layout.smem_len, '.');
        board::open();
    }

    void send(std::uint16_t type, std::uint16_t code, std::int32_t value,
              const char* device = "event0") const {
        const input_event event{{}, type, code, value};
        std::ofstream{path(device), std::ios::app}.write(reinterpret_cast<const char*>(&event), sizeof event);
    }

    /// What open() prints as it ends the program.
    [[nodiscard]] std::string refusal() const {
        std::fflush(nullptr);
        const pid_t child = fork();
        if (child == 0) {
            if (std::freopen(path("errors").c_str(), "w", stderr) != nullptr) {
                board::open();
            }
            _exit(0);
        }
        int status = 0;
        waitpid(child, &status, 0);
        CHECK((WIFEXITED(status) && WEXITSTATUS(status) == 1));
        return read("errors");
    }

private:
    test::Scratch scratch_;
};

std::array<int, 3> pointer() {
    const board::Pointer own = board::pointer().value();
    return {own.x, own.y, own.pressed ? 1 : 0};
}

} // namespace

TEST_CASE("The page reaches a framebuffer with padded rows and a panned view, and nothing else changes") {
    const Rig rig;
    MockDevices& mock = mock_devices();
    mock.set_mode(2, 2, 16);
    mock.mode.xoffset = mock.mode.yoffset = 1;
    mock.layout.line_length = 8;
    mock.layout.smem_len = 32;
    rig.open();
    REQUIRE(board::size() == Size{2, 2});
    std::memcpy(board::page().data(), "aAbBcCdD", 8);
    CHECK(rig.read("fb") == std::string(32, '.'));
    board::show(board::Flip::at_once);
    CHECK(rig.read("fb") == "..........aAbB....cCdD..........");
    CHECK(mock.waits_for_blank == 0);
    board::show();
    CHECK(mock.waits_for_blank == 1);
}

TEST_CASE("The page is converted for other depths and orders of channels") {
    using namespace std::string_literals;
    const Rig rig;
    MockDevices& mock = mock_devices();
    const auto shown = [&] {
        rig.open();
        std::ranges::copy(std::array<board::Pixel, 3>{0xF800, 0x0400, 0xFFFF}, board::page().begin());
        board::show();
        return rig.read("fb");
    };
    mock.set_mode(3, 1, 24);
    CHECK(shown() == "\x00\x00\xFF\x00\x82\x00\xFF\xFF\xFF"s);
    mock.set_mode(3, 1, 32);
    mock.mode.transp = {24, 8, 0};
    CHECK(shown() == "\x00\x00\xFF\xFF\x00\x82\x00\xFF\xFF\xFF\xFF\xFF"s);
    mock.set_mode(3, 1, 16);
    std::swap(mock.mode.red, mock.mode.blue);
    CHECK(shown() == "\x1F\x00\x00\x04\xFF\xFF"s);
}

TEST_CASE("A framebuffer that cannot be used is refused in one line") {
    const Rig rig;
    MockDevices& mock = mock_devices();
    const std::string start = rig.path("fb") + ": ";
    mock.layout.smem_len -= 1;
    CHECK(rig.refusal() == start + "its picture is empty, too large or outside its memory\n");
    mock.set_mode(320, 240, 8);
    CHECK(rig.refusal() == start + "not true colour of 16, 24 or 32 bits; try fbset -depth 16\n");
    mock.is_framebuffer = false;
    CHECK(rig.refusal() == start + "not a framebuffer\n");
    std::filesystem::remove(rig.path("fb"));
    CHECK(rig.refusal() == start + "No such file or directory\n");
}

TEST_CASE("Keys are held, repeated, tapped and shared between devices") {
    const Rig rig;
    rig.open();
    CHECK(board::keys() == 0);
    rig.send(EV_KEY, KEY_UP, 1);
    rig.send(EV_KEY, KEY_W, 1, "event1");
    rig.send(EV_KEY, KEY_F1, 1);
    CHECK(board::keys() == key::up);
    rig.send(EV_KEY, KEY_UP, 2);
    rig.send(EV_KEY, KEY_W, 0, "event1");
    rig.send(EV_KEY, BTN_A, 1, "event1");
    rig.send(EV_KEY, BTN_A, 0, "event1");
    CHECK(board::keys() == (key::up | key::a));
    CHECK(board::keys() == key::up);
    rig.send(EV_KEY, KEY_UP, 0);
    CHECK(board::keys() == 0);
    CHECK(!board::pointer());
}

TEST_CASE("A gamepad's stick and hat are the direction keys") {
    const Rig rig;
    mock_devices().buttons = {BTN_GAMEPAD};
    mock_devices().axis.maximum = 255;
    rig.open();
    rig.send(EV_ABS, ABS_X, 63);
    rig.send(EV_ABS, ABS_Y, 191);
    CHECK(board::keys() == key::left);
    rig.send(EV_ABS, ABS_X, 64);
    rig.send(EV_ABS, ABS_Y, 192);
    rig.send(EV_ABS, ABS_HAT0X, 1);
    CHECK(board::keys() == (key::down | key::right));
    CHECK(!board::pointer());
}

TEST_CASE("A touch screen and a mouse move the pointer within the picture") {
    const Rig rig;
    mock_devices().buttons = {BTN_TOUCH};
    mock_devices().axis.minimum = 100;
    mock_devices().axis.maximum = 4099;
    rig.open();
    rig.send(EV_ABS, ABS_X, 1100);
    rig.send(EV_ABS, ABS_Y, 4099);
    rig.send(EV_KEY, BTN_TOUCH, 1);
    CHECK(pointer() == std::array{80, 239, 1});
    rig.send(EV_KEY, BTN_TOUCH, 0);
    rig.send(EV_REL, REL_X, -500);
    rig.send(EV_REL, REL_Y, -9);
    CHECK(pointer() == std::array{0, 230, 0});
    CHECK(board::keys() == 0);
}

TEST_CASE("The clock counts microseconds") {
    const std::uint32_t before = board::ticks();
    usleep(20'000);
    const std::uint32_t passed = board::ticks() - before;
    CHECK(passed >= 20'000);
    CHECK(passed < 20'000'000);
}
