// daub-run-gba ROM.gba [STEP...]
// Runs a ROM on mGBA with no display, prints its console, and exits as it does. ports/emulate describes the
// steps.

// First, because it changes the layout of mCore.
#include <mgba/flags.h>

#include <mgba/core/core.h>
#include <mgba/core/log.h>

#include <algorithm>
#include <array>
#include <cstdio>
#include <deque>
#include <fstream>
#include <optional>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace {

constexpr int most_frames = 10 * 60 * 60; // Ten minutes of the console's time.
constexpr int frames_a_tap = 12;
constexpr unsigned screen_width = 240;
constexpr unsigned screen_height = 160;

struct Console : mLogger {
    std::optional<int> status;
    std::deque<std::string> unread;
};

void receive(mLogger* logger, int category, mLogLevel level, const char* format, va_list arguments) {
    std::array<char, 512> text{};
    std::vsnprintf(text.data(), text.size(), format, arguments);
    Console& console = *static_cast<Console*>(logger);
    if (console.status) {
        return;
    }
    if (category != mLogCategoryById("gba.debug")) {
        // Stray accesses and illegal instructions, which the console itself would let pass.
        if ((level & (mLOG_FATAL | mLOG_ERROR | mLOG_GAME_ERROR)) != 0) {
            std::fprintf(stderr, "daub-run-gba: %s\n", text.data());
            console.status = 1;
        }
    } else if (int status = 0; std::sscanf(text.data(), "exit %d", &status) == 1) {
        console.status = status;
    } else {
        std::puts(text.data());
        console.unread.emplace_back(text.data());
    }
}

class Emulator {
public:
    explicit Emulator(const char* path) {
        mLogSetDefaultLogger(&console_);
        core_ = mCoreFind(path);
        if (core_ == nullptr || core_->platform(core_) != mPLATFORM_GBA || !core_->init(core_)) {
            throw std::runtime_error{std::string{path} + ": not a readable GBA ROM"};
        }
        // The user's own mGBA settings are not loaded: they could change the timing.
        mCoreInitConfig(core_, nullptr);
        core_->setVideoBuffer(core_, screen_.data(), screen_width);
        if (!mCoreLoadFile(core_, path)) {
            throw std::runtime_error{std::string{path} + ": cannot be loaded"};
        }
        core_->reset(core_);
    }

    Emulator(const Emulator&) = delete;

    ~Emulator() {
        mCoreConfigDeinit(&core_->config);
        core_->deinit(core_);
    }

    void take(const std::string& step) {
        const std::string verb = step.substr(0, step.find(':'));
        const std::string object = step.substr(step.find(':') + 1);
        if (verb == "wait") {
            wait_for(object);
        } else if (verb == "key") {
            tap(object);
        } else if (verb == "picture") {
            save_picture(object);
        } else if (verb == "quit") {
            console_.status = console_.status.value_or(0);
        } else {
            throw std::runtime_error{"the GBA has no step '" + step + "'"};
        }
    }

    int finish() {
        while (!console_.status) {
            run(1);
        }
        return *console_.status;
    }

private:
    void run(int frames) {
        for (; frames != 0; --frames) {
            if (core_->frameCounter(core_) > most_frames) {
                throw std::runtime_error{"the program did not exit"};
            }
            core_->runFrame(core_);
        }
    }

    void wait_for(const std::string& line) {
        for (bool found = false; !found; console_.unread.pop_front()) {
            while (console_.unread.empty()) {
                if (console_.status) {
                    throw std::runtime_error{"the program ended before it printed '" + line + "'"};
                }
                run(1);
            }
            found = console_.unread.front() == line;
        }
    }

    void tap(const std::string& key) {
        constexpr std::array names{"a", "b", "select", "start", "right", "left", "up", "down", "r", "l"};
        const auto* const name = std::find(names.begin(), names.end(), key);
        if (name == names.end()) {
            throw std::runtime_error{"the GBA has no key '" + key + "'"};
        }
        core_->setKeys(core_, 1U << (name - names.begin()));
        run(frames_a_tap);
        core_->setKeys(core_, 0);
        run(frames_a_tap);
    }

    void save_picture(const std::string& path) {
        run(1); // The page may have been flipped part of the way down the last frame.
        std::ofstream file{path, std::ios::binary};
        file << "P6\n" << screen_width << ' ' << screen_height << "\n255\n";
        for (const color_t& pixel : screen_) {
            file.write(reinterpret_cast<const char*>(&pixel), 3);
        }
        if (!file.flush()) {
            throw std::runtime_error{path + ": cannot be written"};
        }
    }

    Console console_{{receive, nullptr}, std::nullopt, {}};
    mCore* core_ = nullptr;
    std::vector<color_t> screen_ = std::vector<color_t>(std::size_t{screen_width} * screen_height);
};

} // namespace

int main(int argc, char** argv) {
    try {
        if (argc < 2) {
            throw std::runtime_error{"usage: daub-run-gba ROM.gba [STEP...]"};
        }
        Emulator emulator{argv[1]};
        for (const char* const step : std::span{argv + 2, argv + argc}) {
            emulator.take(step);
        }
        return emulator.finish();
    } catch (const std::exception& error) {
        std::fprintf(stderr, "daub-run-gba: %s\n", error.what());
        return 2;
    }
}
