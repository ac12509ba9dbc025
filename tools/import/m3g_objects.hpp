// The objects of an M3G file, as it stores them. Colours and alpha are in 0..1.
#pragma once

#include "source/scene.hpp"

#include <algorithm>

namespace daub::import::m3g {

struct AnimationTrack;

struct Object {
    Object() = default;
    Object(const Object&) = delete;
    Object& operator=(const Object&) = delete;
    virtual ~Object() = default;

    std::uint32_t id = 0;
    std::vector<const AnimationTrack*> tracks;
    bool referred_to = false;
};

struct AnimationController : Object {
    /// Times are in milliseconds.
    struct Timing {
        double speed = 1;
        double weight = 1;
        double active_start = 0;
        double active_end = 0;    ///< Equal to the start if it is always active.
        double sequence_time = 0; ///< At `world_time`.
        double world_time = 0;
    };
    Timing timing;
};

struct KeyframeSequence : Object {
    source::Interpolation interpolation{};
    bool loops = false;
    double duration = 0;
    std::size_t components = 0;
    std::vector<double> times; ///< Of the valid keys, in order; never empty.
    std::vector<float> values; ///< `components` for each time.
};

enum class Target : std::uint16_t {
    alpha = 256,
    ambient_colour,
    colour,
    crop,
    density,
    diffuse_colour,
    emissive_colour,
    far_distance,
    field_of_view,
    intensity,
    morph_weights,
    near_distance,
    orientation,
    pickability,
    scale,
    shininess,
    specular_colour,
    spot_angle,
    spot_exponent,
    translation,
    visibility,
};

struct AnimationTrack : Object {
    const KeyframeSequence* sequence = nullptr; ///< Has as many components as the target takes.
    const AnimationController* controller = nullptr;
    Target target{};
};

inline bool is_animated(const Object& object, Target target) {
    return std::ranges::count(object.tracks, target, &AnimationTrack::target) != 0;
}

struct Transformable : Object {
    glm::dvec3 translation{0};
    glm::dquat rotation{1, 0, 0, 0};
    glm::dvec3 scale{1};
    glm::dmat4 matrix{1}; ///< Acts before the other three.

    [[nodiscard]] glm::dmat4 whole_transform() const;
    [[nodiscard]] bool moves() const {
        return is_animated(*this, Target::translation) || is_animated(*this, Target::orientation) ||
               is_animated(*this, Target::scale);
    }
};

struct Image2D : Object {
    source::Image picture; ///< White where it has no colour, and opaque where it has no alpha.
    bool has_colour = true;
    bool has_alpha = false;
    bool is_placeholder = false; ///< Blank, or too small to be meant.
};

struct Texture2D : Transformable {
    enum class Function : std::uint8_t { add, blend, decal, modulate, replace };

    const Image2D* image = nullptr;
    glm::dvec3 blend_colour{0};
    Function function{};
    source::Wrap wrap_u{};
    source::Wrap wrap_v{};
};

struct CompositingMode : Object {
    bool depth_test = true;
    bool depth_write = true;
    bool colour_write = true;
    bool depth_offset = false;
    source::Blend blend = source::Blend::replace;
    double alpha_threshold = 0;
};

struct Fog : Object {
    source::Fog fog;
};

struct PolygonMode : Object {
    bool double_sided = false;
    bool shows_clockwise = false; ///< What winding and culling come to together.
    bool flat = false;
};

struct Material : Object {
    glm::dvec3 ambient{0};
    glm::dvec4 diffuse{1};
    glm::dvec3 emissive{0};
    glm::dvec3 specular{0};
    double shininess = 0;
    bool tracks_vertex_colour = false;
};

/// Any part may be null, a texture too.
struct Appearance : Object {
    int layer = 0;
    const CompositingMode* compositing = nullptr;
    const Fog* fog = nullptr;
    const PolygonMode* polygon_mode = nullptr;
    const Material* material = nullptr;
    std::vector<const Texture2D*> textures;
};

struct Background : Object {
    source::Background background;
    const Image2D* image = nullptr;
    bool clears = true;
};

struct VertexArray : Object {
    std::size_t size = 0;
    std::size_t components = 0;
    bool bytes = false;
    std::vector<std::int16_t> values;

    /// Absent components are 0.
    glm::dvec4 operator[](std::size_t vertex) const {
        glm::dvec4 value{0};
        for (std::size_t i = 0; i < components; ++i) {
            value[static_cast<int>(i)] = values[vertex * components + i];
        }
        return value;
    }
};

/// Its arrays have one size, and any may be null.
struct VertexBuffer : Object {
    struct Scaled {
        const VertexArray* array = nullptr;
        glm::dvec3 bias{0};
        double scale = 1;
    };

    std::size_t size = 0;
    glm::dvec4 default_colour{1};
    Scaled positions;
    const VertexArray* normals = nullptr;
    const VertexArray* colours = nullptr;
    std::vector<Scaled> coordinates; ///< For each texture unit.
};

struct TriangleStripArray : Object {
    std::vector<std::uint32_t> indices; ///< If empty, they count up from `first_index`.
    std::size_t first_index = 0;
    std::vector<std::uint32_t> lengths;
    std::size_t triangles = 0;
    std::size_t highest_index = 0;
};

struct Node : Transformable {
    struct Aim {
        source::Aim::Target target{};
        const Node* node = nullptr;
    };

    source::Node common; ///< Its switches, alpha factor and scope, and any camera or light.
    Aim z_aim;
    Aim y_aim;
    std::vector<const Node*> children; ///< A skeleton is one too.
    bool has_parent = false;
};

struct Group : Node {};

struct Camera : Node {
    bool approximated = false; ///< Its matrix is more than a field of view and two distances.
};

struct World : Group {
    const Camera* camera = nullptr;
    const Background* background = nullptr;
};

struct Sprite3D : Node {
    const Image2D* image = nullptr;
    const Appearance* appearance = nullptr;
    source::Sprite sprite;
};

/// Also a MorphingMesh or a SkinnedMesh. Indices and bound vertices are in range.
struct Mesh : Node {
    struct Submesh {
        const TriangleStripArray* strips = nullptr;
        const Appearance* appearance = nullptr;
    };
    struct Binding {
        const Node* bone = nullptr;
        std::size_t first = 0;
        std::size_t count = 0;
        double weight = 0;
    };

    const VertexBuffer* buffer = nullptr;
    std::vector<Submesh> submeshes;
    std::vector<const VertexBuffer*> targets; ///< Their weights are in `common`.
    std::vector<Binding> bindings;
};

} // namespace daub::import::m3g
