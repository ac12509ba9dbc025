// Clips, the controllers that play and blend them, and keyframes made in code. Times are in seconds.
#pragma once

#include <daub/c/maths.h>

DAUB_BEGIN_C

/// A view of one of an asset's clips.
typedef struct daub_clip {
    void* opaque_name[2];
    daub_fixed seconds;
    bool loops; ///< Whether it is meant to.
    void* opaque[3];
} daub_clip;

/// Empty if it has none.
const char* daub_clip_name(const daub_clip* clip);

/// Plays a clip. The world's time is whatever clock the caller passes in, and may wrap.
typedef struct daub_controller {
    daub_clip clip;
    bool loops;
    daub_fixed weight; ///< At 0 or below it drives nothing.
    daub_fixed speed;
    /// It drives nothing before `active_from`, or from `active_until` on, unless the two are equal.
    daub_fixed active_from, active_until;
    /// At the world's time `world_origin`, the clip is at `clip_origin`.
    daub_fixed world_origin, clip_origin;
} daub_controller;

/// At full weight and its own speed, from its start at `now`.
daub_controller daub_play(daub_clip clip, daub_fixed now);

/// Where the clip is.
daub_fixed daub_controller_position(const daub_controller* controller, daub_fixed now);
/// Whether it does not loop, and has run off the end that it is heading for.
bool daub_controller_has_ended(const daub_controller* controller, daub_fixed now);
void daub_controller_seek(daub_controller* controller, daub_fixed clip_seconds, daub_fixed now);
/// Goes on from the present pose.
void daub_controller_set_speed(daub_controller* controller, daub_fixed speed, daub_fixed now);

/// What keyframes drive. daub/animation.hpp has their units and how many numbers each takes.
typedef uint8_t daub_property;
enum {
    DAUB_PROPERTY_TRANSLATION,
    DAUB_PROPERTY_ROTATION,
    DAUB_PROPERTY_SCALE,
    DAUB_PROPERTY_TINT,
    DAUB_PROPERTY_ALPHA,
    DAUB_PROPERTY_VISIBLE,
    DAUB_PROPERTY_PICKABLE,
    DAUB_PROPERTY_MORPH_WEIGHT,
    DAUB_PROPERTY_FIELD_OF_VIEW,
    DAUB_PROPERTY_NEAR_DISTANCE,
    DAUB_PROPERTY_FAR_DISTANCE,
    DAUB_PROPERTY_LIGHT_COLOUR,
    DAUB_PROPERTY_LIGHT_INTENSITY,
    DAUB_PROPERTY_SPOT_ANGLE,
    DAUB_PROPERTY_SPOT_EXPONENT,
    DAUB_PROPERTY_SPRITE_CROP,
    DAUB_PROPERTY_UV_OFFSET,
    DAUB_PROPERTY_UV_ROTATION,
    DAUB_PROPERTY_UV_SCALE,
    DAUB_PROPERTY_AMBIENT,
    DAUB_PROPERTY_EMISSIVE,
    DAUB_PROPERTY_SPECULAR,
    DAUB_PROPERTY_SHININESS,
    DAUB_PROPERTY_PATTERNS,
    DAUB_PROPERTY_BACKGROUND_COLOUR,
    DAUB_PROPERTY_BACKDROP_CROP,
    DAUB_PROPERTY_FOG_COLOUR,
    DAUB_PROPERTY_FOG_DENSITY,
    DAUB_PROPERTY_FOG_NEAR,
    DAUB_PROPERTY_FOG_FAR,
};

/// A property uses as many of the numbers as it needs.
typedef struct daub_value {
    daub_fixed numbers[4];
} daub_value;

/// The last two take three values a key. daub/animation.hpp describes each.
enum { DAUB_STEP, DAUB_LINEAR, DAUB_SPLINE, DAUB_SLERP, DAUB_SQUAD, DAUB_CUBIC };

typedef struct daub_keyframes {
    const daub_fixed* times; ///< Never falling.
    size_t time_count;
    const daub_fixed* values; ///< Key after key.
    size_t value_count;
    uint8_t interpolation;
    daub_fixed period; ///< If above 0, time is taken modulo it and the last key leads into the first.
} daub_keyframes;

/// False if there are no keys, or not the right number of values.
bool daub_sample(const daub_keyframes* keys, daub_property property, daub_fixed seconds, daub_value* value);

DAUB_END_C
