// A microcontroller under an emulator or a debugger: bands, no input, and semihosting for the rest. In place
// of an SPI panel, the bands go into the file panel.raw if there is one.
#include "common/semihost.hpp"

#include <daub/board.hpp>

#include <array>

namespace daub::board {
namespace {

using semihost::Operation;

constexpr int band_pixels = 7680;
constexpr int bands = usual_size.width * usual_size.height / band_pixels;
static_assert(band_pixels % usual_size.width == 0 && usual_size.height % bands == 0);

alignas(4) std::array<Pixel, band_pixels> band;
int next_band;
std::intptr_t panel = -1;

} // namespace

void open() {
    constexpr std::string_view path = "panel.raw";
    constexpr int update_binary = 3; // "r+b", which makes no file.
    panel = semihost::call(Operation::open, path.data(), update_binary, path.size());
}

Size size() {
    return usual_size;
}

std::span<Pixel> page() {
    return band;
}

void show(Flip) {
    if (panel != -1) {
        semihost::call(Operation::seek, panel, static_cast<std::size_t>(next_band) * sizeof band);
        semihost::call(Operation::write, panel, band.data(), sizeof band);
    }
    next_band = (next_band + 1) % bands;
}

void set_palette(const Palette&) {}

std::uint32_t keys() {
    return 0;
}

std::optional<Pointer> pointer() {
    return std::nullopt;
}

void print(std::string_view line) {
    for (const char character : line) {
        semihost::call(Operation::write_character, character);
    }
    semihost::call(Operation::write_character, '\n');
}

void exit(int status) {
    semihost::exit(status);
}

extern "C" [[noreturn]] void daub_fault() {
    print("the processor faulted");
    exit(1);
}

} // namespace daub::board
