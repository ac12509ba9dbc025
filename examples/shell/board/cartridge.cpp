// The program on a console, which has no command line and no files. An emulator's log gets the first word of
// the game's status whenever that changes, and the speed of a recording.
#include "shell/board/cartridge.hpp"

#include "shell/loop.hpp"
#include "shell/state_log.hpp"

#include <daub/board.hpp>
#include <daub/canvas.hpp>

#include <utility>

namespace shell {
namespace {

namespace board = daub::board;

DAUB_FAST_BSS alignas(8) std::array<std::byte, Device::fast_bytes> fast_memory;

// Not on the stack, which is in fast RAM.
std::optional<Device> device;
std::optional<Session> session;
std::optional<StateLog> state_log;

class Stopwatch {
public:
    void note(std::uint32_t ticks) {
        ++frames_;
        busy_ += ticks;
        if (ticks > worst_) {
            worst_ = ticks;
            worst_step_ = session->steps();
        }
        const std::uint32_t now = board::ticks();
        elapsed_ += now - std::exchange(last_, now);
    }

    [[gnu::noinline]] void report() const {
        const std::uint32_t frames = std::max<std::uint32_t>(frames_, 1);
        board::print(Text{} << "mean_period " << elapsed_ / frames);
        board::print(Text{} << "mean_cycles " << busy_ / frames);
        board::print(Text{} << "worst_cycles " << worst_);
        board::print(Text{} << "worst_step " << worst_step_);
        board::print(Text{} << "stack_bytes " << board::stack_bytes());
    }

private:
    std::uint32_t last_ = board::ticks();
    std::uint32_t frames_ = 0;
    std::uint64_t elapsed_ = 0;
    std::uint64_t busy_ = 0;
    std::uint32_t worst_ = 0;
    int worst_step_ = 0;
};

// These keep their text out of the stack that drawing uses.

[[gnu::noinline]] void log_step() {
    board::print(Text{} << "step " << session->steps());
}

[[gnu::noinline]] void log_state() {
    if (const std::optional<Text> state = state_log->note(*session)) {
        board::print(*state);
    }
}

[[gnu::noinline]] void show_failure(std::string_view cause) {
    board::print(cause);
    const daub::Surface screen = session->surface(backend::page());
    if (encoding != daub::Encoding::indexed8 || screen.palette != nullptr) {
        daub::Canvas canvas{screen};
        canvas.clear(daub::black);
        canvas.text(daub::Font::built_in(), cause, 8, 8, {.wrap_width = screen.size.width - 16});
        backend::present(false);
    }
}

int run() {
    const backend::Display display = backend::open({});
    backend::start_sound();
    const std::optional<std::string_view> recording = backend::attached_recording();
    device.emplace(Device{.storage = backend::storage(),
                          .size = display.size,
                          .slow = display.slow,
                          .fast_memory = fast_memory});
    session.emplace(*device, recording, false);

    state_log.emplace();
    Stopwatch stopwatch;
    const auto after_step = [&](const Controls& /*controls*/) {
        if (recording && session->steps() % 10 == 0) {
            log_step();
        }
        return true;
    };
    const auto after_frame = [&](const daub::Report& report, std::uint32_t ticks) {
        stopwatch.note(ticks);
        if (recording) {
            session->require_complete(report);
        } else {
            log_state();
        }
    };
    // There is nothing to quit to.
    do {
        play(*session, display, after_step, after_frame);
    } while (!recording && !device->failure);

    backend::sound({});
    if (device->failure) {
        show_failure(*device->failure);
        return 1;
    }
    stopwatch.report();
    return 0;
}

} // namespace

void backend::rest() {}

} // namespace shell

int main() {
    return shell::run();
}
