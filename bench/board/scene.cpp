// Draws the scene that bench/board/embed has put into it on any port's display, timed by the board's clock,
// and prints its figures. On a board with keys the last frame then stays until Start is pressed.
#include "board/print.hpp"
#include "device/frames.hpp"

namespace {

using namespace daub;
using namespace daub::bench;

constexpr const auto& own_format = pixel_format<board::encoding, Effects::basic>;

// embed finds the slot by this text.
alignas(32) constexpr std::array<char, 256 << 10> slot{"daub-scene: an empty slot of 262144 bytes"};

// A microcontroller's 64 KiB also hold the band and the stack.
constexpr bool is_small = board::name == "cortex-m0" || board::name == "rv32";
std::array<std::byte, (is_small ? 8 : 64) << 10> nodes;
std::array<std::byte, (is_small ? 18 : 128) << 10> queue;
std::array<std::byte, 18 << 10> scratch;

// A quarter of the GBA's IWRAM is left to a game, and the linker fills the rest with code.
constexpr bool is_gba = board::name == "gba";
constexpr std::size_t fast_bytes = is_gba ? Renderer::fast_bytes(board::usual_size.height) : 0;
DAUB_FAST_BSS std::array<std::byte, is_gba ? fast_bytes + (8 << 10) : 1> fast_ram;

std::uint32_t ticks_at_begin;
std::uint64_t total_ticks;

std::span<const std::byte> embedded_bytes() {
    const auto* bytes = reinterpret_cast<const std::byte*>(slot.data());
    asm("" : "+r"(bytes)); // Or the compiler would know what the slot holds.
    return {bytes, slot.size()};
}

int fail(const char* cause) {
    board::print(cause);
    return 1;
}

} // namespace

void meter_begin() {
    ticks_at_begin = board::ticks();
}

void meter_end() {
    total_ticks += board::ticks() - ticks_at_begin;
}

int main() {
    const OpenedAsset asset = Asset::open(embedded_bytes(), own_format);
    if (!asset) {
        return fail(asset.error() == AssetError::wrong_magic ? "no scene is embedded" : asset.message());
    }
    const std::optional<Palette> palette = asset->palette();
    if (board::encoding == Encoding::indexed8 && !palette) {
        return fail("the scene has no palette: convert it with --format indexed8");
    }
    board::open();
    if (palette) {
        board::set_palette(*palette);
    }

    const auto page = [&] { return board::surface(own_format, palette ? &*palette : nullptr); };
    const Film film{board::size(), full_film.frames, full_film.seconds_apart};
    Checksum checksum;
    const Tally tally =
        draw_film(*asset, film, {nodes, queue, scratch, std::span{fast_ram}.first(fast_bytes)}, page(),
                  [&](const Surface& painted) {
                      checksum(bytes_of(painted));
                      board::show();
                      return page();
                  });
    print("work_bytes", tally.work_bytes);
    print("scratch_bytes", tally.scratch_bytes);
    if (tally.fault != nullptr) {
        return fail(tally.fault);
    }
    print("stack_bytes", board::stack_bytes());
    print("mean_ticks", total_ticks / film.frames);
    print("mean_microseconds", total_ticks * 1'000'000 / board::ticks_per_second / film.frames);
    print("checksum", checksum.value);
    if (board::name == "nds") { // DeSmuME's window is a frame or two behind.
        for (const std::uint32_t start = board::ticks();
             board::ticks() - start < board::ticks_per_second / 10;) {
        }
    }
    board::print("done");
    while (board::has_keys && (board::keys() & board::key::start) == 0) {
    }
    return 0;
}
