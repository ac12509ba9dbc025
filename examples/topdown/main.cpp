// Joins the model, the controller and the view, and adds the menus, the sounds and the best times.
#include "shell/game.hpp"
#include "topdown/controller.hpp"
#include "topdown/texts/room.hpp"
#include "topdown/texts/track.hpp"
#include "topdown/view.hpp"

namespace topdown {
namespace {

using daub::Effects;
using shell::Button;

class Topdown final : public shell::Game {
public:
    static constexpr Effects effects = Effects::basic;
    static constexpr std::size_t work_bytes = std::size_t{40} * 1024;

    explicit Topdown(shell::Device& device) : device_{device}, view_{device} {
        for (std::size_t course = 0;
             const std::string_view text : {device.level.value_or(texts::track), texts::room}) {
            if (const auto fault = races_[course++].load(text)) {
                device.fail(fault->message());
            }
        }
        // A time on someone's own map is no record for the track.
        if (const auto save = shell::load(device.storage);
            save && save->version == best_.version && !device.level) {
            best_ = *save;
        }
    }

    void step(const shell::Input& input) override {
        ++screen_steps_;
        switch (screen_) {
        case Screen::title:
            step_title(input);
            break;
        case Screen::playing:
            step_race(input);
            break;
        case Screen::paused:
            if (const std::optional<int> choice = pause_menu_.step(input, device_.speaker)) {
                show(*choice == 2 ? Screen::title : Screen::playing, *choice != 0);
            }
            break;
        case Screen::finished:
            race().step({});
            if (screen_steps_ > 20 && input.confirmed()) {
                show(Screen::title, true);
            }
            break;
        }
        if (screen_ != Screen::paused) {
            follower_.follow(race());
        }
    }

    daub::Report draw(daub::Renderer& renderer, const daub::Surface& screen) override {
        const daub::Report report = view_.draw(renderer, screen, race(), follower_);
        shell::Hud hud{screen};
        switch (screen_) {
        case Screen::title:
            hud.title("TOPDOWN", "", gold);
            hud.menu(title_menu_, {item(device_.level ? "Your map" : "Track", 0), item("Brick room", 1)},
                     gold);
            break;
        case Screen::playing:
            View::draw_instruments(hud, race());
            break;
        case Screen::paused:
            hud.title("PAUSED", "", gold);
            hud.menu(pause_menu_, {"Resume", "Restart", "Give up"}, gold);
            break;
        case Screen::finished:
            View::draw_instruments(hud, race());
            hud.banner(is_record_ ? "RECORD!" : "FINISH", shell::Text{} << "Best " << time_text(best()),
                       gold);
            break;
        }
        return report;
    }

    /// It drives the courses in turn.
    shell::Controls autopilot() override {
        if (screen_ == Screen::playing) {
            return controls_for(best_command(race()));
        }
        const bool moves = screen_ == Screen::title && title_menu_.selected() != finishes_ % 2;
        return shell::Controls{}.hold(moves ? Button::down : Button::a, screen_steps_ % 30 == 29);
    }

    [[nodiscard]] shell::Text status() const override {
        constexpr std::array<std::string_view, 4> names{"title", "playing", "paused", "finished"};
        const Race& now = races_[course()];
        return shell::Text{} << "state=" << names[static_cast<std::size_t>(screen_)]
                             << " course=" << (course() == 0 ? "track" : "room")
                             << " x=" << floor(now.player().position.x)
                             << " y=" << floor(now.player().position.y) << " place=" << now.place()
                             << " bricks=" << now.state().bricks << " crashes=" << now.state().crashes
                             << " best=" << best();
    }

private:
    enum class Screen : std::uint8_t { title, playing, paused, finished };

    [[nodiscard]] std::size_t course() const { return static_cast<std::size_t>(title_menu_.selected()); }
    [[nodiscard]] int best(std::size_t which) const {
        return static_cast<int>(std::clamp<std::int32_t>(best_.values[which], 0, 1 << 24));
    }
    [[nodiscard]] int best() const { return best(course()); }
    Race& race() { return races_[course()]; }

    [[nodiscard]] shell::Text item(std::string_view name, std::size_t which) const {
        return best(which) > 0 ? shell::Text{} << name << "  " << time_text(best(which))
                               : shell::Text{} << name;
    }

    void show(Screen screen, bool restart) {
        screen_ = screen;
        screen_steps_ = 0;
        pause_menu_ = shell::Menu{3};
        if (restart) {
            race().restart();
        }
    }

    /// The chosen course drives itself behind the menu.
    void step_title(const shell::Input& input) {
        const std::size_t shown = course();
        if (title_menu_.step(input, device_.speaker)) {
            show(Screen::playing, true);
        } else if (course() != shown || race().state().result) {
            race().restart();
        } else {
            race().step(best_command(race()));
        }
    }

    void step_race(const shell::Input& input) {
        if (input.pressed(Button::start)) {
            show(Screen::paused, false);
            return;
        }
        race().step(command_for(input, race(), follower_.camera()));
        play_sounds();
        if (const std::optional<int> result = race().state().result) {
            ++finishes_;
            is_record_ = best() == 0 || *result < best();
            if (is_record_) {
                best_.values[course()] = *result;
            }
            if (is_record_ && !device_.level) {
                shell::store(device_.storage, best_);
            }
            device_.speaker.play({.from_hertz = 520, .to_hertz = 1560, .steps = 20});
            show(Screen::finished, false);
        }
    }

    void play_sounds() {
        const Race::State& state = race().state();
        shell::Speaker& speaker = device_.speaker;
        speaker.hum(64 + round(race().player().speed() * 360), 3);
        if (state.steps <= 0 && state.steps % (countdown_steps / 3) == 0) {
            const int hertz = state.steps == 0 ? 880 : 440;
            speaker.play({.from_hertz = hertz, .to_hertz = hertz});
        }
        if (state.boost.step == state.steps) {
            speaker.play({.from_hertz = 200, .to_hertz = 900, .steps = 12, .volume = 8});
        }
        if (state.crash.step == state.steps || state.smash.step == state.steps) {
            speaker.play({shell::Wave::noise, state.smash.step == state.steps ? 5000 : 1500, 400, 8, 13});
        }
    }

    shell::Device& device_;
    std::array<Race, 2> races_;
    Follower follower_;
    View view_;
    Screen screen_ = Screen::title;
    int screen_steps_ = 0;
    shell::Menu title_menu_{2};
    shell::Menu pause_menu_{3};
    shell::Save best_; ///< The least steps for each course, or 0.
    bool is_record_ = false;
    int finishes_ = 0;
};

} // namespace
} // namespace topdown

constinit const shell::Program shell::program = program_of<topdown::Topdown>("topdown");
