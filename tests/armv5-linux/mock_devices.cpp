#include "mock_devices.hpp"

#include <cerrno>
#include <cstring>

void MockDevices::set_mode(std::uint32_t width, std::uint32_t height, std::uint32_t bits) {
    mode = {};
    mode.xres = mode.xres_virtual = width;
    mode.yres = mode.yres_virtual = height;
    mode.bits_per_pixel = bits;
    mode.red = bits == 16 ? fb_bitfield{11, 5, 0} : fb_bitfield{16, 8, 0};
    mode.green = bits == 16 ? fb_bitfield{5, 6, 0} : fb_bitfield{8, 8, 0};
    mode.blue = bits == 16 ? fb_bitfield{0, 5, 0} : fb_bitfield{0, 8, 0};
    layout.visual = FB_VISUAL_TRUECOLOR;
    layout.line_length = width * bits / 8;
    layout.smem_len = height * layout.line_length;
}

MockDevices& mock_devices() {
    static MockDevices devices;
    return devices;
}

// NOLINTNEXTLINE(bugprone-reserved-identifier): the linker's --wrap chooses the name.
extern "C" int __wrap_ioctl(int, unsigned long request, void* answer) {
    MockDevices& devices = mock_devices();
    if (request == FBIOGET_VSCREENINFO && devices.is_framebuffer) {
        std::memcpy(answer, &devices.mode, sizeof devices.mode);
    } else if (request == FBIOGET_FSCREENINFO && devices.is_framebuffer) {
        std::memcpy(answer, &devices.layout, sizeof devices.layout);
    } else if (request == FBIO_WAITFORVSYNC) {
        ++devices.waits_for_blank;
    } else if (request == EVIOCGBIT(EV_KEY, KEY_CNT / 8)) {
        for (const int button : devices.buttons) {
            static_cast<unsigned char*>(answer)[button / 8] |= static_cast<unsigned char>(1 << button % 8);
        }
    } else if (request == EVIOCGABS(ABS_X) || request == EVIOCGABS(ABS_Y)) {
        std::memcpy(answer, &devices.axis, sizeof devices.axis);
    } else {
        errno = ENOTTY;
        return -1;
    }
    return 0;
}
