// The program on a desktop, on Linux and under semihosting: with a display, or headless.
#include "shell/hosted/files.hpp"
#include "shell/hosted/host.hpp"
#include "shell/loop.hpp"
#include "shell/state_log.hpp"

#include <climits>
#include <ctime>
#include <vector>

// The cycle meter counts what lies between calls of these. Their bodies differ so that they are not merged.
extern "C" [[gnu::noinline]] void meter_begin() {
    asm volatile("nop" ::: "memory");
}

extern "C" [[gnu::noinline]] void meter_end() {
    asm volatile("nop; nop" ::: "memory");
}

namespace shell {
namespace {

using Pixel = daub::PixelOf<encoding>;

/// Does what the options ask for after each step.
class Observer {
public:
    Observer(const Options& options, const Session& session) : options_{options}, session_{session} {
        if (options.record != nullptr) {
            recorder_.emplace(options.record, session.device().seed);
        }
    }

    /// False after the last step.
    bool note(const Controls& controls) {
        if (recorder_) {
            recorder_->add(controls);
        }
        if (options_.trace) {
            if (const Text status = session_.status(); status.view() != traced_) {
                std::printf("step %d %s\n", session_.steps(), status.c_str());
                std::fflush(stdout);
                traced_ = status;
            }
        }
        return session_.steps() != options_.frames;
    }

    void note_frame() {
        if (const std::optional<Text> state = options_.trace ? state_log_.note(session_) : std::nullopt) {
            std::puts(state->c_str());
            std::fflush(stdout);
        }
    }

    void finish() {
        if (recorder_) {
            recorder_->finish(session_.status());
        }
    }

private:
    const Options& options_;
    const Session& session_;
    std::optional<Recorder> recorder_;
    Text traced_;
    StateLog state_log_;
};

/// FNV-1a, a pixel at a time.
unsigned long hash_of(std::span<const Pixel> pixels) {
    std::uint32_t hash = 0x811C'9DC5;
    for (const Pixel pixel : pixels) {
        hash = (hash ^ pixel) * 0x0100'0193;
    }
    return hash;
}

void stop_if_failed(const Session& session) {
    if (const std::optional<Text>& failure = session.device().failure) {
        quit(*failure);
    }
}

/// One step for each frame, as fast as it goes.
void run_headless(const Options& options, Session& session, Observer& observer) {
    const daub::Size size = session.device().size;
    std::vector<Pixel> pixels(static_cast<std::size_t>(size.width * size.height));
    const daub::Surface screen = session.surface(pixels.data());
    std::size_t work_bytes = 0;
    bool drawn = false;
    while (const std::optional<Controls> controls = session.choose({})) {
        const int frame = session.steps();
        drawn = frame >= options.from && (frame - options.from) % options.every == 0;
        if (drawn) {
            meter_begin();
            session.step(*controls);
            const daub::Report report = session.draw(pixels.data());
            meter_end();
            session.require_complete(report);
            work_bytes = std::max(work_bytes, report.work_bytes());
            backend::keep_picture(options, screen);
        } else {
            session.step(*controls);
        }
        if (frame + 1 == options.from) {
            session.draw(pixels.data()); // So that the meter finds the caches as they are in play.
        }
        if (drawn && options.hashes) {
            std::printf("frame %d %08lx\n", frame, hash_of(pixels));
        }
        if (!observer.note(*controls)) {
            break;
        }
    }
    if (!drawn && options.png != nullptr) {
        session.require_complete(session.draw(pixels.data()));
    }
    stop_if_failed(session);
    backend::write_pictures(options, screen);
    std::printf("frames %d\nwork_bytes %lu\nstatus %s\n", session.steps(),
                static_cast<unsigned long>(work_bytes), session.status().c_str());
}

std::optional<std::string> text_of(const char* path) {
    return path != nullptr ? std::optional{read_text(path)} : std::nullopt;
}

void protect_inputs(const Options& options) {
    for (const char* const output : {options.record, options.png, options.gif}) {
        for (const char* const input : {options.level, options.replay}) {
            if (output != nullptr && input != nullptr && backend::is_same_file(output, input)) {
                quit(output, "that would overwrite the input");
            }
        }
    }
}

void run(const Options& options) {
    protect_inputs(options);
    const std::optional<std::string> level = text_of(options.level);
    const std::optional<std::string> recording = text_of(options.replay);

    // Only a player's own game touches their save, and a recording must not depend on it.
    const bool own = !options.headless() && !options.demo && !recording && options.record == nullptr;
    const std::string path = options.save != nullptr ? options.save : (own ? backend::save_path() : "");
    FileStorage files{path};
    MemoryStorage memory;

    backend::Display display{options.size.value_or(daub::Size{320, 240}), 0};
    if (!options.headless()) {
        display = backend::open(display.size);
    }
    alignas(8) static std::array<std::byte, Device::fast_bytes> fast_memory;
    const int seed =
        options.seed.value_or(options.headless() ? 1 : static_cast<int>(std::time(nullptr) & INT_MAX));
    Device device{.storage = path.empty() ? static_cast<Storage&>(memory) : files,
                  .size = display.size,
                  .slow = options.slow || display.slow,
                  .seed = static_cast<std::uint32_t>(seed),
                  .fast_memory = fast_memory,
                  .level = level};
    Session session{device, recording, options.demo};
    stop_if_failed(session);

    Observer observer{options, session};
    if (options.headless()) {
        run_headless(options, session, observer);
    } else {
        play(
            session, display, [&](const Controls& controls) { return observer.note(controls); },
            [&](const daub::Report&, std::uint32_t) { observer.note_frame(); });
    }
    stop_if_failed(session);
    observer.finish();
}

} // namespace
} // namespace shell

int main(int count, char** arguments) {
    shell::run(shell::parse_options(count, arguments));
}
