#include "asset/format.hpp"
#include "cli/commands.hpp"
#include "cli/dependencies.hpp"
#include "cli/messages.hpp"
#include "preview/numbers.hpp"
#include "preview/painter.hpp"

#define SDL_MAIN_HANDLED
#include <SDL.h>

#include <map>
#include <memory>
#include <utility>

namespace daub::cli {
namespace {

namespace fs = std::filesystem;

constexpr Uint32 frame_milliseconds = 33;
constexpr Uint32 watch_milliseconds = 250;

void require(bool succeeded) {
    if (!succeeded) {
        throw std::runtime_error{std::string{"cannot open a window: "} + SDL_GetError()};
    }
}

/// Shows pictures with square pixels, as large as fits.
class Window {
public:
    explicit Window(Size picture) {
        SDL_SetMainReady();
        require(SDL_Init(SDL_INIT_VIDEO) == 0);
        // With no display, SDL falls back on a driver that shows nothing and gets no keys.
        if (SDL_getenv("SDL_VIDEODRIVER") == nullptr &&
            SDL_strcmp(SDL_GetCurrentVideoDriver(), "offscreen") == 0) {
            throw std::runtime_error{"cannot open a window: there is no display"};
        }
        const int zoom = std::max(std::min(960 / picture.width, 720 / picture.height), 1);
        window_ = SDL_CreateWindow("daub", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                   zoom * picture.width, zoom * picture.height, SDL_WINDOW_RESIZABLE);
        require(window_ != nullptr);
        renderer_ = SDL_CreateRenderer(window_, -1, 0);
        require(renderer_ != nullptr);
    }
    Window(const Window&) = delete;
    Window& operator=(const Window&) = delete;
    ~Window() {
        SDL_DestroyRenderer(renderer_);
        SDL_DestroyWindow(window_);
        SDL_Quit();
    }

    void show(const source::Image& image) const {
        SDL_Texture* const texture = SDL_CreateTexture(renderer_, SDL_PIXELFORMAT_RGBA32,
                                                       SDL_TEXTUREACCESS_STATIC, image.width, image.height);
        require(texture != nullptr);
        SDL_UpdateTexture(texture, nullptr, image.texels.data(), 4 * image.width);
        SDL_RenderSetLogicalSize(renderer_, image.width, image.height);
        SDL_RenderClear(renderer_);
        SDL_RenderCopy(renderer_, texture, nullptr, nullptr);
        SDL_RenderPresent(renderer_);
        SDL_DestroyTexture(texture);
    }

    void set_title(const std::string& title) const {
        if (title != SDL_GetWindowTitle(window_)) {
            SDL_SetWindowTitle(window_, title.c_str());
        }
    }

private:
    SDL_Window* window_ = nullptr;
    SDL_Renderer* renderer_ = nullptr;
};

/// One version of the file.
struct Subject {
    Subject(const Job& job, const InputFile& input)
        : converted{job, input}, settings{converted.settings(job)}, painter{converted.asset(), settings} {}

    Converted converted;
    preview::Settings settings;
    preview::Painter painter;
};

/// When each file was written. One that is missing has the earliest time.
using Stamps = std::map<fs::path, fs::file_time_type>;

Stamps stamps_of(const Paths& paths) {
    Stamps stamps;
    for (const fs::path& path : paths) {
        std::error_code missing;
        stamps[path] = fs::last_write_time(path, missing);
    }
    return stamps;
}

class Viewer {
public:
    explicit Viewer(const Job& job) : job_{job} { load(); }

    void run() {
        const Window window{settings().size};
        for (Uint32 last = SDL_GetTicks(), watched = last; is_open_;) {
            if (std::exchange(is_stale_, false)) {
                show(window);
            }
            SDL_Delay(frame_milliseconds - std::min(SDL_GetTicks() - last, frame_milliseconds - 1));
            const Uint32 now = SDL_GetTicks();
            advance((now - std::exchange(last, now)) / 1000.0);
            for (SDL_Event event; SDL_PollEvent(&event) != 0;) {
                handle(event);
            }
            if (now - watched >= watch_milliseconds) {
                watched = now;
                watch();
            }
        }
    }

private:
    preview::Settings& settings() { return subject_->settings; }
    [[nodiscard]] Asset asset() const { return subject_->converted.asset(); }

    void load() {
        const InputFile input{job_.input};
        paths_.merge(dependencies_of(job_, input));
        loaded_ = seen_ = stamps_of(paths_);
        auto next = std::make_unique<Subject>(job_, input);
        if (subject_) {
            next->settings.viewpoint = settings().viewpoint;
            next->settings.viewpoint.camera = job_.picture.viewpoint.camera;
            next->settings.debug = settings().debug;
            next->settings.turntable = settings().turntable;
            next->settings.clip =
                settings().clip < next->converted.asset().clip_count() ? settings().clip : 0;
        }
        next->painter.paint(seconds_);
        subject_ = std::move(next);
    }

    /// Waits until a change has settled, since an exporter writes its files bit by bit.
    void watch() {
        const Stamps stamps = stamps_of(paths_);
        if (std::exchange(seen_, stamps) != stamps || stamps == loaded_) {
            return;
        }
        loaded_ = stamps;
        is_stale_ = true;
        fault_.clear();
        survive([&] { load(); });
    }

    /// The last good picture stays up.
    void survive(const auto& action) {
        try {
            action();
        } catch (const std::runtime_error& error) {
            if (std::exchange(fault_, error.what()) != error.what()) {
                complain(fault_);
            }
        }
    }

    void advance(double elapsed) {
        const double length = preview::to_double(asset().clip(settings().clip).seconds);
        if (is_playing_ && (length > 0 || settings().turntable)) {
            seconds_ = length > 0 ? std::fmod(seconds_ + elapsed, length) : 0;
            turn_ += settings().turntable ? 60 * elapsed : 0;
            is_stale_ = true;
        }
    }

    void show(const Window& window) {
        survive([&] { window.show(subject_->painter.paint(seconds_, turn_)); });
        std::string title = job_.input.filename().string();
        if (asset().clip_count() != 0) {
            title += " | clip " + std::to_string(settings().clip) + ' ' +
                     std::string{asset().clip(settings().clip).name};
        }
        title += is_playing_ ? "" : " | paused";
        if (settings().debug != preview::DebugView::none) {
            title += " | " + std::string{debug_names[static_cast<std::size_t>(settings().debug)]};
        }
        window.set_title(printable(title + (fault_.empty() ? "" : " | " + fault_) + " | daub"));
    }

    void orbit(const glm::dvec2& degrees) {
        preview::Viewpoint& viewpoint = settings().viewpoint;
        const glm::dvec2 from =
            viewpoint.orbit ? *viewpoint.orbit : subject_->painter.heading() - glm::dvec2{turn_, 0};
        viewpoint.orbit = {from.x + degrees.x, std::clamp(from.y + degrees.y, -89.0, 89.0)};
        viewpoint.eye.reset();
    }

    void zoom(int steps) {
        double& zoom = settings().viewpoint.zoom;
        zoom = std::clamp(zoom * std::pow(1.15, steps), 0.1, 100.0);
    }

    void use_camera(std::size_t number) {
        std::size_t count = 0;
        for (const auto& node : asset().header()[asset().header().nodes]) {
            count += node.kind == Node::Kind::camera ? 1 : 0;
        }
        camera_ = number % count;
        settings().viewpoint = {.camera = std::to_string(camera_)};
        settings().turntable = false;
        turn_ = 0;
    }

    void press(SDL_Keycode key) {
        constexpr double step = 10;
        switch (key) {
        case SDLK_ESCAPE:
        case SDLK_q:
            is_open_ = false;
            break;
        case SDLK_LEFT:
        case SDLK_RIGHT:
            orbit({key == SDLK_LEFT ? -step : step, 0});
            break;
        case SDLK_UP:
        case SDLK_DOWN:
            orbit({0, key == SDLK_UP ? step : -step});
            break;
        case SDLK_EQUALS:
        case SDLK_PLUS:
        case SDLK_MINUS:
            zoom(key == SDLK_MINUS ? -1 : 1);
            break;
        case SDLK_SPACE:
            is_playing_ = !is_playing_;
            break;
        case SDLK_n:
            settings().clip = (settings().clip + 1) % std::max<std::size_t>(asset().clip_count(), 1);
            seconds_ = 0;
            break;
        case SDLK_d:
            settings().debug = static_cast<preview::DebugView>(
                (static_cast<std::size_t>(settings().debug) + 1) % debug_names.size());
            break;
        case SDLK_t:
            orbit({0, 0});
            settings().turntable = !settings().turntable;
            break;
        case SDLK_c:
            use_camera(camera_ + 1);
            break;
        case SDLK_r:
            use_camera(0);
            settings().viewpoint = job_.picture.viewpoint;
            seconds_ = job_.seconds.value_or(0);
            break;
        default:
            break;
        }
    }

    void handle(const SDL_Event& event) {
        if (event.type == SDL_QUIT) {
            is_open_ = false;
        } else if (event.type == SDL_KEYDOWN) {
            press(event.key.keysym.sym);
        } else if (event.type == SDL_MOUSEWHEEL) {
            zoom(event.wheel.y);
        } else if (event.type == SDL_MOUSEMOTION && (event.motion.state & SDL_BUTTON_LMASK) != 0) {
            orbit({-event.motion.xrel, event.motion.yrel});
        } else if (event.type != SDL_WINDOWEVENT) {
            return;
        }
        is_stale_ = true;
    }

    const Job& job_;
    std::unique_ptr<Subject> subject_;
    Paths paths_;
    Stamps loaded_;
    Stamps seen_;
    std::string fault_;
    double seconds_ = job_.seconds.value_or(0);
    double turn_ = 0;
    std::size_t camera_ = 0;
    bool is_playing_ = true;
    bool is_stale_ = true;
    bool is_open_ = true;
};

} // namespace

void view(const Job& job) {
    Viewer{job}.run();
}

} // namespace daub::cli
