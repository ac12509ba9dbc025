// Where the level is seen from, in the small integers that make finding what shows exact and cheap.
#pragma once

#include "walker/rules/cells.hpp"

#include <daub/camera.hpp>

namespace walker {

/// A place on the map from the eye, or a direction, in 512ths of a cell.
struct Spot {
    static constexpr int bits = 9;
    static constexpr int cell = 1 << bits;

    int x;
    int y;

    friend constexpr Spot operator+(Spot a, Spot b) { return {a.x + b.x, a.y + b.y}; }
    friend constexpr Spot operator-(Spot a, Spot b) { return {a.x - b.x, a.y - b.y}; }
};

constexpr Fixed in_cells(int spots) {
    return Fixed::from_raw(spots * (1 << (Fixed::fraction_bits - Spot::bits)));
}

constexpr int in_spots(Fixed cells) {
    return static_cast<int>(cells.raw >> (Fixed::fraction_bits - Spot::bits));
}

/// Positive if `b` is seen to the right of `a`.
constexpr int turn(Spot a, Spot b) {
    return a.x * b.y - a.y * b.x;
}

/// The directions from `left` round to `right`, which is less than half a turn.
struct Wedge {
    Spot left;
    Spot right;

    /// Whether it holds what lies just to the right, or just to the left, of a direction.
    [[nodiscard]] constexpr bool holds_right_of(Spot ray) const {
        return turn(left, ray) >= 0 && turn(ray, right) > 0;
    }
    [[nodiscard]] constexpr bool holds_left_of(Spot ray) const {
        return turn(left, ray) > 0 && turn(ray, right) >= 0;
    }

    /// Keeps what `other` has too. False if that is nothing.
    constexpr bool narrow_to(const Wedge& other) {
        if (holds_right_of(other.left)) {
            left = other.left;
        } else if (!other.holds_right_of(left)) {
            return false;
        }
        right = turn(other.right, right) > 0 ? other.right : right;
        return true;
    }
};

/// It is always level, so walls are upright in the picture and seeing is a matter of two dimensions.
struct Eye {
    /// `rise` is above the floor, and `range` is where the fog hides all.
    Eye(Vec2 place, Angle own_heading, Fixed rise, Fixed range, daub::Size own_picture)
        // Odd, so that it never lies on a line of the grid, where a wall would have no side.
        : origin{in_spots(place.x) | 1, in_spots(place.y) | 1}, heading{own_heading}, height{in_spots(rise)},
          far{in_spots(range)}, picture{own_picture}, focal_length{std::max({picture.width * 2 / 3,
                                                                             picture.height * 3 / 4, 1})},
          facing{direction_of(heading)}, forward_{facing.x.raw >> 2, facing.y.raw >> 2}, fade_{(1 << 22) /
                                                                                               far} {
        const int half_width = Spot::cell * 4 * (picture.width + 4) / focal_length;
        const Spot ahead = from_view(0, Spot::cell * 8);
        view = {ahead - from_view(half_width, 0), ahead + from_view(half_width, 0)};
    }

    [[nodiscard]] Spot spot(Cell corner) const {
        return Spot{corner.x * Spot::cell, corner.y * Spot::cell} - origin;
    }
    [[nodiscard]] Spot spot(Vec2 place) const { return Spot{in_spots(place.x), in_spots(place.y)} - origin; }
    [[nodiscard]] Cell cell(Spot at) const {
        return {(at.x + origin.x) >> Spot::bits, (at.y + origin.y) >> Spot::bits};
    }

    /// How far a spot lies along the view, and to the right of it.
    [[nodiscard]] int depth(Spot at) const { return (at.x * forward_.x + at.y * forward_.y) >> 14; }
    [[nodiscard]] int across(Spot at) const { return turn(forward_, at) >> 14; }

    [[nodiscard]] Spot from_view(int right, int ahead) const {
        return {(ahead * forward_.x - right * forward_.y) >> 14,
                (ahead * forward_.y + right * forward_.x) >> 14};
    }

    /// What the fog leaves of a light. It falls evenly with depth, so over a flat face it is exactly what
    /// the renderer makes of the corners' shades.
    [[nodiscard]] std::uint8_t shade(int light, int at_depth) const {
        return static_cast<std::uint8_t>(
            4 + (std::clamp(far - at_depth, 0, far) * fade_ * std::min(light, 247) >> 22));
    }

    /// The world is drawn round the eye: x is east, y up from the floor and z south.
    [[nodiscard]] daub::Camera camera() const {
        return {.pose = {{-facing.y, 0, facing.x},
                         {0, 1, 0},
                         {-facing.x, 0, -facing.y},
                         {0, in_cells(height), 0}},
                .half_height = Fixed::from_raw((picture.height << 15) / focal_length),
                .near_distance = 0.03,
                .far_distance = in_cells(far) + 1};
    }

    Spot origin; ///< From the map's corner.
    Angle heading;
    int height;
    int far;
    daub::Size picture;
    int focal_length; ///< In pixels.
    Vec2 facing;
    Wedge view{}; ///< A little wider than the picture.

private:
    Spot forward_; ///< One long, in Q14.
    int fade_;     ///< 1 / far, in Q22.
};

} // namespace walker
