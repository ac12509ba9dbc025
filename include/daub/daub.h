// Daub for C99. Each function is a thin call into the C++ interface and gives the same pixels.
//
// - Memory is the caller's. A type with a member called `opaque` is storage: make it with its own function.
// - A pointer may be null only where a comment says so.
// - A structure of settings starts from its daub_default_ function, since zero is seldom the default.
#pragma once

#include <daub/c/animation.h>
#include <daub/c/assets.h>
#include <daub/c/canvas.h>
#include <daub/c/display.h>
#include <daub/c/drawing.h>
#include <daub/c/materials.h>
#include <daub/c/maths.h>
#include <daub/c/meshes.h>
#include <daub/c/scene.h>
