// The way through the game: menus, one level after another, and buttons turned into intents.
#pragma once

#include "shell/device.hpp"
#include "shell/menu.hpp"
#include "walker/rules/world.hpp"

namespace walker {

enum class Phase : std::uint8_t { title, briefing, playing, paused, dead, cleared, won };

class Campaign {
public:
    // The menus' items.
    enum TitleItem : std::uint8_t { play, choose_level, choose_skill, title_items };
    enum PauseItem : std::uint8_t { resume, quit, pause_items };

    /// A level that the device was given takes the place of `levels`, and then nothing is saved.
    Campaign(shell::Device& device, std::span<const std::string_view> levels);

    void step(const shell::Input& input);

    [[nodiscard]] shell::Text status() const;

    /// A card that ends a level waits a little, so that a press which was meant for the gun cannot dismiss
    /// it.
    [[nodiscard]] bool takes_confirmation() const { return phase == Phase::briefing || age >= 20; }

    Level level;
    World world;
    Phase phase = Phase::title;
    int age = 0; ///< Steps in this phase.
    shell::Menu menu{title_items};
    int level_index = 0;
    Skill skill = Skill::normal;
    bool shows_map = true;

private:
    void enter(Phase next);
    void load(Phase next);
    void step_title(const shell::Input& input);
    void step_playing(const shell::Input& input);
    void step_paused(const shell::Input& input);
    void finish_level();

    shell::Device& device_;
    std::span<const std::string_view> levels_;
    int furthest_level_ = 0;
};

} // namespace walker
