// The tree of a scene, and what hangs in it.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace daub::source {

/// Looks down its node's -Z.
struct Camera {
    bool parallel = false;
    double field_of_view = 0; ///< Vertical, in radians; perspective only.
    double height = 0;        ///< Of the whole view, in scene units; parallel only.
    double near_distance = 0;
    std::optional<double> far_distance;
};

/// M3G's light. It stands at its node's origin and shines down the node's -Z. With K = colour x intensity, an
/// ambient light adds K x Material::ambient to a vertex, and any other adds
/// K x attenuation x spot x (diffuse x max(N.L, 0) + specular x max(N.H, 0)^shininess), all in sRGB.
struct Light {
    enum class Kind : std::uint8_t { ambient, directional, point, spot };

    Kind kind = Kind::directional;
    glm::dvec3 colour{1}; ///< sRGB in 0..1.
    double intensity = 1; ///< May be negative or above 1.
    /// A point or spot light at distance d in the world is divided by x + y d + z d d. None is negative, and
    /// one is above 0.
    glm::dvec3 attenuation{1, 0, 0};
    double spot_angle = 0.7853981633974483; ///< From the axis to the cone's edge: 0 to pi / 2 radians.
    double spot_exponent = 0; ///< Inside the cone, spot = cos(angle off the axis)^exponent; 0 to 128.
};

/// A rectangle of texels. It may reach outside its image.
struct Crop {
    double x = 0;
    double y = 0;
    double width = 0;
    double height = 0;
};

/// An upright rectangle on the screen, centred on its node's origin.
struct Sprite {
    std::size_t material = 0; ///< Unlit, and always with an image.
    /// If set, the sprite is as wide and high as the node's unit X and Y vectors are long in the world.
    /// Otherwise one texel is one pixel.
    bool scaled = true;
    Crop crop; ///< A negative size mirrors that axis, over the same texels as the positive size.
};

/// What one axis of a node is turned towards.
struct Aim {
    enum class Target : std::uint8_t { none, origin, x_axis, y_axis, z_axis };

    Target target = Target::none;
    /// Whose origin or axis; the camera's if absent. Never the node itself or one below it.
    std::optional<std::size_t> node{};
};

/// Replaces a node's rotation: the shortest turn of +Z onto its aim, then a turn about that which brings +Y
/// nearest to its own. With no Z aim, the shortest turn of +Y.
struct Alignment {
    Aim z;
    Aim y;
};

/// Its transform scales, then rotates, then translates. A file's matrix that shears becomes a chain of nodes,
/// of which the last has the name, the id and the contents.
struct Node {
    std::string name;
    std::optional<std::size_t> parent; ///< Always an earlier node.
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    std::optional<std::size_t> mesh;
    std::optional<Camera> camera;
    /// A white directional light that shines down the node's -Z, with the default ambient light.
    /// A scene has one sun, or lights, or neither. Lights bring no ambient light but their own.
    bool sun = false;
    std::optional<Light> light{};
    std::optional<Sprite> sprite{};
    std::optional<std::size_t> skin{};   ///< Only with a mesh that has bindings, all within the skin.
    std::vector<double> morph_weights{}; ///< One for each target of the mesh.
    std::uint32_t id = 0;                ///< M3G's user ID; 0 is none. Need not be unique.
    bool visible = true;                 ///< False also hides everything below, lights too.
    bool pickable = true;                ///< Likewise.
    double alpha = 1;                    ///< From 0 to 1; multiplied down the tree, then into vertex alpha.
    /// A camera sees, and a light lights, what shares a bit with it. Not inherited.
    std::uint32_t scope = 0xffff'ffff;
    std::optional<Alignment> alignment{};
};

} // namespace daub::source
