#include "scene/mixer.hpp"

#include "asset/format.hpp"
#include "scene/rotation.hpp"

#include <new>

namespace daub {
namespace scene {
namespace {

constexpr std::uint32_t no_channel = 0xFFFF'FFFF;

/// A weighted mean, taken one value at a time.
class Mean {
public:
    Mean(Property property, Value& value) : property_{property}, value_{value} {}

    [[nodiscard]] Fixed total() const { return total_; }

    void add(const Value& next, Fixed weight) {
        if (total_ == 0) {
            value_ = next;
            heaviest_ = total_ = weight;
        } else {
            blend(next, weight);
        }
    }

    void finish() {
        if (blended_ && property_ == Property::rotation) {
            const Quaternion q = normalized(as_quaternion(value_));
            value_ = {q.x, q.y, q.z, q.w};
        }
    }

private:
    static Quaternion as_quaternion(const Value& v) { return {v[0], v[1], v[2], v[3]}; }

    [[gnu::noinline]] void blend(const Value& next, Fixed weight) {
        total_ = detail::saturate(std::int64_t{total_.raw} + weight.raw);
        if (property_ == Property::patterns) {
            value_ = weight > heaviest_ ? next : value_;
            heaviest_ = std::max(heaviest_, weight);
            return;
        }
        const Fixed share =
            fraction(static_cast<std::uint32_t>(weight.raw), static_cast<std::uint32_t>(total_.raw));
        const bool opposed =
            property_ == Property::rotation && dot(as_quaternion(value_), as_quaternion(next)) < 0;
        for (std::size_t i = 0; i < components(property_); ++i) {
            value_[i] = lerp(value_[i], opposed ? -next[i] : next[i], share);
        }
        blended_ = true;
    }

    Property property_;
    Value& value_;
    Fixed total_ = 0;
    Fixed heaviest_ = 0;
    bool blended_ = false;
};

} // namespace

[[gnu::flatten]] void Mixer::Cursor::advance() {
    if (next == controller->clip.track_count()) {
        track.channel = no_channel;
        return;
    }
    const std::span<const Fixed> times = track.keys.times;
    const Fixed period = track.keys.period;
    track = controller->clip.track(next++);
    is_placed = is_placed && track.keys.times.data() == times.data() &&
                track.keys.times.size() == times.size() && track.keys.period == period;
}

Mixer::Mixer(std::span<const Controller> controllers, Fixed now) {
    for (const Controller& controller : controllers) {
        if (count_ < slots_.size() && controller.weight > 0 && controller.is_active(now)) {
            (new (&slots_[count_++].cursor) Cursor{&controller, controller.position(now), 0, {}, {}, false})
                ->advance();
        }
    }
}

bool Mixer::mix(std::uint32_t channel, Property property, const Value* rest, Value& value) {
    Mean mean{property, value};
    for (Slot& slot : std::span{slots_}.first(count_)) {
        Cursor& cursor = slot.cursor;
        for (; cursor.track.channel <= channel; cursor.advance()) {
            if (cursor.track.channel != channel || !fits(cursor.track.keys, property)) {
                continue;
            }
            if (!cursor.is_placed) {
                cursor.place = find_place(cursor.track.keys, cursor.seconds);
                cursor.is_placed = true;
            }
            Value next;
            find_value(cursor.track.keys, property, cursor.place, mean.total() == 0 ? value : next);
            mean.add(mean.total() == 0 ? value : next, cursor.controller->weight);
        }
    }
    if (rest != nullptr && mean.total() < 1) {
        mean.add(*rest, 1 - mean.total());
    }
    mean.finish();
    return mean.total() != 0;
}

} // namespace scene

Track Clip::track(std::size_t index) const {
    if (file_ == nullptr) {
        return static_cast<const Track*>(tracks_)[index];
    }
    const format::TrackRecord& record = static_cast<const format::TrackRecord*>(tracks_)[index];
    return {record.channel,
            {(*file_)[record.times], (*file_)[record.values], record.interpolation, record.period}};
}

Fixed Controller::position(Fixed now) const {
    const std::int64_t elapsed = std::int64_t{(now - world_origin).raw} * speed.raw;
    const std::int64_t steps = clip_origin.raw + ((elapsed + 0x8000) >> Fixed::fraction_bits);
    if (!loops || clip.seconds <= 0) {
        return detail::saturate(steps);
    }
    const bool in_range = steps == static_cast<std::int32_t>(steps);
    return scene::wrapped(detail::saturate(in_range ? steps : steps % clip.seconds.raw), clip.seconds);
}

void animate(std::span<const Channel> channels, std::span<const Controller> controllers, Fixed now) {
    scene::Mixer mixer{controllers, now};
    std::uint32_t index = 0;
    for (const Channel& channel : channels) {
        Value value{};
        if (mixer.mix(index++, channel.property, channel.rest ? &*channel.rest : nullptr, value) &&
            channel.node != nullptr) {
            set_property(*channel.node, channel.property, value, channel.element);
        }
    }
}

} // namespace daub
