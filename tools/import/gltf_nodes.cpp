#include "import/gltf_nodes.hpp"

#include "import/gltf_accessor.hpp"
#include "import/gltf_checks.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <numbers>
#include <set>

namespace daub::import::gltf {
namespace {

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

std::size_t add_node(const tinygltf::Model& model, int index, std::optional<std::size_t> parent,
                     Builder& builder) {
    const tinygltf::Node& given = item(model.nodes, index, "node");
    const std::string owner = "node " + std::to_string(index) + "'s ";
    source::Node node;
    node.name = given.name;
    node.parent = parent;
    if (given.mesh >= 0) {
        node.mesh = static_cast<std::size_t>(given.mesh);
        node.morph_weights = given.weights;
        if (given.skin >= 0) {
            node.skin = static_cast<std::size_t>(given.skin);
        }
    }
    if (given.camera >= 0) {
        node.camera = read_camera(model, given.camera);
    }
    if (!given.matrix.empty()) {
        if (given.matrix.size() != 16) {
            refuse(owner, "matrix has ", given.matrix.size(), " numbers instead of 16");
        }
        return builder.add_node(std::move(node), glm::make_mat4(given.matrix.data()));
    }
    node.translation = to_vector(given.translation, node.translation, owner + "translation");
    node.scale = to_vector(given.scale, node.scale, owner + "scale");
    const glm::dvec4 turn = unit_rotation(
        to_vector(given.rotation, glm::dvec4{0, 0, 0, 1}, owner + "rotation"), owner + "rotation");
    node.rotation = {turn.w, turn.x, turn.y, turn.z};
    return builder.add_node(std::move(node));
}

// -1 for a root.
std::vector<int> find_parents(const tinygltf::Model& model) {
    std::vector<int> parents(model.nodes.size(), -1);
    for (std::size_t i = 0; i < parents.size(); ++i) {
        for (const int child : model.nodes[i].children) {
            item(model.nodes, child, "node");
            parents[static_cast<std::size_t>(child)] = static_cast<int>(i);
        }
    }
    return parents;
}

void add_tree(const tinygltf::Model& model, int root, NodeNumbers& numbers, Builder& builder) {
    // An explicit stack, because a chain of nodes may be deeper than the call stack.
    std::vector<std::pair<int, std::optional<std::size_t>>> pending{{root, std::nullopt}};
    while (!pending.empty()) {
        const auto [index, parent] = pending.back();
        pending.pop_back();
        const std::vector<int>& children = item(model.nodes, index, "node").children;
        std::optional<std::size_t>& number = numbers[static_cast<std::size_t>(index)];
        if (number) {
            refuse("node ", index, " is its own ancestor or has two parents");
        }
        number = add_node(model, index, parent, builder);
        std::for_each(children.rbegin(), children.rend(),
                      [&](int child) { pending.emplace_back(child, number); });
    }
}

int find_root(const std::vector<int>& parents, int node) {
    for (std::size_t steps = 0; item(parents, node, "node") >= 0; ++steps) {
        if (steps == parents.size()) {
            refuse("node ", node, " is its own ancestor");
        }
        node = item(parents, node, "node");
    }
    return node;
}

source::Skin read_skin(Document& document, int index, const std::vector<int>& parents, NodeNumbers& numbers,
                       Builder& builder) {
    const Document::Skin& given = item(document.skins(), index, "skin");
    if (given.joints.empty() || given.joints.size() > max_nodes) {
        refuse("skin ", index, " has ", given.joints.size(), " joints");
    }
    std::optional<Accessor> matrices;
    if (given.inverse_bind_matrices >= 0) {
        matrices.emplace(document, given.inverse_bind_matrices, 16, 16);
    }
    source::Skin skin{given.name, {}};
    for (const int joint : given.joints) {
        // Some exporters leave the skeleton out of the scene.
        if (!item(numbers, joint, "node")) {
            add_tree(document.model(), find_root(parents, joint), numbers, builder);
        }
        skin.joints.push_back({item(numbers, joint, "node").value(),
                               matrices ? matrices->affine(skin.joints.size()) : glm::dmat4{1}});
    }
    return skin;
}

void read_skins(Document& document, const std::vector<int>& parents, NodeNumbers& numbers, Builder& builder) {
    source::Scene& scene = builder.scene;
    std::map<std::size_t, std::size_t> places;
    std::set<std::size_t> bones;
    // NOLINTNEXTLINE(modernize-loop-convert): reading a skin may add nodes
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        if (!scene.nodes[i].skin) {
            continue;
        }
        const auto [place, is_new] = places.try_emplace(*scene.nodes[i].skin, scene.skins.size());
        if (is_new) {
            scene.skins.push_back(
                read_skin(document, static_cast<int>(place->first), parents, numbers, builder));
            for (const source::Joint& joint : scene.skins.back().joints) {
                bones.insert(joint.node);
            }
        }
        scene.nodes[i].skin = place->second;
    }
    scene.counts.bones = bones.size();
}

} // namespace

NodeNumbers read_nodes(Document& document, Builder& builder) {
    const tinygltf::Model& model = document.model();
    const std::vector<int> parents = find_parents(model);
    NodeNumbers numbers(model.nodes.size());
    if (!model.scenes.empty() || model.defaultScene >= 0) {
        for (const int root : item(model.scenes, std::max(model.defaultScene, 0), "scene").nodes) {
            add_tree(model, root, numbers, builder);
        }
    } else {
        // A file with no scenes shows every node.
        for (std::size_t i = 0; i < parents.size(); ++i) {
            if (parents[i] < 0) {
                add_tree(model, static_cast<int>(i), numbers, builder);
            }
        }
        if (std::ranges::count(numbers, std::optional<std::size_t>{}) != 0) {
            refuse("a node is its own ancestor");
        }
    }
    read_skins(document, parents, numbers, builder);
    return numbers;
}

} // namespace daub::import::gltf
