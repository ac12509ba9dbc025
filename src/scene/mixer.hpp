#pragma once

#include "scene/keys.hpp"

namespace daub::scene {

/// Goes through the tracks of all the active controllers together, channel by channel.
class Mixer {
public:
    Mixer(std::span<const Controller> controllers, Fixed now);

    /// Channels must be asked for in rising order. False if nothing drives it and there is no rest value.
    bool mix(std::uint32_t channel, Property property, const Value* rest, Value& value);

private:
    struct Cursor {
        const Controller* controller;
        Fixed seconds;
        std::size_t next; ///< The track after `track`.
        Track track;      ///< Its channel is no_channel after the last.
        Place place;      ///< In `track`, once `is_placed`.
        bool is_placed;

        void advance();
    };

    // A union, so that a frame does not pay to initialise the cursors that it leaves unused.
    union Slot {
        Slot() {} // NOLINT(modernize-use-equals-default)
        Cursor cursor;
    };

    std::array<Slot, max_blended_clips> slots_;
    std::size_t count_ = 0;
};

} // namespace daub::scene
