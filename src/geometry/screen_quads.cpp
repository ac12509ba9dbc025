#include "geometry/screen_quads.hpp"

namespace daub::geometry {
namespace {

constexpr std::int64_t pixel = 1 << 16;

/// value x factor / 2^32, rounded, for a factor that is not negative and a value of up to 31 bits.
std::int64_t scaled_by(std::int64_t value, std::int64_t factor) {
    const int excess = std::clamp(bit_width(static_cast<std::uint64_t>(factor)) - 31, 0, 31);
    return ((value * (factor >> excess) >> (31 - excess)) + 1) >> 1;
}

} // namespace

ScreenQuads::ScreenQuads(const QueuedPass& pass, const Transform& to_world, FrameMesh& mesh)
    : pass_{pass}, to_world_{to_world}, mesh_{mesh}, scale_{length(to_world.x_axis)},
      near_{pass.view.is_parallel() ? pass.settings.camera.near_distance
                                    : std::max(pass.settings.camera.near_distance, Fixed::from_raw(16))},
      pixel_at_one_{quotient(pass.settings.camera.half_height.raw, pass.upright.height, 17)} {}

Vec3 ScreenQuads::in_camera(const Vec3& position) const {
    const View& view = pass_.view;
    const Ints from_eye = raw(to_world_ * position - view.eye);
    const auto along = [&](const Ints& axis) {
        return detail::saturate((dot(from_eye, axis) + (1 << 29)) >> 30);
    };
    return {along(view.right), along(view.up), along(-view.forward)};
}

bool ScreenQuads::is_in_range(const Vec3& point) const {
    return -point.z >= near_ && -point.z <= pass_.settings.camera.far_distance;
}

std::int64_t ScreenQuads::pixel_size(Fixed depth) const {
    return std::max<std::int64_t>(
        pass_.view.is_parallel() ? pixel_at_one_ : scaled_by(depth.raw, pixel_at_one_ << 16), 1);
}

ScreenQuads::Offset ScreenQuads::on_screen(const Vec3& point) const {
    const std::int64_t size = std::max<std::int64_t>(pixel_size(-point.z), 1 << 12);
    return {quotient(point.x.raw, size, 32) + pass_.upright.width * (pixel / 2),
            quotient(point.y.raw, size, 32) + pass_.upright.height * (pixel / 2)};
}

Vec3 ScreenQuads::moved(const Vec3& point, const Offset& offset) const {
    const std::int64_t size = pixel_size(-point.z);
    return {detail::saturate(point.x.raw + scaled_by(offset.x, size)),
            detail::saturate(point.y.raw + scaled_by(offset.y, size)), point.z};
}

void ScreenQuads::add_quad(const std::array<Vec3, 4>& corners,
                           const std::array<std::uint16_t, 4>& attributes) {
    std::array<std::uint16_t, 4> indices{};
    for (std::size_t i = 0; i != indices.size(); ++i) {
        mesh_.positions()[indices[i] = position_count_++] = corners[i];
    }
    mesh_.add_face(indices, attributes);
}

/// Its size is in pixels, and its top left corner falls between pixels.
void ScreenQuads::add_rectangle(const Vec3& centre, Vec2 size,
                                const std::array<std::uint16_t, 4>& attributes) {
    const Offset at = on_screen(centre);
    // A centre between two pixels goes to the right and down.
    const std::int64_t left = ((at.x - size.x.raw / 2 + pixel / 2) & -pixel) - at.x;
    const std::int64_t top = ((at.y + size.y.raw / 2 + pixel / 2 - 1) & -pixel) - at.y;
    const Vec3 low = moved(centre, {left, top - size.y.raw});
    const Vec3 high = moved(centre, {left + size.x.raw, top});
    add_quad({low, {high.x, low.y, low.z}, high, {low.x, high.y, low.z}}, attributes);
}

void ScreenQuads::add_point(const Vec3& position, std::uint16_t attributes) {
    if (const Vec3 centre = in_camera(position); is_in_range(centre)) {
        add_rectangle(centre, {1, 1}, {attributes, attributes, attributes, attributes});
    }
}

void ScreenQuads::add_line(const Vec3& from, const Vec3& to, std::array<Attributes, 2> ends,
                           bool has_last_pixel) {
    std::array<Vec3, 2> points{in_camera(from), in_camera(to)};
    if (-points[0].z < near_ && -points[1].z < near_) {
        return;
    }
    for (std::size_t i = 0; i < 2; ++i) {
        if (-points[i].z < near_) {
            const std::int64_t share = quotient(std::int64_t{points[i].z.raw} + near_.raw,
                                                std::int64_t{points[i].z.raw} - points[1 - i].z.raw, 30);
            const auto cut = [share](std::int64_t own, std::int64_t other) {
                return own + ((other - own) * share >> 30);
            };
            const auto cut_byte = [&](std::uint8_t& own, std::uint8_t other) {
                own = static_cast<std::uint8_t>(cut(own, other));
            };
            points[i] = {detail::saturate(cut(points[i].x.raw, points[1 - i].x.raw)),
                         detail::saturate(cut(points[i].y.raw, points[1 - i].y.raw)), -near_};
            cut_byte(ends[i].colour.red, ends[1 - i].colour.red);
            cut_byte(ends[i].colour.green, ends[1 - i].colour.green);
            cut_byte(ends[i].colour.blue, ends[1 - i].colour.blue);
            cut_byte(ends[i].alpha, ends[1 - i].alpha);
        }
    }
    std::uint16_t first = 0;
    mesh_.add_attributes(ends, first);

    // It runs between the centres of two pixels, and reaches half a pixel to each side along its shorter
    // axis.
    std::array<Offset, 2> to_centre{};
    Offset way{};
    for (std::size_t i = 0; i < 2; ++i) {
        const Offset at = on_screen(points[i]);
        const Offset centre{(at.x & -pixel) + pixel / 2, ((at.y - 1) & -pixel) + pixel / 2};
        to_centre[i] = {centre.x - at.x, centre.y - at.y};
        way = {centre.x - way.x, centre.y - way.y};
    }
    way.x = way.x == 0 && way.y == 0 ? pixel : way.x;
    const std::int64_t longer = std::max(std::abs(way.x), std::abs(way.y));
    // A quarter of a pixel, in whole sixteenths so that both sides round alike.
    const Offset onwards{quotient(way.x, longer, 2) << 12, quotient(way.y, longer, 2) << 12};
    const Offset leftwards = std::abs(way.x) == longer ? Offset{0, 2 * onwards.x} : Offset{-2 * onwards.y, 0};
    const auto corner = [&](std::size_t end, std::int64_t along, std::int64_t aside) {
        return moved(points[end], {to_centre[end].x + along * onwards.x + aside * leftwards.x,
                                   to_centre[end].y + along * onwards.y + aside * leftwards.y});
    };
    const int past_end = has_last_pixel ? 1 : -1;
    const auto second = static_cast<std::uint16_t>(first + 1);
    add_quad({corner(0, -1, -1), corner(1, past_end, -1), corner(1, past_end, 1), corner(0, -1, 1)},
             {first, second, second, first});
}

void ScreenQuads::add_sprite(const Sprite& sprite, SpriteSize size, std::uint16_t attributes) {
    const Vec3 centre = in_camera(sprite.position);
    if (!is_in_range(centre) || sprite.size.x <= 0 || sprite.size.y <= 0) {
        return;
    }
    const auto next = [&](int i) { return static_cast<std::uint16_t>(attributes + i); };
    const std::array<std::uint16_t, 4> indices{next(0), next(1), next(2), next(3)};
    if (size == SpriteSize::pixels && sprite.angle == Angle{}) {
        add_rectangle(centre, sprite.size, indices);
        return;
    }
    // Half of what one of the sprite's units comes to, in 2^-32 of the camera's.
    std::int64_t half_unit = std::int64_t{scale_.raw} << 15;
    if (size == SpriteSize::pixels || size == SpriteSize::near_pixels) {
        half_unit = pixel_size(size == SpriteSize::pixels ? -centre.z : near_) / 2;
    } else if (size == SpriteSize::world_at_near && !pass_.view.is_parallel()) {
        half_unit =
            quotient(long_product(scale_.raw, -centre.z.raw), std::max(near_.raw, centre.z.raw / -4096), 15);
    }
    const Fixed across = detail::saturate(scaled_by(sprite.size.x.raw, half_unit));
    const Fixed upwards = detail::saturate(scaled_by(sprite.size.y.raw, half_unit));
    Vec3 right{across, 0, 0};
    Vec3 up{0, upwards, 0};
    if (sprite.angle != Angle{}) {
        const Vec3 turned{cos(sprite.angle), sin(sprite.angle), 0};
        right = turned * across;
        up = Vec3{-turned.y, turned.x, 0} * upwards;
    }
    add_quad({centre - right - up, centre + right - up, centre + right + up, centre - right + up}, indices);
}

void ScreenQuads::queue(bool never_cross) {
    const View& view = pass_.view;
    const auto axis = [](const Ints& q30) {
        const Ints rounded = (q30 + Ints{1 << 13, 1 << 13, 1 << 13}) >> 14;
        return Vec3{Fixed::from_raw(rounded.x), Fixed::from_raw(rounded.y), Fixed::from_raw(rounded.z)};
    };
    if (Object* const object =
            mesh_.place(position_count_, {axis(view.right), axis(view.up), axis(-view.forward), view.eye})) {
        // Its corners run as they will be seen, even by a camera whose pose is mirrored.
        object->mirrored = view.mirrored;
        object->faces_screen = never_cross;
        object->backdrop = false;
        mesh_.queue();
    }
}

} // namespace daub::geometry
