// What every importer produces and the compiler consumes: a scene in doubles, on glTF's conventions.
#pragma once

#include <glm/glm.hpp>
#include <glm/gtc/quaternion.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace daub::source {

/// sRGB texels with alpha, top row first.
struct Image {
    std::string name;
    int width = 0;
    int height = 0;
    std::vector<std::array<std::uint8_t, 4>> texels;
};

enum class Wrap : std::uint8_t { repeat, clamp, mirror };

/// How a face's colour C, of alpha A, meets the colour D that is behind it.
enum class Blend : std::uint8_t {
    replace,     ///< C, whatever A is.
    half,        ///< (C + D) / 2
    add,         ///< D + C x A
    subtract,    ///< D - C x A
    alpha,       ///< C x A + D x (1 - A)
    modulate,    ///< C x D
    modulate_x2, ///< 2 x C x D
};

/// Colours are sRGB in 0..1. The diffuse colour and the alpha are in the vertices.
struct Material {
    std::string name;
    std::optional<std::size_t> image;
    Wrap wrap_u = Wrap::repeat;
    Wrap wrap_v = Wrap::repeat;
    bool lit = true;
    bool double_sided = false;
    Blend blend = Blend::replace;
    std::optional<double> alpha_cutoff; ///< Where texel alpha x vertex alpha is below it, nothing is drawn.
    bool sphere_mapped = false;
    bool fogged = true;
    std::optional<glm::dvec3> ambient; ///< What ambient light is multiplied by, if not the diffuse colour.
    glm::dvec3 emissive{0};
    glm::dvec3 specular{0};
    double shininess = 0; ///< From 0 to 128.
    int pattern = 0;      ///< Drawn only if this bit of the pattern mask is set; 0 is always drawn. Up to 31.
};

struct Vertex {
    glm::dvec3 position{};
    glm::dvec3 normal{};  ///< Unit length. The face's normal where the file gives none.
    glm::dvec2 uv{};      ///< (0, 0) is the image's top left corner, (1, 1) its bottom right.
    glm::dvec3 colour{1}; ///< sRGB in 0..1: the material's colour times the vertex's own.
    double alpha = 1;     ///< Likewise.
};

/// Counter-clockwise seen from the front.
struct Triangle {
    std::array<Vertex, 3> corners{};
    std::size_t material = 0;
};

struct Mesh {
    std::string name;
    std::vector<Triangle> triangles;
};

/// Looks down its node's -Z.
struct Camera {
    bool parallel = false;
    double field_of_view = 0; ///< Vertical, in radians; perspective only.
    double height = 0;        ///< Of the whole view, in scene units; parallel only.
    double near_distance = 0;
    std::optional<double> far_distance;
};

struct Node {
    std::string name;
    std::optional<std::size_t> parent; ///< Always an earlier node.
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    std::optional<std::size_t> mesh;
    std::optional<Camera> camera;
    bool sun = false; ///< A directional light that shines down the node's -Z.
};

enum class Property : std::uint8_t { translation, rotation, scale };

/// Importers resample curves to linear keys.
enum class Interpolation : std::uint8_t { step, linear };

struct Key {
    double seconds = 0;
    glm::dvec4 value{}; ///< x, y, z, and w for a rotation.
};

struct Track {
    std::size_t node = 0;
    Property property = Property::translation;
    Interpolation interpolation = Interpolation::linear;
    std::vector<Key> keys; ///< Never empty; in order of time.
};

struct Clip {
    std::string name;
    std::vector<Track> tracks;
};

/// Every index is in range and every number is finite.
struct Scene {
    std::vector<Image> images;
    std::vector<Material> materials;
    std::vector<Mesh> meshes;
    std::vector<Node> nodes;
    std::vector<Clip> clips;
};

/// Each node's transform to the world, with the first clip (if any) held at `seconds`.
std::vector<glm::dmat4> pose(const Scene& scene, double seconds);

/// Each node's transform to the world with no clip applied.
std::vector<glm::dmat4> rest_pose(const Scene& scene);

} // namespace daub::source
