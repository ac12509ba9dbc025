// All that surrounds a game: its title and menu, the pause, game over and the table of scores.
#pragma once

#include "arcade/scores.hpp"
#include "shell/device.hpp"
#include "shell/hud.hpp"

namespace arcade {

/// How a game presents itself. Lines have up to 20 characters.
struct Marquee {
    daub::Texture logo;
    daub::Colour colour;
    std::string_view help; ///< Up to six lines.
};

class Cabinet {
public:
    enum class Screen : std::uint8_t { title, scores, help, playing, paused, over };

    /// What the game is to do in a step.
    enum class Cue : std::uint8_t {
        attract, ///< Play by itself, behind the menus.
        begin,   ///< Start afresh.
        play,
        hold, ///< Stand still.
    };

    explicit Cabinet(shell::Device& device) : speaker_{device.speaker}, scores_{device.storage} {}

    /// `score` is the game's so far. It is entered when the game `is_over`, or when the player gives up.
    Cue step(const shell::Input& input, int score, bool is_over);

    void draw(shell::Hud& hud, const Marquee& marquee) const;

    /// For an autopilot: what leads from any other screen back to play.
    [[nodiscard]] shell::Controls way_to_play() const;

    /// "state=title item=0 best=1200"
    [[nodiscard]] shell::Text status() const;

    [[nodiscard]] Screen screen() const { return screen_; }
    [[nodiscard]] bool is_attracting() const { return screen_ < Screen::playing; }
    [[nodiscard]] const Scores& scores() const { return scores_; }

    /// Nobody hears it while the sound is off.
    shell::Speaker& speaker() { return scores_.is_muted() ? unplugged_ : speaker_; }

private:
    void show(Screen screen);
    void finish(int score);
    Cue step_title(const shell::Input& input);
    Cue step_paused(const shell::Input& input, int score);
    Cue step_over(const shell::Input& input);
    void draw_scores(shell::Hud& hud, daub::Colour colour) const;

    shell::Speaker& speaker_;
    shell::Speaker unplugged_;
    Scores scores_;
    Screen screen_ = Screen::title;
    shell::Menu menu_{4};
    int age_ = 0; ///< Steps on this screen.
    int last_score_ = 0;
    std::optional<std::size_t> last_place_;
};

} // namespace arcade
