// Keyboards, gamepads, mice and touch screens, through every evdev device that is there at the start.
#include "armv5-linux/devices.hpp"
#include "common/keyboard.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include <fcntl.h>
#include <glob.h>
#include <linux/input.h>
#include <sys/ioctl.h>
#include <unistd.h>

namespace daub::board {
namespace {

/// The two ends of a stick's or a hat's axis count as keys with codes of their own.
constexpr int low_end(int axis) {
    return KEY_CNT + 2 * axis;
}

constexpr int high_end(int axis) {
    return low_end(axis) + 1;
}

constexpr auto bindings = std::to_array<Binding>({{KEY_UP, key::up},
                                                  {KEY_DOWN, key::down},
                                                  {KEY_LEFT, key::left},
                                                  {KEY_RIGHT, key::right},
                                                  {KEY_W, key::up},
                                                  {KEY_S, key::down},
                                                  {KEY_A, key::left},
                                                  {KEY_D, key::right},
                                                  {KEY_Z, key::a},
                                                  {KEY_SPACE, key::a},
                                                  {KEY_X, key::b},
                                                  {KEY_C, key::x},
                                                  {KEY_V, key::y},
                                                  {KEY_Q, key::l},
                                                  {KEY_E, key::r},
                                                  {KEY_ENTER, key::start},
                                                  {KEY_ESC, key::select},
                                                  {BTN_DPAD_UP, key::up},
                                                  {BTN_DPAD_DOWN, key::down},
                                                  {BTN_DPAD_LEFT, key::left},
                                                  {BTN_DPAD_RIGHT, key::right},
                                                  {BTN_A, key::a},
                                                  {BTN_B, key::b},
                                                  {BTN_X, key::x},
                                                  {BTN_Y, key::y},
                                                  {BTN_TL, key::l},
                                                  {BTN_TR, key::r},
                                                  {BTN_START, key::start},
                                                  {BTN_SELECT, key::select},
                                                  {low_end(ABS_Y), key::up},
                                                  {high_end(ABS_Y), key::down},
                                                  {low_end(ABS_X), key::left},
                                                  {high_end(ABS_X), key::right},
                                                  {low_end(ABS_HAT0Y), key::up},
                                                  {high_end(ABS_HAT0Y), key::down},
                                                  {low_end(ABS_HAT0X), key::left},
                                                  {high_end(ABS_HAT0X), key::right}});

struct Device {
    int file;
    bool points;                       ///< Its ABS_X and ABS_Y are a place on the screen, not a stick.
    std::array<input_absinfo, 2> axes; ///< By ABS_X and ABS_Y.
};

std::vector<Device> devices;
Keyboard<bindings> keyboard;
std::optional<Pointer> place;

Device describe(int file) {
    std::array<std::uint8_t, KEY_CNT / 8> buttons{};
    ioctl(file, EVIOCGBIT(EV_KEY, buttons.size()), buttons.data());
    const auto has = [&](std::size_t button) { return (buttons[button / 8] >> button % 8 & 1) != 0; };
    Device device{file, has(BTN_TOUCH) || has(BTN_LEFT), {}};
    // An accelerometer has the same axes and no buttons.
    if (device.points || has(BTN_GAMEPAD) || has(BTN_JOYSTICK)) {
        auto& [across, down] = device.axes;
        ioctl(file, EVIOCGABS(ABS_X), &across);
        ioctl(file, EVIOCGABS(ABS_Y), &down);
    }
    return device;
}

Pointer& used_pointer() {
    return place ? *place : place.emplace(Pointer{size().width / 2, size().height / 2});
}

/// Moves the pointer along one axis, to a place or by a step.
void move(bool along_x, std::int64_t value, bool is_step) {
    int& coordinate = along_x ? used_pointer().x : used_pointer().y;
    const int last = (along_x ? size().width : size().height) - 1;
    coordinate = static_cast<int>(std::clamp<std::int64_t>(value + (is_step ? coordinate : 0), 0, last));
}

void tilt(int axis, bool low, bool high) {
    keyboard.set(low_end(axis), low);
    keyboard.set(high_end(axis), high);
}

void take_position(const Device& device, int axis, int value) {
    if (axis == ABS_HAT0X || axis == ABS_HAT0Y) {
        tilt(axis, value < 0, value >= 1);
    } else if (axis == ABS_X || axis == ABS_Y) {
        const input_absinfo& limits = device.axes[static_cast<std::size_t>(axis)];
        const std::int64_t range = std::int64_t{limits.maximum} - limits.minimum + 1;
        const std::int64_t offset = std::int64_t{value} - limits.minimum;
        if (range > 1 && device.points) {
            move(axis == ABS_X, offset * (axis == ABS_X ? size().width : size().height) / range, false);
        } else if (range > 1) {
            tilt(axis, 4 * offset < range, 4 * (range - 1 - offset) < range);
        }
    }
}

void take(const Device& device, const input_event& event) {
    if (event.type == EV_KEY && (event.code == BTN_TOUCH || event.code == BTN_LEFT)) {
        used_pointer().pressed = event.value != 0;
    } else if (event.type == EV_KEY) {
        keyboard.set(event.code, event.value != 0);
    } else if (event.type == EV_REL && (event.code == REL_X || event.code == REL_Y)) {
        move(event.code == REL_X, event.value, true);
    } else if (event.type == EV_ABS) {
        take_position(device, event.code, event.value);
    }
}

void take_events() {
    for (const Device& device : devices) {
        input_event event{};
        while (read(device.file, &event, sizeof event) == sizeof event) {
            take(device, event);
        }
    }
}

} // namespace

void open_input() {
    for (const Device& device : std::exchange(devices, {})) {
        close(device.file);
    }
    keyboard = {};
    place.reset();
    glob_t found{};
    if (glob(device_path("DAUB_INPUT", "/dev/input/event*"), 0, nullptr, &found) == 0) {
        for (const char* const path : std::span{found.gl_pathv, found.gl_pathc}) {
            if (const int file = ::open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC); file >= 0) {
                devices.push_back(describe(file));
            }
        }
    }
    globfree(&found);
}

std::uint32_t keys() {
    take_events();
    return keyboard.take_keys();
}

std::optional<Pointer> pointer() {
    take_events();
    return place;
}

} // namespace daub::board
