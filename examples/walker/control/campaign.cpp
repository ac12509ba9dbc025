#include "walker/control/campaign.hpp"

namespace walker {
namespace {

using shell::Button;

constexpr std::uint32_t save_version = 1;

Intent intent_of(const shell::Input& input) {
    if (input.held(Button::touch)) {
        // The sides of the picture turn, the top walks and the gun fires.
        const auto [x, y] = input.now.pointer;
        const int side = static_cast<int>(x > 30) - static_cast<int>(x < -30);
        return {.forwards = y < 0 ? 1 : 0, .clockwise = side, .fires = side == 0 && y > 30};
    }
    const bool sidesteps = input.held(Button::b) && input.rightwards() != 0;
    return {.forwards = input.forwards(),
            .rightwards = sidesteps ? input.rightwards() : input.axis(Button::l, Button::r),
            .clockwise = sidesteps ? 0 : input.rightwards(),
            .fires = input.held(Button::a)};
}

} // namespace

Campaign::Campaign(shell::Device& device, std::span<const std::string_view> levels)
    : world{level, device.speaker, device.seed}, device_{device}, levels_{device.level
                                                                              ? std::span{&*device.level, 1}
                                                                              : levels} {
    if (const std::optional<shell::Save> save = shell::load(device.storage);
        save && save->version == save_version) {
        furthest_level_ = std::clamp<int>(save->values[0], 0, static_cast<int>(levels_.size()) - 1);
    }
    load(Phase::title);
}

void Campaign::enter(Phase next) {
    phase = next;
    age = 0;
    menu = shell::Menu{next == Phase::title ? int{title_items} : int{pause_items}};
}

void Campaign::load(Phase next) {
    if (const auto fault = level.read(levels_[static_cast<std::size_t>(level_index)])) {
        device_.fail(shell::Text{} << "level: " << fault->message());
        return;
    }
    world.start(skill);
    enter(next);
}

void Campaign::step(const shell::Input& input) {
    ++age;
    const bool goes_on = takes_confirmation() && input.confirmed();
    if (phase == Phase::title) {
        step_title(input);
    } else if (phase == Phase::playing) {
        step_playing(input);
    } else if (phase == Phase::paused) {
        step_paused(input);
    } else if (goes_on && phase == Phase::briefing) {
        enter(Phase::playing);
    } else if (goes_on && phase == Phase::won) {
        level_index = 0;
        load(Phase::title);
    } else if (goes_on) {
        level_index += phase == Phase::cleared ? 1 : 0;
        load(Phase::briefing);
    }
}

void Campaign::step_title(const shell::Input& input) {
    const std::optional<int> chosen = menu.step(input, device_.speaker);
    if (chosen == play) {
        load(Phase::briefing);
    } else if (chosen == choose_level) {
        level_index = (level_index + 1) % (furthest_level_ + 1);
    } else if (chosen == choose_skill) {
        skill = static_cast<Skill>((static_cast<int>(skill) + 1) % 3);
    }
}

void Campaign::step_playing(const shell::Input& input) {
    if (input.pressed(Button::start)) {
        enter(Phase::paused);
        return;
    }
    shows_map = shows_map != input.pressed(Button::select);
    world.step(intent_of(input));
    if (world.outcome == Outcome::dead) {
        enter(Phase::dead);
    } else if (world.outcome == Outcome::escaped) {
        finish_level();
    }
}

void Campaign::step_paused(const shell::Input& input) {
    const std::optional<int> chosen = menu.step(input, device_.speaker);
    if (chosen == resume) {
        enter(Phase::playing);
    } else if (chosen == quit) {
        load(Phase::title);
    }
}

void Campaign::finish_level() {
    const bool was_last = level_index + 1 == static_cast<int>(levels_.size());
    enter(was_last ? Phase::won : Phase::cleared);
    if (!was_last && level_index == furthest_level_) {
        shell::store(device_.storage, {.version = save_version, .values = {++furthest_level_}});
    }
}

shell::Text Campaign::status() const {
    constexpr std::array names{"title", "briefing", "playing", "paused", "dead", "cleared", "won"};
    const Player& player = world.player;
    const Cell cell = Cell::at(player.place);
    return shell::Text{} << "state=" << names[static_cast<std::size_t>(phase)] << " level=" << level_index + 1
                         << " cell=" << cell.x << ',' << cell.y << " health=" << player.health
                         << " ammo=" << player.ammo << " card=" << static_cast<int>(player.has_card)
                         << " kills=" << world.kills;
}

} // namespace walker
