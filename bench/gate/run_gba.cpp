// daub-run-gba ROM.gba
// Runs a ROM on mGBA with no display, and prints its debug lines until one is "exit 0" or "exit 1".

// First, because it changes the layout of mCore.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>

#include <array>
#include <cstdio>
#include <optional>
#include <string_view>
#include <vector>

namespace {

constexpr int most_frames = 60 * 60; // A minute of the console's time.
constexpr unsigned screen_width = 240;
constexpr unsigned screen_height = 160;

struct Console : mLogger {
    std::optional<int> exit_code;
};

void receive(mLogger* logger, int category, mLogLevel level, const char* format, va_list arguments) {
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    const std::string_view line = text.data();
    std::optional<int>& exit_code = static_cast<Console*>(logger)->exit_code;
    if (category != mLogCategoryById("gba.debug")) {
        // Stray accesses and illegal instructions, which the console itself would let pass.
        if ((level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) != 0 && !exit_code) {
            std::fprintf(stderr, "daub-run-gba: %s\n", text.data());
            exit_code = 1;
        }
    } else if (line == "exit 0" || line == "exit 1") {
        exit_code = exit_code.value_or(line.back() - '0');
    } else {
        std::puts(text.data());
    }
}

int fail(const char* subject, const char* cause) {
    std::fprintf(stderr, "daub-run-gba: %s: %s\n", subject, cause);
    return 2;
}

} // namespace

int main(int argc, char** argv) {
    if (argc != 2) {
        return fail("usage", "daub-run-gba ROM.gba");
    }
    static Console console{{receive, nullptr}, std::nullopt};
    mLogSetDefaultLogger(&console);

    mCore* const core = mCoreFind(argv[1]);
    if (core == nullptr || core->platform(core) != mPLATFORM_GBA || !core->init(core)) {
        return fail(argv[1], "not a readable GBA ROM");
    }
    // The user's own mGBA settings are not loaded: they could change the timing.
    mCoreInitConfig(core, nullptr);
    std::vector<color_t> screen(screen_width * screen_height);
    core->setVideoBuffer(core, screen.data(), screen_width);
    if (!mCoreLoadFile(core, argv[1])) {
        return fail(argv[1], "cannot be loaded");
    }
    core->reset(core);
    for (int frame = 0; frame < most_frames && !console.exit_code; ++frame) {
        core->runFrame(core);
    }
    mCoreConfigDeinit(&core->config);
    core->deinit(core);
    return console.exit_code ? *console.exit_code : fail(argv[1], "did not exit");
}
