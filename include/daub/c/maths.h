// Fixed-point numbers, angles, vectors, rotations and transforms. Space is right-handed with Y up.
#pragma once

#include <daub/c/base.h>

DAUB_BEGIN_C

/// Q16.16, with the bits of fix16_t. Add, subtract, compare and scale by integers with C's own operators.
typedef int32_t daub_fixed;

/// In 2^-32 of a turn, so it wraps as a circle does.
typedef uint32_t daub_angle;

#define DAUB_ONE ((daub_fixed)65536)
#define DAUB_FIXED_MAX ((daub_fixed)INT32_MAX)

/// For constants only: on a variable, these three would call soft float. The last is an initialiser.
#define DAUB_FX(number) ((daub_fixed)((number)*65536.0 + ((number) < 0 ? -0.5 : 0.5)))
#define DAUB_DEG(degrees)                                                                                    \
    ((daub_angle)(int64_t)((degrees) / 360.0 * 4294967296.0 + ((degrees) < 0 ? -0.5 : 0.5)))
#define DAUB_XYZ(x, y, z)                                                                                    \
    { DAUB_FX(x), DAUB_FX(y), DAUB_FX(z) }

static inline daub_fixed daub_from_int(int whole) {
    return (daub_fixed)((uint32_t)whole << 16);
}

static inline int daub_floor(daub_fixed x) {
    return (int)(x >> 16);
}

/// Halves go up.
static inline int daub_round(daub_fixed x) {
    return (int)(((x >> 15) + 1) >> 1);
}

/// Rounds to nearest, and wraps.
static inline daub_fixed daub_mul(daub_fixed a, daub_fixed b) {
    const int64_t product = (int64_t)a * b;
    return (daub_fixed)((product + 0x8000 - (product < 0 ? 1 : 0)) >> 16);
}

/// Rounds to nearest and saturates, also for a zero divisor. Costs a 64-bit division.
daub_fixed daub_div(daub_fixed a, daub_fixed b);
daub_fixed daub_abs(daub_fixed x);
/// Negative numbers give 0.
daub_fixed daub_sqrt(daub_fixed x);
daub_fixed daub_lerp(daub_fixed a, daub_fixed b, daub_fixed t);

daub_angle daub_degrees(daub_fixed count);
daub_angle daub_radians(daub_fixed count);
daub_angle daub_turns(daub_fixed count);
/// Above -180 degrees and at most 180.
daub_fixed daub_to_degrees(daub_angle angle);
daub_fixed daub_to_radians(daub_angle angle);

daub_fixed daub_sin(daub_angle angle);
daub_fixed daub_cos(daub_angle angle);
daub_fixed daub_tan(daub_angle angle);
daub_angle daub_asin(daub_fixed sine);
daub_angle daub_acos(daub_fixed cosine);
daub_angle daub_atan2(daub_fixed y, daub_fixed x);

typedef struct daub_vec2 {
    daub_fixed x, y;
} daub_vec2;

typedef struct daub_vec3 {
    daub_fixed x, y, z;
} daub_vec3;

static inline daub_vec3 daub_xyz(daub_fixed x, daub_fixed y, daub_fixed z) {
    const daub_vec3 v = {x, y, z};
    return v;
}

daub_vec3 daub_vec3_add(daub_vec3 a, daub_vec3 b);
daub_vec3 daub_vec3_sub(daub_vec3 a, daub_vec3 b);
daub_vec3 daub_vec3_scale(daub_vec3 v, daub_fixed factor);
daub_vec3 daub_vec3_lerp(daub_vec3 a, daub_vec3 b, daub_fixed t);
daub_vec3 daub_vec3_cross(daub_vec3 a, daub_vec3 b);
/// It wraps, as the dot of a vector with itself does once that is longer than 181: compare lengths instead.
daub_fixed daub_vec3_dot(daub_vec3 a, daub_vec3 b);
daub_fixed daub_vec3_length(daub_vec3 v);
daub_fixed daub_vec2_length(daub_vec2 v);
/// Zero stays zero.
daub_vec3 daub_vec3_normalized(daub_vec3 v);
daub_vec2 daub_vec2_normalized(daub_vec2 v);

/// A rotation, when of unit length. {0, 0, 0, DAUB_ONE} is none.
typedef struct daub_quat {
    daub_fixed x, y, z, w;
} daub_quat;

/// Counter-clockwise when the axis, of any length, points at the viewer.
daub_quat daub_quat_from_axis_angle(daub_vec3 axis, daub_angle angle);
/// Applies b, then a. Normalize a product that accumulates.
daub_quat daub_quat_mul(daub_quat a, daub_quat b);
daub_quat daub_quat_conjugate(daub_quat q);
daub_quat daub_quat_normalized(daub_quat q);
daub_quat daub_quat_slerp(daub_quat a, daub_quat b, daub_fixed t);
daub_vec3 daub_quat_rotate(daub_quat q, daub_vec3 v);

/// Where the local axes and origin land in the parent space.
typedef struct daub_transform {
    daub_vec3 x_axis, y_axis, z_axis, origin;
} daub_transform;

daub_transform daub_identity(void);
daub_transform daub_translation(daub_vec3 offset);
daub_transform daub_scaling(daub_vec3 scale);
daub_transform daub_rotation_x(daub_angle angle);
daub_transform daub_rotation_y(daub_angle angle);
daub_transform daub_rotation_z(daub_angle angle);
/// Scales, then rotates, then translates.
daub_transform daub_transform_from_parts(daub_vec3 offset, daub_quat rotation, daub_vec3 scale);
/// The pose of a camera at `eye` whose -Z points at `target`.
daub_transform daub_look_at(daub_vec3 eye, daub_vec3 target, daub_vec3 up);

/// Applies `inner`, then `outer`.
daub_transform daub_transform_mul(daub_transform outer, daub_transform inner);
daub_vec3 daub_transform_point(daub_transform transform, daub_vec3 point);
daub_vec3 daub_transform_direction(daub_transform transform, daub_vec3 direction);
/// False if it is singular or the inverse is out of range.
bool daub_inverse(daub_transform transform, daub_transform* inverse);
/// For a transform that only rotates and translates.
daub_transform daub_rigid_inverse(daub_transform transform);

typedef struct daub_box {
    daub_vec3 centre, half;
} daub_box;

typedef struct daub_sphere {
    daub_vec3 centre;
    daub_fixed radius;
} daub_sphere;

/// Shapes that touch overlap.
bool daub_spheres_overlap(daub_sphere a, daub_sphere b);
bool daub_boxes_overlap(daub_box a, daub_box b);
bool daub_box_overlaps_sphere(daub_box box, daub_sphere sphere);
bool daub_placed_boxes_overlap(daub_box a, daub_transform a_to_world, daub_box b, daub_transform b_to_world);

DAUB_END_C
