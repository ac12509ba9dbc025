#include "import/gltf_nodes.hpp"

#include "import/gltf_checks.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numbers>

namespace daub::import::gltf {
namespace {

// The cosine between two axes of a matrix that still passes as rounding.
constexpr double shear_tolerance = 0.01;

// A scale of zero leaves an axis with no direction. Any that completes a right-handed basis will do.
void complete_basis(glm::dmat3& axes) {
    const auto missing = [&](int i) { return axes[i] == glm::dvec3{0}; };
    for (int i = 0; i < 3; ++i) {
        const int next = (i + 1) % 3;
        const int last = (i + 2) % 3;
        if (!missing(i)) {
            continue;
        }
        if (missing(next) && missing(last)) {
            axes[i][i] = 1;
        } else if (missing(next) || missing(last)) {
            const glm::dvec3 known = axes[next] + axes[last];
            axes[i] = glm::normalize(
                glm::cross(known, std::abs(known.x) < 0.5 ? glm::dvec3{1, 0, 0} : glm::dvec3{0, 1, 0}));
        } else {
            axes[i] = glm::cross(axes[next], axes[last]);
        }
    }
}

// glm::decompose() gives up on small scales, such as millimetres to kilometres, and on zero.
void decompose(const std::vector<double>& numbers, const std::string& what, source::Node& node) {
    if (numbers.size() != 16) {
        refuse(what, " has ", numbers.size(), " numbers instead of 16");
    }
    const glm::dmat4 matrix = glm::make_mat4(numbers.data());
    node.translation = glm::dvec3{matrix[3]};
    glm::dmat3 axes{matrix};
    for (int i = 0; i < 3; ++i) {
        node.scale[i] = glm::length(axes[i]);
        axes[i] = node.scale[i] > 0 ? axes[i] / node.scale[i] : glm::dvec3{0};
    }
    for (int i = 0; i < 3; ++i) {
        if (std::abs(glm::dot(axes[i], axes[(i + 1) % 3])) > shear_tolerance) {
            refuse(what, " shears, which glTF forbids; apply the transform before exporting");
        }
    }
    complete_basis(axes);
    if (glm::determinant(axes) < 0) {
        node.scale.x = -node.scale.x;
        axes[0] = -axes[0];
    }
    node.rotation = glm::normalize(glm::quat_cast(axes));
}

source::Camera read_camera(const tinygltf::Model& model, int index) {
    const tinygltf::Camera& given = item(model.cameras, index, "camera");
    source::Camera camera;
    camera.parallel = given.type == "orthographic";
    if (camera.parallel) {
        camera.height = 2 * std::abs(given.orthographic.ymag);
        camera.near_distance = given.orthographic.znear;
        if (camera.height == 0 || camera.near_distance < 0) {
            refuse("camera ", index, " needs a ymag other than 0 and a znear of 0 or more");
        }
    } else {
        camera.field_of_view = given.perspective.yfov;
        camera.near_distance = given.perspective.znear;
        if (camera.field_of_view <= 0 || camera.field_of_view >= std::numbers::pi ||
            camera.near_distance <= 0) {
            refuse("camera ", index, " needs a yfov between 0 and pi and a znear above 0");
        }
    }
    // tinygltf gives 0 for an absent far plane.
    const double far_distance = camera.parallel ? given.orthographic.zfar : given.perspective.zfar;
    if (far_distance != 0 && far_distance <= camera.near_distance) {
        refuse("camera ", index, " needs a zfar beyond its znear");
    }
    if (far_distance != 0 && in_range(far_distance)) {
        camera.far_distance = far_distance;
    }
    return camera;
}

bool has_directional_light(const tinygltf::Model& model, const tinygltf::Node& node) {
    const auto extension = node.extensions.find("KHR_lights_punctual");
    return extension != node.extensions.end() && extension->second.Has("light") &&
           item(model.lights, extension->second.Get("light").GetNumberAsInt(), "light").type == "directional";
}

source::Node read_node(const tinygltf::Model& model, int index) {
    const tinygltf::Node& given = item(model.nodes, index, "node");
    const std::string owner = "node " + std::to_string(index) + "'s ";
    source::Node node;
    node.name = given.name;
    if (given.matrix.empty()) {
        node.translation = to_vector(given.translation, node.translation, owner + "translation");
        node.scale = to_vector(given.scale, node.scale, owner + "scale");
        const glm::dvec4 turn = unit_rotation(
            to_vector(given.rotation, glm::dvec4{0, 0, 0, 1}, owner + "rotation"), owner + "rotation");
        node.rotation = {turn.w, turn.x, turn.y, turn.z};
    } else {
        decompose(given.matrix, owner + "matrix", node);
    }
    if (given.mesh >= 0) {
        node.mesh = static_cast<std::size_t>(given.mesh);
    }
    if (given.camera >= 0) {
        node.camera = read_camera(model, given.camera);
    }
    return node;
}

// A file with no scenes shows every node that has no parent.
std::vector<int> roots(const tinygltf::Model& model) {
    if (!model.scenes.empty() || model.defaultScene >= 0) {
        return item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes;
    }
    std::vector<bool> is_child(model.nodes.size());
    for (const tinygltf::Node& node : model.nodes) {
        for (const int child : node.children) {
            item(model.nodes, child, "node");
            is_child[static_cast<std::size_t>(child)] = true;
        }
    }
    std::vector<int> found;
    for (std::size_t i = 0; i < is_child.size(); ++i) {
        if (!is_child[i]) {
            found.push_back(static_cast<int>(i));
        }
    }
    return found;
}

void check_world_range(const source::Scene& scene) {
    for (const glm::dmat4& world : source::rest_pose(scene)) {
        if (!std::ranges::all_of(std::span{glm::value_ptr(world), 16}, in_range)) {
            refuse("the nodes' transforms multiply to more than ", max_magnitude);
        }
    }
}

} // namespace

NodeNumbers read_nodes(const tinygltf::Model& model, source::Scene& scene) {
    // An explicit stack, because a chain of nodes may be deeper than the call stack.
    std::vector<std::pair<int, std::optional<std::size_t>>> pending;
    const auto push = [&](const std::vector<int>& children, std::optional<std::size_t> parent) {
        std::for_each(children.rbegin(), children.rend(),
                      [&](int child) { pending.emplace_back(child, parent); });
    };
    push(roots(model), std::nullopt);

    NodeNumbers numbers(model.nodes.size());
    bool has_sun = false;
    while (!pending.empty()) {
        const auto [index, parent] = pending.back();
        pending.pop_back();
        const tinygltf::Node& given = item(model.nodes, index, "node");
        std::optional<std::size_t>& number = numbers[static_cast<std::size_t>(index)];
        if (number) {
            refuse("node ", index, " is its own ancestor or has two parents");
        }
        number = scene.nodes.size();
        source::Node& node = scene.nodes.emplace_back(read_node(model, index));
        node.parent = parent;
        node.sun = !has_sun && has_directional_light(model, given);
        has_sun = has_sun || node.sun;
        push(given.children, number);
    }
    if (model.scenes.empty() && scene.nodes.size() != model.nodes.size()) {
        refuse("a node is its own ancestor");
    }
    check_world_range(scene);
    return numbers;
}

} // namespace daub::import::gltf
