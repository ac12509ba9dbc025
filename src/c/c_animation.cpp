#include "c/twins.hpp"

using namespace daub;
using namespace daub::c;

const char* daub_clip_name(const daub_clip* clip) {
    const std::string_view name = cpp(clip)->name;
    return name.empty() ? "" : name.data(); // An asset ends each name with a 0.
}

daub_controller daub_play(daub_clip clip, daub_fixed now) {
    return to_c(Controller{.clip = cpp(clip), .world_origin = fixed(now)});
}

daub_fixed daub_controller_position(const daub_controller* controller, daub_fixed now) {
    return cpp(controller)->position(fixed(now)).raw;
}

bool daub_controller_has_ended(const daub_controller* controller, daub_fixed now) {
    return cpp(controller)->has_ended(fixed(now));
}

void daub_controller_seek(daub_controller* controller, daub_fixed clip_seconds, daub_fixed now) {
    Controller changed = cpp(*controller);
    changed.seek(fixed(clip_seconds), fixed(now));
    *controller = to_c(changed);
}

void daub_controller_set_speed(daub_controller* controller, daub_fixed speed, daub_fixed now) {
    Controller changed = cpp(*controller);
    changed.set_speed(fixed(speed), fixed(now));
    *controller = to_c(changed);
}

bool daub_sample(const daub_keyframes* keys, daub_property property, daub_fixed seconds, daub_value* value) {
    const Keyframes own{.times = {pun<const Fixed>(keys->times), keys->time_count},
                        .values = {pun<const Fixed>(keys->values), keys->value_count},
                        .interpolation = Interpolation{keys->interpolation},
                        .period = fixed(keys->period)};
    return deliver(sample(own, Property{property}, fixed(seconds)), value);
}
