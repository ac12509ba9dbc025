// A Linux framebuffer of 16, 24 or 32 bits. The page is ordinary memory, because the framebuffer's own is
// uncached as a rule, and blending reads what it paints over.
#include "armv5-linux/devices.hpp"

#include <cerrno>
#include <cstdio>
#include <cstring>
#include <vector>

#include <fcntl.h>
#include <linux/fb.h>
#include <sys/ioctl.h>
#include <sys/mman.h>

namespace daub::board {
namespace {

int device = -1;
fb_var_screeninfo mode;
std::size_t row_bytes;
std::byte* first_row;
std::vector<Pixel> pixels;

[[noreturn]] void fail(const char* path, const char* cause) {
    std::fprintf(stderr, "%s: %s\n", path, cause);
    exit(1);
}

bool is_at(const fb_bitfield& field, std::uint32_t offset, std::uint32_t length) {
    return field.offset == offset && field.length == length;
}

bool is_rgb565() {
    return mode.bits_per_pixel == 16 && is_at(mode.red, 11, 5) && is_at(mode.green, 5, 6) &&
           is_at(mode.blue, 0, 5);
}

bool can_be_converted_to() {
    const auto fits = [](const fb_bitfield& field) { return field.length <= 8 && field.offset < 32; };
    return (mode.bits_per_pixel == 16 || mode.bits_per_pixel == 24 || mode.bits_per_pixel == 32) &&
           fits(mode.red) && fits(mode.green) && fits(mode.blue) && fits(mode.transp);
}

template <std::size_t Bytes>
void convert(std::span<const Pixel> row, std::byte* out) {
    const auto place = [](std::uint32_t channel, const fb_bitfield& field) {
        return channel >> (8 - field.length) << field.offset;
    };
    const fb_var_screeninfo fields = mode; // A copy, which the stores below cannot alias.
    for (const Pixel pixel : row) {
        const Colour colour = Colour::from_rgb565(pixel);
        const std::uint32_t word = place(colour.red, fields.red) | place(colour.green, fields.green) |
                                   place(colour.blue, fields.blue) | place(255, fields.transp);
        std::memcpy(__builtin_assume_aligned(out, Bytes == 3 ? 1 : Bytes), &word, Bytes);
        out += Bytes;
    }
}

} // namespace

void open_display() {
    const char* const path = device_path("FRAMEBUFFER", "/dev/fb0");
    device = ::open(path, O_RDWR | O_CLOEXEC);
    if (device < 0) {
        fail(path, std::strerror(errno));
    }
    fb_fix_screeninfo layout{};
    if (ioctl(device, FBIOGET_VSCREENINFO, &mode) != 0 || ioctl(device, FBIOGET_FSCREENINFO, &layout) != 0) {
        fail(path, "not a framebuffer");
    }
    if (layout.visual != FB_VISUAL_TRUECOLOR || !can_be_converted_to()) {
        fail(path, "not true colour of 16, 24 or 32 bits; try fbset -depth 16");
    }
    const std::size_t pixel_bytes = mode.bits_per_pixel / 8;
    row_bytes = layout.line_length != 0 ? layout.line_length : mode.xres_virtual * pixel_bytes;
    if (mode.xres == 0 || mode.yres == 0 || mode.xres > max_picture_side || mode.yres > max_picture_side ||
        (std::uint64_t{mode.xoffset} + mode.xres) * pixel_bytes > row_bytes ||
        (std::uint64_t{mode.yoffset} + mode.yres) * row_bytes > layout.smem_len) {
        fail(path, "its picture is empty, too large or outside its memory");
    }
    void* const memory = mmap(nullptr, layout.smem_len, PROT_READ | PROT_WRITE, MAP_SHARED, device, 0);
    if (memory == MAP_FAILED) { // NOLINT(performance-no-int-to-ptr)
        fail(path, std::strerror(errno));
    }
    first_row = static_cast<std::byte*>(memory) + mode.yoffset * row_bytes + mode.xoffset * pixel_bytes;
    pixels.resize(std::size_t{mode.xres} * mode.yres);
}

Size size() {
    return {static_cast<int>(mode.xres), static_cast<int>(mode.yres)};
}

std::span<Pixel> page() {
    return pixels;
}

void show(Flip flip) {
    if (flip == Flip::at_blank) {
        std::uint32_t screen = 0;
        ioctl(device, FBIO_WAITFORVSYNC, &screen); // Many drivers cannot, and fail at once.
    }
    for (std::size_t y = 0; y != mode.yres; ++y) {
        const std::span<const Pixel> row = page().subspan(y * mode.xres, mode.xres);
        std::byte* const out = first_row + y * row_bytes;
        if (is_rgb565()) {
            std::memcpy(out, row.data(), row.size_bytes());
        } else if (mode.bits_per_pixel == 16) {
            convert<2>(row, out);
        } else if (mode.bits_per_pixel == 24) {
            convert<3>(row, out);
        } else {
            convert<4>(row, out);
        }
    }
}

void set_palette(const Palette&) {}

} // namespace daub::board
