#include "source/evaluate.hpp"

#include "source/sample.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <limits>
#include <numbers>
#include <utility>

namespace daub::source {
namespace {

constexpr double unbounded = std::numeric_limits<double>::max();

// Each visit_*() calls `visit(field, lowest, highest)` on what a property drives.
void visit_node(auto& node, const Track& track, const auto& visit) {
    switch (track.property) {
    case Property::translation:
        return visit(node.translation, -unbounded, unbounded);
    case Property::rotation:
        return visit(node.rotation, -1, 1);
    case Property::scale:
        return visit(node.scale, -unbounded, unbounded);
    case Property::alpha:
        return visit(node.alpha, 0, 1);
    case Property::visible:
        return visit(node.visible, 0, 1);
    case Property::pickable:
        return visit(node.pickable, 0, 1);
    case Property::morph_weight:
        return visit(node.morph_weights.at(track.element), -unbounded, unbounded);
    case Property::field_of_view:
        return node.camera.value().parallel ? visit(node.camera->height, 1e-9, unbounded)
                                            : visit(node.camera->field_of_view, 1e-3, 3.14);
    case Property::near_distance:
        return visit(node.camera.value().near_distance, 0, unbounded);
    case Property::far_distance:
        return visit(node.camera.value().far_distance, 0, unbounded);
    case Property::light_colour:
        return visit(node.light.value().colour, 0, 1);
    case Property::light_intensity:
        return visit(node.light.value().intensity, -unbounded, unbounded);
    case Property::spot_angle:
        return visit(node.light.value().spot_angle, 0, std::numbers::pi / 2);
    case Property::spot_exponent:
        return visit(node.light.value().spot_exponent, 0, 128);
    default:
        return visit(node.sprite.value().crop, -unbounded, unbounded);
    }
}

void visit_material(auto& material, Property property, const auto& visit) {
    switch (property) {
    case Property::tint_colour: {
        const std::span colour{glm::value_ptr(material.tint), 3};
        return visit(colour, 0, 1);
    }
    case Property::tint_alpha:
        return visit(material.tint.w, 0, 1);
    case Property::ambient:
        return visit(material.ambient, 0, 1);
    case Property::emissive:
        return visit(material.emissive, 0, 1);
    case Property::specular:
        return visit(material.specular, 0, 1);
    case Property::shininess:
        return visit(material.shininess, 0, 128);
    case Property::uv_offset:
        return visit(material.uv_transform.value().offset, -unbounded, unbounded);
    case Property::uv_rotation:
        return visit(material.uv_transform.value().rotation, -unbounded, unbounded);
    default:
        return visit(material.uv_transform.value().scale, -unbounded, unbounded);
    }
}

void visit_field(auto& scene, const Track& track, const auto& visit) {
    if (subject_of(track.property) == Subject::node) {
        return visit_node(scene.nodes.at(track.node), track, visit);
    }
    if (subject_of(track.property) == Subject::material) {
        return visit_material(scene.materials.at(track.material), track.property, visit);
    }
    switch (track.property) {
    case Property::pattern_mask:
        return visit(scene.pattern_mask, 0, std::numeric_limits<std::uint32_t>::max());
    case Property::background_colour:
        return visit(scene.background.value().colour, 0, 1);
    case Property::background_crop:
        return visit(scene.background.value().crop, -unbounded, unbounded);
    case Property::fog_colour:
        return visit(scene.fog.value().colour, 0, 1);
    case Property::fog_density:
        return visit(scene.fog.value().density, 0, unbounded);
    case Property::fog_near:
        return visit(scene.fog.value().near_distance, -unbounded, unbounded);
    default:
        return visit(scene.fog.value().far_distance, -unbounded, unbounded);
    }
}

template <typename Field>
glm::dvec4 read_field(const Field& field) {
    if constexpr (std::is_arithmetic_v<Field>) {
        return {static_cast<double>(field), 0, 0, 0};
    } else if constexpr (std::is_same_v<Field, Crop>) {
        return {field.x, field.y, field.width, field.height};
    } else if constexpr (std::is_same_v<Field, glm::dquat>) {
        return {field.x, field.y, field.z, field.w};
    } else if constexpr (std::is_same_v<Field, glm::dvec2>) {
        return {field, 0, 0};
    } else if constexpr (requires { field.has_value(); }) {
        return field ? read_field(*field) : glm::dvec4{0};
    } else {
        return {field[0], field[1], field[2], 0};
    }
}

template <typename Field>
void write_field(Field& field, const glm::dvec4& value) {
    if constexpr (std::is_same_v<Field, bool>) {
        field = value.x >= 0.5;
    } else if constexpr (std::is_arithmetic_v<Field>) {
        field = static_cast<Field>(value.x);
    } else if constexpr (std::is_same_v<Field, Crop>) {
        field = {value.x, value.y, value.z, value.w};
    } else if constexpr (std::is_same_v<Field, glm::dquat>) {
        field = {value.w, value.x, value.y, value.z};
    } else if constexpr (requires { field.has_value(); }) {
        write_field(field.emplace(), value);
    } else if constexpr (requires { field.size(); }) {
        std::copy_n(glm::value_ptr(value), field.size(), field.begin());
    } else {
        field = Field{value};
    }
}

// In the parent's space, moved to the node's own place. Empty if the aim gives no direction.
std::optional<glm::dvec3> aim_direction(const Aim& aim, const Node& node, std::span<const glm::dmat4> world,
                                        const glm::dmat4& camera) {
    if (aim.target == Aim::Target::none) {
        return std::nullopt;
    }
    const glm::dmat4 to_parent = (node.parent ? glm::inverse(world[*node.parent]) : glm::dmat4{1}) *
                                 (aim.node ? world[*aim.node] : camera);
    const glm::dvec3 direction =
        aim.target == Aim::Target::origin
            ? glm::dvec3{to_parent[3]} - node.translation
            : glm::dvec3{to_parent[static_cast<int>(aim.target) - static_cast<int>(Aim::Target::x_axis)]};
    const double length = glm::length(direction);
    return length > 0 && std::isfinite(length) ? std::optional{direction / length} : std::nullopt;
}

glm::dquat aligned_rotation(const std::optional<glm::dvec3>& z, const std::optional<glm::dvec3>& y) {
    if (!z) {
        return {glm::dvec3{0, 1, 0}, *y};
    }
    // Straight behind, a half turn about Y keeps the node upright.
    const glm::dquat turn =
        z->z < -1 + 1e-12 ? glm::dquat{0, 0, 1, 0} : glm::normalize(glm::dquat{1 + z->z, -z->y, z->x, 0});
    const glm::dvec3 up = glm::conjugate(turn) * y.value_or(*z);
    if (std::hypot(up.x, up.y) < 1e-9) {
        return turn;
    }
    return turn * glm::angleAxis(std::atan2(-up.x, up.y), glm::dvec3{0, 0, 1});
}

// The inverse transpose but for a positive factor, and defined for a flat transform too.
glm::dmat3 normal_transform(const glm::dmat3& axes) {
    const glm::dmat3 cofactors{glm::cross(axes[1], axes[2]), glm::cross(axes[2], axes[0]),
                               glm::cross(axes[0], axes[1])};
    return glm::determinant(axes) < 0 ? -cofactors : cofactors;
}

void morph(Vertex& vertex, const Mesh& mesh, std::span<const double> weights) {
    for (std::size_t i = 0; i < weights.size(); ++i) {
        vertex.position += weights[i] * mesh.targets[i].positions[vertex.row];
        if (!mesh.targets[i].normals.empty()) {
            vertex.normal += weights[i] * mesh.targets[i].normals[vertex.row];
        }
    }
}

void for_each_list(Mesh& mesh, const auto& action) {
    action(mesh.triangles);
    action(mesh.lines);
    action(mesh.points);
}

void for_each_corner(Mesh& mesh, const auto& action) {
    for_each_list(mesh, [&](auto& faces) {
        for (auto& face : faces) {
            for (Vertex& corner : face.corners) {
                action(corner, face.material);
            }
        }
    });
}

void apply_looks(Mesh& mesh, const Scene& scene, double alpha) {
    for_each_list(mesh, [&](auto& faces) {
        std::erase_if(faces, [&](const auto& face) {
            return (((scene.pattern_mask | 1U) >> scene.materials[face.material].pattern) & 1U) == 0;
        });
    });
    for_each_corner(mesh, [&](Vertex& corner, std::size_t index) {
        const Material& material = scene.materials[index];
        corner.colour *= glm::dvec3{material.tint};
        corner.alpha *= material.tint.w * alpha;
        if (const auto& transform = material.uv_transform) {
            const double sine = std::sin(transform->rotation);
            const double cosine = std::cos(transform->rotation);
            corner.uv =
                transform->offset + glm::dmat2{cosine, sine, -sine, cosine} * (transform->scale * corner.uv);
        }
    });
}

std::optional<std::size_t> find_camera(const Scene& scene) {
    for (std::size_t i = 0; i < scene.nodes.size() && !scene.active_camera; ++i) {
        if (scene.nodes[i].camera) {
            return i;
        }
    }
    return scene.active_camera;
}

} // namespace

glm::dvec4 driven_value(const Scene& scene, const Track& track) {
    glm::dvec4 value{0};
    visit_field(scene, track, [&](const auto& field, double, double) { value = read_field(field); });
    return value;
}

void animate(Scene& scene, const Clip& clip, double seconds) {
    for (const Track& track : clip.tracks) {
        visit_field(scene, track, [&](auto& field, double lowest, double highest) {
            write_field(field, glm::clamp(sample(track, seconds), lowest, highest));
        });
    }
}

void align(Scene& scene, const glm::dmat4& camera) {
    for (Node& node : scene.nodes) {
        if (!node.alignment) {
            continue;
        }
        const std::vector<glm::dmat4> world = rest_pose(scene);
        const auto z = aim_direction(node.alignment->z, node, world, camera);
        const auto y = aim_direction(node.alignment->y, node, world, camera);
        if (z || y) {
            node.rotation = aligned_rotation(z, y);
        }
    }
}

Mesh deform(const Scene& scene, std::size_t node, std::span<const glm::dmat4> world) {
    const Node& owner = scene.nodes.at(node);
    const Mesh& mesh = scene.meshes.at(owner.mesh.value());
    Mesh result{mesh.name, mesh.triangles, mesh.lines, mesh.points};
    std::vector<glm::dmat4> joints;
    if (owner.skin) {
        for (const Joint& joint : scene.skins[*owner.skin].joints) {
            joints.push_back(world[joint.node] * joint.inverse_bind);
        }
    }
    for_each_corner(result, [&](Vertex& corner, std::size_t) {
        const glm::dvec3 stored_normal = corner.normal;
        morph(corner, mesh, owner.morph_weights);
        glm::dmat4 transform = owner.skin ? glm::dmat4{0} : world[node];
        for (std::size_t i = 0; owner.skin && i < 4; ++i) {
            const Binding& binding = mesh.bindings[corner.row];
            transform += binding.weights[i] * joints[binding.joints[i]];
        }
        corner.position = glm::dvec3{transform * glm::dvec4{corner.position, 1}};
        const glm::dvec3 normal = normal_transform(glm::dmat3{transform}) * corner.normal;
        corner.normal = glm::length(normal) > 0 ? glm::normalize(normal) : stored_normal;
    });
    if (!owner.skin && glm::determinant(world[node]) < 0) {
        for (Triangle& triangle : result.triangles) {
            std::swap(triangle.corners[1], triangle.corners[2]);
        }
    }
    return result;
}

Scene freeze(Scene scene, std::size_t clip, double seconds) {
    const std::vector<Clip> clips = std::exchange(scene.clips, {});
    if (clip < clips.size()) {
        animate(scene, clips[clip], seconds);
    }
    const std::optional<std::size_t> camera = find_camera(scene);
    align(scene, camera ? rest_pose(scene)[*camera] : glm::dmat4{1});

    const std::vector<glm::dmat4> world = rest_pose(scene);
    const std::uint32_t seen = (camera ? scene.nodes[*camera] : Node{}).scope;
    std::vector<Mesh> meshes;
    for (std::size_t i = 0; i < world.size(); ++i) {
        Node& node = scene.nodes[i];
        if (node.parent) {
            node.visible = node.visible && scene.nodes[*node.parent].visible;
            node.alpha *= scene.nodes[*node.parent].alpha;
        }
        if (node.mesh && node.visible && (node.scope & seen) != 0) {
            apply_looks(meshes.emplace_back(deform(scene, i, world)), scene, node.alpha);
            Node root;
            root.mesh = meshes.size() - 1;
            root.scope = node.scope;
            scene.nodes.push_back(root);
        }
    }
    for (Node& node : std::span{scene.nodes}.first(world.size())) {
        node.mesh = node.skin = std::nullopt;
        node.morph_weights.clear();
        node.alignment.reset();
        // It now holds its ancestors' factors too, which must not count twice.
        node.alpha = node.sprite ? node.alpha : 1;
    }
    for (Material& material : scene.materials) {
        material.tint = glm::dvec4{1};
        material.uv_transform.reset();
        material.pattern = 0;
    }
    scene.meshes = std::move(meshes);
    scene.skins.clear();
    return scene;
}

} // namespace daub::source
