// The controller: it turns buttons and the pointer into commands. It changes nothing and draws nothing.
#pragma once

#include "shell/input.hpp"
#include "topdown/camera.hpp"

namespace topdown {

/// Left and Right steer, Up or A drives, and Down or B brakes. While the pointer is held, the car heads for
/// it.
Command command_for(const shell::Input& input, const Race& race, const daub::Camera& camera);

/// What a good driver would do: overtake on a track, and in a room go for the nearest brick.
Command best_command(const Race& race);

/// The buttons that come closest to a command.
shell::Controls controls_for(const Command& command);

} // namespace topdown
