// All of Daub but fixmath.hpp, which needs libfixmath.
#pragma once

#include <daub/angle.hpp>
#include <daub/asset.hpp>
#include <daub/camera.hpp>
#include <daub/colour.hpp>
#include <daub/debug_views.hpp>
#include <daub/fixed.hpp>
#include <daub/light.hpp>
#include <daub/material.hpp>
#include <daub/mesh.hpp>
#include <daub/mesh_builder.hpp>
#include <daub/polygon.hpp>
#include <daub/quaternion.hpp>
#include <daub/renderer.hpp>
#include <daub/scene.hpp>
#include <daub/surface.hpp>
#include <daub/texture.hpp>
#include <daub/transform.hpp>
#include <daub/vector.hpp>
