#include "arcade/cabinet.hpp"

namespace arcade {
namespace {

using shell::Anchor;
using shell::Button;
using shell::Hud;
using shell::Text;

enum TitleItem : std::uint8_t { play_item, scores_item, help_item, sound_item, title_items };

/// A player who is still tapping buttons must not dismiss the score unseen.
constexpr int deaf_steps = shell::steps_per_second;

void draw_logo(Hud& hud, const daub::Texture& logo) {
    const daub::Size screen = hud.canvas().size();
    const daub::Size size{logo.shape.width * hud.unit(), logo.shape.height * hud.unit()};
    const daub::Rect rect{(screen.width - size.width) / 2, screen.height / 5 - size.height / 2, size.width,
                          size.height};
    hud.canvas().blit(logo, rect, {.keyed = true});
}

/// A panel with a heading. Returns the first free line, in units from the middle of the screen.
int draw_page(Hud& hud, std::string_view heading, daub::Colour colour) {
    const daub::Rect page = hud.place(Anchor::centre, {122, 90});
    hud.canvas().fill(page, daub::Colour::hex(0x101018));
    hud.canvas().outline(page, colour, hud.unit());
    hud.text(Anchor::centre, heading, {.colour = colour, .y = -35, .shadow = false});
    return -20;
}

} // namespace

void Cabinet::show(Screen screen) {
    if (screen_ >= Screen::playing) {
        menu_ = shell::Menu{screen == Screen::title ? title_items : 2};
    }
    screen_ = screen;
    age_ = 0;
}

void Cabinet::finish(int score) {
    last_score_ = score;
    last_place_ = scores_.enter(score);
    show(Screen::over);
}

Cabinet::Cue Cabinet::step(const shell::Input& input, int score, bool is_over) {
    ++age_;
    switch (screen_) {
    case Screen::title:
        return step_title(input);
    case Screen::paused:
        return step_paused(input, score);
    case Screen::over:
        return step_over(input);
    case Screen::playing:
        if (is_over) {
            finish(score);
            speaker().play({.from_hertz = 440, .to_hertz = 80, .steps = 30});
        } else if (input.pressed(Button::start)) {
            show(Screen::paused);
        }
        return screen_ == Screen::playing ? Cue::play : Cue::hold;
    default:
        if (input.confirmed() || input.pressed(Button::b)) {
            show(Screen::title);
        }
        return Cue::attract;
    }
}

Cabinet::Cue Cabinet::step_title(const shell::Input& input) {
    const std::optional<int> item = menu_.step(input, speaker());
    if (item == play_item) {
        show(Screen::playing);
        return Cue::begin;
    }
    if (item == sound_item) {
        scores_.set_muted(!scores_.is_muted());
    } else if (item) {
        show(item == scores_item ? Screen::scores : Screen::help);
    }
    return Cue::attract;
}

Cabinet::Cue Cabinet::step_paused(const shell::Input& input, int score) {
    const std::optional<int> item = menu_.step(input, speaker());
    if (item == 0) {
        show(Screen::playing);
    } else if (item) {
        finish(score);
    }
    return Cue::hold;
}

Cabinet::Cue Cabinet::step_over(const shell::Input& input) {
    const std::optional<int> item = age_ > deaf_steps ? menu_.step(input, speaker()) : std::nullopt;
    if (!item) {
        return Cue::hold;
    }
    show(item == 0 ? Screen::playing : Screen::title);
    return Cue::begin;
}

shell::Controls Cabinet::way_to_play() const {
    const bool on_first = menu_.selected() == 0 || screen_ == Screen::scores || screen_ == Screen::help;
    const bool has_looked = age_ > 3 * shell::steps_per_second / 2;
    return shell::Controls{}.hold(on_first ? Button::a : Button::up, has_looked && age_ % 2 == 0);
}

Text Cabinet::status() const {
    constexpr std::array names{"title", "scores", "help", "playing", "paused", "over"};
    return Text{} << "state=" << names[static_cast<std::size_t>(screen_)] << " item=" << menu_.selected()
                  << " best=" << scores_[0];
}

void Cabinet::draw_scores(Hud& hud, daub::Colour colour) const {
    const int top = draw_page(hud, "BEST SCORES", colour) + 2;
    for (std::size_t place = 0; place < Scores::count; ++place) {
        hud.text(Anchor::centre, Text{} << place + 1 << "    " << shell::Padded{scores_[place], 7},
                 {.colour = place == last_place_ ? colour : daub::white,
                  .y = top + 12 * static_cast<int>(place),
                  .shadow = false});
    }
}

void Cabinet::draw(Hud& hud, const Marquee& marquee) const {
    switch (screen_) {
    case Screen::title:
        draw_logo(hud, marquee.logo);
        hud.menu(menu_,
                 {"Play", "Best scores", "How to play", scores_.is_muted() ? "Sound: off" : "Sound: on"},
                 marquee.colour);
        break;
    case Screen::scores:
        draw_scores(hud, marquee.colour);
        break;
    case Screen::help:
        hud.text(Anchor::centre, marquee.help,
                 {.y = draw_page(hud, "HOW TO PLAY", marquee.colour) + 27, .shadow = false});
        break;
    case Screen::paused:
        hud.title("PAUSED", "", marquee.colour);
        hud.menu(menu_, {"Resume", "Give up"}, marquee.colour);
        break;
    case Screen::over:
        hud.title("GAME OVER", Text{} << (last_place_ == 0 ? "New best: " : "Score: ") << last_score_,
                  marquee.colour);
        if (age_ > deaf_steps) {
            hud.menu(menu_, {"Play again", "Title"}, marquee.colour);
        }
        break;
    case Screen::playing:
        break;
    }
}

} // namespace arcade
