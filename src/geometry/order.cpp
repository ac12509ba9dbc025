#include "geometry/order.hpp"

#include <algorithm>

namespace daub::geometry {
namespace {

std::int64_t square(std::int64_t value) {
    return value * value;
}

/// Two spheres that do not touch have a plane between them, on which both have the same power.
bool sphere_is_behind(const View& view, const Volume& a, const Volume& b) {
    const Ints between = (a.centre >> 1) - (b.centre >> 1);
    if (dot(between, between) < square((a.radius >> 1) + (b.radius >> 1))) {
        return false;
    }
    if (view.is_parallel()) {
        return dot(between, view.forward) >= 0;
    }
    return dot(a.centre, a.centre) - square(a.radius) >= dot(b.centre, b.centre) - square(b.radius);
}

/// How far an object's box reaches from its centre along a 15-bit direction, in Q14 x the direction's length.
std::int64_t reach(const Object& object, const Ints& direction) {
    const auto along = [&](std::size_t axis, Fixed half) {
        const std::int64_t rate = std::abs(dot(direction, object.volume.axes[axis]));
        return (rate >> 18) * half.raw + ((rate & 0x3FFFF) * half.raw >> 18);
    };
    const Vec3& half = object.mesh.bounds.half;
    return along(0, half.x) + along(1, half.y) + along(2, half.z);
}

/// Whether a plane across `axis` has `a` on one side, and both `b` and the eye on the other.
bool plane_is_between(const View& view, const Object& a, const Object& b, const Ints& axis) {
    Ints direction = with_bits(widen(axis), 15);
    std::int64_t a_middle = dot(direction, a.volume.centre);
    if (view.is_parallel() ? dot(direction, view.forward) > 0 : a_middle > 0) {
        direction = -direction;
        a_middle = -a_middle;
    }
    const std::int64_t a_reach = reach(a, direction);
    const std::int64_t b_reach = reach(b, direction);
    const std::int64_t a_end = a_middle + a_reach;
    const std::int64_t gap = dot(direction, b.volume.centre) - b_reach - a_end;
    // Solids may touch. A flat thing that lies on another is hidden if it came first.
    const std::int64_t slack =
        (std::int64_t{4} << 15) + std::min(a.volume.radius, b.volume.radius) * std::int64_t{2};
    const bool may_touch = &a < &b || b_reach > 4 * slack;
    return (view.is_parallel() || a_end < 0) && gap > (may_touch ? -slack : slack);
}

/// Backdrops are painted nearest first, and whatever comes first stays. One that breaks that is no backdrop.
void keep_sound_backdrops(const View& view, std::span<Object*> nearest_first) {
    for (auto far = nearest_first.begin(); far != nearest_first.end(); ++far) {
        for (auto near = nearest_first.begin(); near != far && (*far)->backdrop; ++near) {
            if ((*near)->backdrop && (*near)->rect.overlaps((*far)->rect) &&
                !cannot_hide(view, **far, **near)) {
                ((*far)->volume.radius <= (*near)->volume.radius ? *far : *near)->backdrop = false;
            }
        }
    }
}

struct PaintedBefore {
    const View& view;
    Order order;

    [[nodiscard]] std::int64_t distance(const Object& object) const {
        return dot(object.volume.centre, view.is_parallel() ? view.forward : object.volume.centre);
    }

    bool operator()(const Object* a, const Object* b) const {
        if (a->options.layer != b->options.layer) {
            return a->options.layer < b->options.layer;
        }
        if (order == Order::as_queued) {
            return a < b;
        }
        if (a->backdrop != b->backdrop) {
            return a->backdrop;
        }
        if (a->is_late() != b->is_late()) {
            return b->is_late();
        }
        if (!a->backdrop) {
            return a->far_z != b->far_z ? a->far_z > b->far_z : a < b;
        }
        const std::int64_t nearer = distance(*b) - distance(*a);
        return nearer != 0 ? nearer > 0 : a > b;
    }
};

/// Shell's, which is a tenth of std::sort's code and no slower on a few hundred objects.
[[gnu::noinline]] void sort(std::span<Object*> objects, const PaintedBefore& painted_before) {
    std::size_t gap = 1;
    while (gap < objects.size() / 6) {
        gap = 3 * gap + 1;
    }
    for (; gap != 0; gap /= 3) {
        for (std::size_t next = gap; next < objects.size(); ++next) {
            Object* const object = objects[next];
            std::size_t place = next;
            for (; place >= gap && painted_before(object, objects[place - gap]); place -= gap) {
                objects[place] = objects[place - gap];
            }
            objects[place] = object;
        }
    }
}

} // namespace

bool cannot_hide(const View& view, const Object& a, const Object& b) {
    if (a.options.depth_bias > b.options.depth_bias) {
        return false;
    }
    if (a.near_z > b.far_z || sphere_is_behind(view, a.volume, b.volume)) {
        return true;
    }
    const auto separates = [&](const Ints& axis) { return plane_is_between(view, a, b, axis); };
    return std::ranges::any_of(a.volume.axes, separates) || std::ranges::any_of(b.volume.axes, separates);
}

void put_in_order(QueuedPass& pass) {
    std::ranges::transform(pass.objects, pass.order.begin(), [](Object& object) { return &object; });
    const PaintedBefore painted_before{pass.view, pass.settings.order};
    sort(pass.order, painted_before);

    bool demoted = false;
    for (auto first = pass.order.begin(); first != pass.order.end();) {
        const auto last = std::find_if(first, pass.order.end(), [&](const Object* object) {
            return !object->backdrop || object->options.layer != (*first)->options.layer;
        });
        keep_sound_backdrops(pass.view, {first, last});
        demoted = demoted || std::any_of(first, last, [](const Object* object) { return !object->backdrop; });
        first = last == first ? last + 1 : last;
    }
    if (demoted) {
        sort(pass.order, painted_before);
    }
}

} // namespace daub::geometry
