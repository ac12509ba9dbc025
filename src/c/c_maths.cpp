#include "c/twins.hpp"

using namespace daub;
using namespace daub::c;

daub_fixed daub_div(daub_fixed a, daub_fixed b) {
    return (fixed(a) / fixed(b)).raw;
}

daub_fixed daub_abs(daub_fixed x) {
    return abs(fixed(x)).raw;
}

daub_fixed daub_sqrt(daub_fixed x) {
    return sqrt(fixed(x)).raw;
}

daub_fixed daub_lerp(daub_fixed a, daub_fixed b, daub_fixed t) {
    return lerp(fixed(a), fixed(b), fixed(t)).raw;
}

daub_angle daub_degrees(daub_fixed count) {
    return Angle::degrees(fixed(count)).raw;
}

daub_angle daub_radians(daub_fixed count) {
    return Angle::radians(fixed(count)).raw;
}

daub_angle daub_turns(daub_fixed count) {
    return Angle::turns(fixed(count)).raw;
}

daub_fixed daub_to_degrees(daub_angle angle) {
    return Angle{angle}.to_degrees().raw;
}

daub_fixed daub_to_radians(daub_angle angle) {
    return Angle{angle}.to_radians().raw;
}

daub_fixed daub_sin(daub_angle angle) {
    return sin(Angle{angle}).raw;
}

daub_fixed daub_cos(daub_angle angle) {
    return cos(Angle{angle}).raw;
}

daub_fixed daub_tan(daub_angle angle) {
    return tan(Angle{angle}).raw;
}

daub_angle daub_asin(daub_fixed sine) {
    return asin(fixed(sine)).raw;
}

daub_angle daub_acos(daub_fixed cosine) {
    return acos(fixed(cosine)).raw;
}

daub_angle daub_atan2(daub_fixed y, daub_fixed x) {
    return atan2(fixed(y), fixed(x)).raw;
}

daub_vec3 daub_vec3_add(daub_vec3 a, daub_vec3 b) {
    return to_c(cpp(a) + cpp(b));
}

daub_vec3 daub_vec3_sub(daub_vec3 a, daub_vec3 b) {
    return to_c(cpp(a) - cpp(b));
}

daub_vec3 daub_vec3_scale(daub_vec3 v, daub_fixed factor) {
    return to_c(cpp(v) * fixed(factor));
}

daub_vec3 daub_vec3_lerp(daub_vec3 a, daub_vec3 b, daub_fixed t) {
    return to_c(lerp(cpp(a), cpp(b), fixed(t)));
}

daub_vec3 daub_vec3_cross(daub_vec3 a, daub_vec3 b) {
    return to_c(cross(cpp(a), cpp(b)));
}

daub_fixed daub_vec3_dot(daub_vec3 a, daub_vec3 b) {
    return dot(cpp(a), cpp(b)).raw;
}

daub_fixed daub_vec3_length(daub_vec3 v) {
    return length(cpp(v)).raw;
}

daub_fixed daub_vec2_length(daub_vec2 v) {
    return length(cpp(v)).raw;
}

daub_vec3 daub_vec3_normalized(daub_vec3 v) {
    return to_c(normalized(cpp(v)));
}

daub_vec2 daub_vec2_normalized(daub_vec2 v) {
    return to_c(normalized(cpp(v)));
}

daub_quat daub_quat_from_axis_angle(daub_vec3 axis, daub_angle angle) {
    return to_c(Quaternion::from_axis_angle(cpp(axis), Angle{angle}));
}

daub_quat daub_quat_mul(daub_quat a, daub_quat b) {
    return to_c(cpp(a) * cpp(b));
}

daub_quat daub_quat_conjugate(daub_quat q) {
    return to_c(conjugate(cpp(q)));
}

daub_quat daub_quat_normalized(daub_quat q) {
    return to_c(normalized(cpp(q)));
}

daub_quat daub_quat_slerp(daub_quat a, daub_quat b, daub_fixed t) {
    return to_c(slerp(cpp(a), cpp(b), fixed(t)));
}

daub_vec3 daub_quat_rotate(daub_quat q, daub_vec3 v) {
    return to_c(cpp(q).rotate(cpp(v)));
}

daub_transform daub_identity() {
    return to_c(Transform{});
}

daub_transform daub_translation(daub_vec3 offset) {
    return to_c(Transform::translation(cpp(offset)));
}

daub_transform daub_scaling(daub_vec3 scale) {
    return to_c(Transform::scaling(cpp(scale)));
}

daub_transform daub_rotation_x(daub_angle angle) {
    return to_c(Transform::rotation_x(Angle{angle}));
}

daub_transform daub_rotation_y(daub_angle angle) {
    return to_c(Transform::rotation_y(Angle{angle}));
}

daub_transform daub_rotation_z(daub_angle angle) {
    return to_c(Transform::rotation_z(Angle{angle}));
}

daub_transform daub_transform_from_parts(daub_vec3 offset, daub_quat rotation, daub_vec3 scale) {
    return to_c(Transform::from_parts(cpp(offset), cpp(rotation), cpp(scale)));
}

daub_transform daub_look_at(daub_vec3 eye, daub_vec3 target, daub_vec3 up) {
    return to_c(Transform::look_at(cpp(eye), cpp(target), cpp(up)));
}

daub_transform daub_transform_mul(daub_transform outer, daub_transform inner) {
    return to_c(*cpp(&outer) * *cpp(&inner));
}

daub_vec3 daub_transform_point(daub_transform transform, daub_vec3 point) {
    return to_c(cpp(transform) * cpp(point));
}

daub_vec3 daub_transform_direction(daub_transform transform, daub_vec3 direction) {
    return to_c(cpp(transform).rotate(cpp(direction)));
}

bool daub_inverse(daub_transform transform, daub_transform* inverse) {
    return deliver(daub::inverse(cpp(transform)), inverse);
}

daub_transform daub_rigid_inverse(daub_transform transform) {
    return to_c(rigid_inverse(cpp(transform)));
}

bool daub_spheres_overlap(daub_sphere a, daub_sphere b) {
    return overlaps(cpp(a), cpp(b));
}

bool daub_boxes_overlap(daub_box a, daub_box b) {
    return overlaps(cpp(a), cpp(b));
}

bool daub_box_overlaps_sphere(daub_box box, daub_sphere sphere) {
    return overlaps(cpp(box), cpp(sphere));
}

bool daub_placed_boxes_overlap(daub_box a, daub_transform a_to_world, daub_box b, daub_transform b_to_world) {
    return overlaps(OrientedBox{cpp(a), cpp(a_to_world)}, OrientedBox{cpp(b), cpp(b_to_world)});
}
