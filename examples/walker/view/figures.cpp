#include "walker/view/figures.hpp"

namespace walker {
namespace {

using daub::Rect;

/// Nearer than this, a figure would only be a few texels that fill the picture.
constexpr int least_depth = Spot::cell * 9 / 16;

struct Pose {
    Rect source;
    Fixed lift = 0; ///< Of its foot, above the floor.
    bool glows = false;
};

int frame_of(const Thing& robot, int steps) {
    switch (robot.doing) {
    case Thing::Doing::attacking:
        return pictures::attacking_frame;
    case Thing::Doing::reeling:
        return pictures::reeling_frame;
    default:
        return robot.doing == Thing::Doing::chasing || robot.kind == Kind::drone ? steps / 4 % 4 : 0;
    }
}

Pose pose_of(const Thing& thing, int steps) {
    const auto hover = [steps] { return 0.03_fx * daub::sin(8_deg * steps); };
    const bool flares = thing.doing >= Thing::Doing::attacking;
    switch (thing.kind) {
    case Kind::drone:
        return {pictures::drone.frame(frame_of(thing, steps)), 0.28_fx + hover(), flares};
    case Kind::strider:
        return {pictures::strider.frame(frame_of(thing, steps)), 0, flares};
    case Kind::warden:
        return {pictures::warden.frame(frame_of(thing, steps)), 0, flares};
    case Kind::barrel:
        return {pictures::barrel.first};
    case Kind::lamp:
        return {pictures::lamp.first};
    case Kind::crystal:
        return {pictures::crystal.first};
    case Kind::medkit:
        return {pictures::medkit.first};
    case Kind::cells:
        return {pictures::cells.first};
    case Kind::card:
        return {pictures::card.first, 0.15_fx + hover(), true};
    case Kind::bolt:
        return {pictures::bolt.frame(steps / 2 % 2), 0.35, true};
    case Kind::spark:
        return {pictures::spark.frame(thing.age * 2 / spark_steps), 0.39, true};
    case Kind::blast:
        return {pictures::blast.frame(thing.age * 5 / blast_steps), 0.15, true};
    default:
        return {pictures::wreck.first};
    }
}

struct Figure {
    const Thing* thing;
    Spot middle;
    int depth;
};

void draw_figure(daub::Canvas& canvas, const Art& art, const Scene& scene, const Figure& figure,
                 const Pose& pose) {
    const Eye& eye = scene.eye;
    const int half_width = pose.source.width * Spot::cell / (2 * pictures::texels_per_cell);
    const Spot aside = eye.from_view(half_width, 0);
    Wedge shown{figure.middle - aside, figure.middle + aside};
    if (!scene.sight.trim(eye, figure.middle, shown)) {
        return;
    }
    // To the nearest pixel, from a distance to the right of the view or below the eye.
    const auto pixel = [&](int side, int offset, int depth) {
        return (side * 8 + 8 + 16 * offset * eye.focal_length / std::max(depth, 1)) >> 4;
    };
    const auto column = [&](Spot at) { return pixel(eye.picture.width, eye.across(at), eye.depth(at)); };
    const int left = column(shown.left);
    canvas.set_clip({left, 0, column(shown.right) - left, eye.picture.height});

    const int scale = (eye.focal_length << 8) / pictures::texels_per_cell * Spot::cell / figure.depth;
    const int width = (pose.source.width * scale + 128) >> 8;
    const int height = (pose.source.height * scale + 128) >> 8;
    const int foot = pixel(eye.picture.height, eye.height - in_spots(pose.lift), figure.depth);
    const int light = pose.glows ? 255 : scene.light_at(Cell::at(figure.thing->place)) + 32;
    // The fog reaches figures later than it does walls, so that they stand out.
    const std::uint8_t shade = eye.shade(light, figure.depth * figure.depth / eye.far);
    canvas.blit(art.sprites, {column(figure.middle) - width / 2, foot - height, width, height},
                {.source = pose.source, .keyed = true, .tint = {shade, shade, shade}});
}

/// Whether it stands in a room that is in sight, or reaches into one.
bool may_show(const Scene& scene, Spot middle) {
    const Spot aside = scene.eye.from_view(Spot::cell / 3, 0);
    const std::array spots{middle, middle - aside, middle + aside};
    return std::any_of(spots.begin(), spots.end(), [&](Spot at) {
        return scene.sight.sees_room(scene.level.plan.room_at[scene.eye.cell(at)]);
    });
}

} // namespace

void draw_things(daub::Canvas& canvas, const Art& art, const Scene& scene, const World& world) {
    const Eye& eye = scene.eye;
    List<std::uint32_t, max_things> order;
    for (std::uint32_t index = 0; const Thing& thing : world.things) {
        const Spot middle = eye.spot(thing.place);
        const int depth = eye.depth(middle);
        if (depth >= least_depth && depth < eye.far && std::abs(eye.across(middle)) < depth + Spot::cell &&
            may_show(scene, middle)) {
            // The farthest first, and of two in one place the older.
            order.add(static_cast<std::uint32_t>(eye.far - depth) << 8 | index);
        }
        ++index;
    }
    std::sort(order.begin(), order.end());
    for (const std::uint32_t key : order) {
        const Thing& thing = world.things[key & 255];
        const Spot middle = eye.spot(thing.place);
        draw_figure(canvas, art, scene, {&thing, middle, eye.depth(middle)}, pose_of(thing, world.steps));
    }
    canvas.reset_clip();
}

Vec2 sway_of(const World& world) {
    const Fixed pace = std::min(gap(world.player.velocity, {}) * 12, 1_fx);
    const Angle stride = 15_deg * world.steps;
    return Vec2{daub::sin(stride), daub::cos(stride + stride)} * pace;
}

void draw_gun(daub::Canvas& canvas, const Art& art, const Scene& scene, const World& world) {
    const Player& player = world.player;
    const daub::Size picture = scene.eye.picture;
    const Fixed scale = Fixed::from_raw(picture.height * 380);
    const Vec2 sway = sway_of(world);
    const int recoil = player.reloading * player.reloading / 12;
    const int middle = picture.width / 2 + round(sway.x * 5 * scale);
    const int muzzle = picture.height - round((pictures::gun.height - 3 - recoil + sway.y * 2) * scale);

    const auto draw = [&](const Rect& source, int rise, int light) {
        const int width = round(source.width * scale);
        const std::uint8_t shade = scene.eye.shade(light, 0);
        canvas.blit(art.sprites,
                    {middle - width / 2, muzzle - round(rise * scale), width, round(source.height * scale)},
                    {.source = source, .keyed = true, .tint = {shade, shade, shade}});
    };
    if (is_flashing(player)) {
        draw(pictures::flash, pictures::flash.height / 2 + 2, 255);
    }
    draw(pictures::gun, 0, scene.light_at(Cell::at(player.place)));
}

} // namespace walker
