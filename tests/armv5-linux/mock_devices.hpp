// Answers a program's ioctl calls, so that plain files can stand for a framebuffer and for input devices.
#pragma once

#include <cstdint>
#include <vector>

#include <linux/fb.h>
#include <linux/input.h>

struct MockDevices {
    MockDevices() { set_mode(320, 240, 16); }

    /// With the usual order of channels, and rows that are not padded.
    void set_mode(std::uint32_t width, std::uint32_t height, std::uint32_t bits);

    bool is_framebuffer = true;
    fb_var_screeninfo mode{};
    fb_fix_screeninfo layout{};
    int waits_for_blank = 0;

    std::vector<int> buttons; ///< That each input device says it has.
    input_absinfo axis{};     ///< Of each axis.
};

MockDevices& mock_devices();
