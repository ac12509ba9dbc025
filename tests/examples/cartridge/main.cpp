// daub-check-cartridge topdown.gba room.txt
// Plays topdown on mGBA, and checks what the shell's GBA back end sounds and saves.

// First, because it changes the layout of mCore.
#include <mgba/flags.h>

#include <mgba-util/vfs.h>
#include <mgba/core/blip_buf.h>
#include <mgba/core/core.h>
#include <mgba/core/log.h>

#include "shell/save.hpp"

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <fstream>
#include <string>
#include <vector>

namespace {

constexpr std::uint32_t a = 1;
constexpr int sample_rate = 32768;
constexpr std::uint32_t sram = 0x0E00'0000;

void require(bool condition, const char* expectation) {
    if (!condition) {
        std::printf("expected %s\n", expectation);
        std::exit(1);
    }
}

/// Gives what was heard.
std::vector<short> run(mCore* core, std::uint32_t keys, int frames) {
    std::vector<short> heard;
    core->setKeys(core, keys);
    for (; frames > 0; --frames) {
        core->runFrame(core);
        std::array<short, 2048> samples{};
        blip_read_samples(core->getAudioChannel(core, 1), samples.data(), samples.size(), 0);
        const int count =
            blip_read_samples(core->getAudioChannel(core, 0), samples.data(), samples.size(), 0);
        heard.insert(heard.end(), samples.begin(), samples.begin() + count);
    }
    return heard;
}

/// The leaps upwards in a second.
int pitch_of(const std::vector<short>& samples) {
    int leaps = 0;
    for (std::size_t i = 4; i < samples.size(); ++i) {
        if (samples[i] - samples[i - 4] > 600) {
            ++leaps;
            i += 8;
        }
    }
    return leaps * sample_rate / static_cast<int>(samples.size());
}

std::optional<shell::Save> save_in(mCore* core) {
    shell::MemoryStorage storage;
    std::uint32_t address = sram;
    for (shell::SaveBlock& block : storage.blocks) {
        std::ranges::generate(block, [&] { return core->busRead8(core, address++); });
    }
    return shell::load(storage);
}

std::string contents_of(const char* path) {
    std::ifstream file{path, std::ios::binary};
    return {std::istreambuf_iterator<char>{file}, {}};
}

/// The image must outlive the console.
mCore* switch_on(std::string& image) {
    static std::array<color_t, std::size_t{240} * 160> screen;
    mCore* const core = mCoreCreate(mPLATFORM_GBA);
    core->init(core);
    mCoreInitConfig(core, nullptr);
    core->setVideoBuffer(core, screen.data(), 240);
    require(core->loadROM(core, VFileFromMemory(image.data(), image.size())), "a ROM");
    core->reset(core);
    for (const int side : {0, 1}) {
        blip_set_rates(core->getAudioChannel(core, side), core->frequency(core), sample_rate);
    }
    return core;
}

void check_sound(std::string image) {
    mCore* const core = switch_on(image);
    run(core, 0, 60);
    require(pitch_of(run(core, 0, 30)) == 0, "silence on the title screen");
    run(core, a, 20);
    run(core, 0, 130);
    require(std::abs(pitch_of(run(core, 0, 60)) - 64) <= 1, "an engine that idles at 64 Hz");
}

void check_saves(std::string image, const std::string& recording) {
    const std::string offset = std::to_string(image.size());
    const std::string_view mark = "recording@00000000";
    image.replace(image.find(mark) + mark.size() - offset.size(), offset.size(), offset);
    image += recording + std::string(8, '\0');
    mCore* const core = switch_on(image);

    // A time for the track, which the game must keep when it saves one for the room.
    shell::MemoryStorage earlier;
    shell::store(earlier, {.values = {1234}});
    for (std::uint32_t address = sram; const std::uint8_t byte : earlier.blocks[0]) {
        core->busWrite8(core, address++, byte);
    }
    run(core, 0, 15 * 60);
    const shell::Save save = save_in(core).value_or(shell::Save{});
    require(save.values[0] == 1234 && save.values[1] > 0, "both times in SRAM");
}

} // namespace

int main(int argc, char** argv) {
    static mLogger quiet{[](mLogger*, int, mLogLevel, const char*, va_list) {}, nullptr};
    mLogSetDefaultLogger(&quiet);
    require(argc == 3, "a ROM and a recording");
    const std::string image = contents_of(argv[1]);
    if (image.empty()) {
        return 77;
    }
    check_sound(image);
    check_saves(image, contents_of(argv[2]));
}
