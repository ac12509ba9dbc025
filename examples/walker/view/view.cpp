#include "walker/view/view.hpp"

#include "shell/flush.hpp"
#include "walker/view/doubling.hpp"
#include "walker/view/figures.hpp"

namespace walker {
namespace {

constexpr Fixed eye_height = 0.5;
constexpr Fixed long_view = 11;
constexpr Fixed short_view = 10;

Eye eye_of(const Campaign& campaign, Fixed range, daub::Size picture) {
    const Player& player = campaign.world.player;
    if (campaign.phase == Phase::title) {
        return {player.place, player.heading + 25_deg * daub::sin(0.6_deg * campaign.age), eye_height, range,
                picture};
    }
    const Fixed sunk = campaign.phase == Phase::dead ? 0.02_fx * std::min(campaign.age, 18)
                                                     : 0.012_fx * sway_of(campaign.world).y;
    return {player.place, player.heading, eye_height - sunk, range, picture};
}

/// Fades and the gun's flash cost nothing: they only move the corners' shades.
int glare_of(const Campaign& campaign) {
    switch (campaign.phase) {
    case Phase::title:
        return -16 * std::max(16 - campaign.age, 0);
    case Phase::playing:
        return is_flashing(campaign.world.player) ? 36 : 0;
    default:
        return -8 * std::min(campaign.age, campaign.phase == Phase::dead ? 12 : 22);
    }
}

} // namespace

daub::Report View::draw(daub::Renderer& renderer, const daub::Surface& screen, const Campaign& campaign) {
    art_.set_fog(campaign.level.fog, screen.palette);
    if (!overlay_) {
        overlay_.emplace(art_, screen.palette);
    }
    shell::Hud hud{screen};
    daub::Report report;
    const Phase phase = campaign.phase;
    if (phase == Phase::playing || phase == Phase::dead) {
        report = draw_level(renderer, screen.rows(0, Overlay::bar_top(hud)), campaign);
    } else if (phase == Phase::briefing || phase == Phase::paused ||
               (phase == Phase::title && campaign.age < 2)) {
        // A frame in which a level is read has no time to draw it.
        hud.canvas().clear(campaign.level.fog);
    } else {
        hud.canvas().fill({0, screen.size.height - 1, screen.size.width, 1}, campaign.level.fog);
        report = draw_level(renderer, screen.rows(0, screen.size.height & ~1), campaign);
    }
    overlay_->draw(hud, campaign);
    report.missing_effects |= hud.canvas().missing_effects();
    return report;
}

daub::Report View::draw_level(daub::Renderer& renderer, const daub::Surface& picture,
                              const Campaign& campaign) {
    const World& world = campaign.world;
    const Eye eye = eye_of(campaign, is_slow_ ? short_view : long_view, picture.size);
    sight_.look(eye, world.level, world.maze);
    const Scene scene{world.level, world.maze, eye, sight_, glare_of(campaign), is_slow_};
    daub::Report report = draw_scenery(renderer, picture, scene);

    daub::Canvas canvas{picture};
    draw_things(canvas, art_, scene, world);
    if (campaign.phase == Phase::playing) {
        draw_gun(canvas, art_, scene, world);
    }
    report.missing_effects |= canvas.missing_effects();
    return report;
}

daub::Report View::draw_scenery(daub::Renderer& renderer, const daub::Surface& picture, const Scene& scene) {
    const daub::Surface target = scene.is_coarse ? even_rows(picture) : picture;
    const Fixed squash = scene.is_coarse ? 0.5_fx : 1_fx;
    daub::Camera camera = scene.eye.camera();
    camera.half_height *= squash;
    camera.pose.origin.y *= squash;

    renderer.begin(target.size,
                   {.camera = camera, .background = scene.level.fog, .doubled_texels = scene.is_coarse});
    renderer.draw(build_scenery(scene, faces_), daub::Transform::scaling({1, squash, 1}));
    const daub::Report report = shell::flush(renderer, target);
    if (scene.is_coarse) {
        fill_odd_rows(picture);
    }
    return report;
}

} // namespace walker
