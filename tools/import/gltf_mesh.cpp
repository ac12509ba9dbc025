#include "import/gltf_mesh.hpp"

#include "import/geometry.hpp"
#include "import/gltf_accessor.hpp"
#include "import/gltf_checks.hpp"

#include <algorithm>
#include <unordered_map>

namespace daub::import::gltf {
namespace {

using Attributes = std::map<std::string, int>;

std::size_t count_vertices(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const auto positions = primitive.attributes.find("POSITION");
    return positions == primitive.attributes.end()
               ? 0
               : item(model.accessors, positions->second, "accessor").count;
}

std::size_t count_corners(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const std::size_t vertices = count_vertices(model, primitive);
    return vertices == 0 || primitive.indices < 0
               ? vertices
               : item(model.accessors, primitive.indices, "accessor").count;
}

// Triangles, lines or points.
std::size_t count_faces(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    const std::size_t corners = count_corners(model, primitive);
    switch (primitive.mode) {
    case TINYGLTF_MODE_POINTS:
    case TINYGLTF_MODE_LINE_LOOP:
        return corners;
    case TINYGLTF_MODE_LINE:
        return corners / 2;
    case TINYGLTF_MODE_LINE_STRIP:
        return std::max<std::size_t>(corners, 1) - 1;
    case TINYGLTF_MODE_TRIANGLES:
        return corners / 3;
    case TINYGLTF_MODE_TRIANGLE_STRIP:
    case TINYGLTF_MODE_TRIANGLE_FAN:
        return std::max<std::size_t>(corners, 2) - 2;
    default:
        refuse("primitive mode ", primitive.mode, " is not part of glTF 2.0");
    }
}

// Where in the primitive's list a triangle's corners are.
std::array<std::size_t, 3> corner_places(int mode, std::size_t triangle) {
    switch (mode) {
    case TINYGLTF_MODE_TRIANGLE_STRIP:
        return {triangle, triangle + 1 + triangle % 2, triangle + 2 - triangle % 2};
    case TINYGLTF_MODE_TRIANGLE_FAN:
        return {triangle + 1, triangle + 2, 0};
    default:
        return {3 * triangle, 3 * triangle + 1, 3 * triangle + 2};
    }
}

// Adds one primitive to a mesh, whose list of morph targets has its full length already.
class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const tinygltf::Primitive& primitive, const Finish& finish,
                    bool skinned, source::Mesh& mesh, Builder& builder)
        : finish_{finish}, mode_{primitive.mode}, skinned_{skinned}, mesh_{mesh}, builder_{builder},
          positions_{document, primitive.attributes.at("POSITION"), 3, 3} {
        const auto find = [&](const Attributes& attributes, const std::string& name, int fewest,
                              int most) -> std::optional<Accessor> {
            const auto found = attributes.find(name);
            if (found == attributes.end()) {
                return std::nullopt;
            }
            return Accessor{document, found->second, fewest, most};
        };
        const Attributes& own = primitive.attributes;
        normals_ = find(own, "NORMAL", 3, 3);
        colours_ = find(own, "COLOR_0", 3, 4);
        if (finish.uv_set) {
            uvs_ = find(own, "TEXCOORD_" + std::to_string(*finish.uv_set), 2, 2);
        }
        if (primitive.indices >= 0) {
            indices_.emplace(document, primitive.indices, 1, 1);
        }
        while (skinned) {
            auto joints = find(own, "JOINTS_" + std::to_string(joint_sets_.size()), 4, 4);
            auto weights = find(own, "WEIGHTS_" + std::to_string(joint_sets_.size()), 4, 4);
            if (!joints || !weights) {
                break;
            }
            joint_sets_.emplace_back(std::move(*joints), std::move(*weights));
        }
        for (const Attributes& target : primitive.targets) {
            targets_.emplace_back(find(target, "POSITION", 3, 3), find(target, "NORMAL", 3, 3));
        }
    }

    void add_face(std::size_t number) {
        if (mode_ == TINYGLTF_MODE_POINTS) {
            mesh_.points.push_back({{loose_vertex(number)}, finish_.material});
        } else if (mode_ < TINYGLTF_MODE_TRIANGLES) {
            const std::size_t first = mode_ == TINYGLTF_MODE_LINE ? 2 * number : number;
            const std::size_t second = (first + 1) % (indices_ ? *indices_ : positions_).size();
            mesh_.lines.push_back({{loose_vertex(first), loose_vertex(second)}, finish_.material});
        } else {
            add_triangle(number);
        }
    }

private:
    static glm::dvec3 read(const std::optional<Accessor>& values, std::size_t number) {
        return values ? glm::dvec3{(*values)[number]} : glm::dvec3{0};
    }

    void add_triangle(std::size_t number) {
        std::array<std::size_t, 3> vertices = corner_places(mode_, number);
        for (std::size_t& place : vertices) {
            place = vertex_number(place);
        }
        // A vertex repeats to join strips.
        const auto [a, b, c] = vertices;
        if (a != b && b != c && c != a) {
            mesh_.triangles.push_back({{vertex(a), vertex(b), vertex(c)}, finish_.material});
            finish_normals(mesh_.triangles.back());
        }
    }

    [[nodiscard]] std::size_t vertex_number(std::size_t place) const {
        const double number = indices_ ? (*indices_)[place].x : static_cast<double>(place);
        if (number < 0 || number >= static_cast<double>(positions_.size()) || number != std::floor(number)) {
            refuse("a face uses vertex ", number, " of ", positions_.size());
        }
        return static_cast<std::size_t>(number);
    }

    source::Vertex loose_vertex(std::size_t place) {
        source::Vertex result = vertex(vertex_number(place));
        result.normal = unit_or(result.normal, {0, 0, 1});
        return result;
    }

    source::Vertex vertex(std::size_t number) {
        glm::dvec4 own = colours_ ? (*colours_)[number] : glm::dvec4{1};
        own.a = colours_ && colours_->components() == 3 ? 1 : own.a;
        const glm::dvec4 linear = finish_.linear_colour * own;
        return {.position = glm::dvec3{positions_[number]},
                .normal = read(normals_, number),
                .uv = finish_.uv_transform * glm::dvec3{glm::dvec2{read(uvs_, number)}, 1},
                .colour = to_srgb(glm::dvec3{linear}),
                .alpha = finish_.uses_alpha ? std::clamp(linear.a, 0.0, 1.0) : 1,
                .row = skinned_ || !mesh_.targets.empty() ? row(number) : 0};
    }

    // Rows are made on first use, since many primitives may each use a little of one long accessor.
    std::uint32_t row(std::size_t number) {
        const std::size_t next = skinned_ ? mesh_.bindings.size() : mesh_.targets.front().positions.size();
        const auto [place, is_new] = rows_.try_emplace(number, static_cast<std::uint32_t>(next));
        if (!is_new) {
            return place->second;
        }
        builder_.influences.spend(mesh_.targets.size() + 4 * joint_sets_.size());
        if (skinned_) {
            mesh_.bindings.push_back(binding(number));
        }
        targets_.resize(mesh_.targets.size());
        for (std::size_t i = 0; i < targets_.size(); ++i) {
            mesh_.targets[i].positions.push_back(read(targets_[i].first, number));
            mesh_.targets[i].normals.push_back(read(targets_[i].second, number));
        }
        return place->second;
    }

    source::Binding binding(std::size_t number) {
        std::vector<Influence> influences;
        for (const auto& [joints, weights] : joint_sets_) {
            const glm::dvec4 joint = glm::clamp(joints[number], 0.0, double{max_nodes});
            const glm::dvec4 weight = weights[number];
            for (int i = 0; i < 4; ++i) {
                influences.push_back({static_cast<std::uint16_t>(joint[i]), weight[i]});
            }
        }
        bool dropped = false;
        const source::Binding result = bind_heaviest(std::move(influences), 0, dropped);
        if (dropped) {
            builder_.warn(dropped_joints_warning);
        }
        return result;
    }

    Finish finish_;
    int mode_;
    bool skinned_;
    source::Mesh& mesh_;
    Builder& builder_;
    Accessor positions_;
    std::optional<Accessor> normals_;
    std::optional<Accessor> colours_;
    std::optional<Accessor> uvs_;
    std::optional<Accessor> indices_;
    std::vector<std::pair<Accessor, Accessor>> joint_sets_;                            // Joints, weights.
    std::vector<std::pair<std::optional<Accessor>, std::optional<Accessor>>> targets_; // Positions, normals.
    std::unordered_map<std::size_t, std::uint32_t> rows_;
};

source::Mesh read_mesh(Document& document, const tinygltf::Mesh& given, Materials& materials,
                       Builder& builder) {
    source::Mesh mesh{given.name, {}};
    bool skinned = false;
    for (const tinygltf::Primitive& primitive : given.primitives) {
        skinned = skinned || primitive.attributes.contains("JOINTS_0");
        mesh.targets.resize(std::max(mesh.targets.size(), primitive.targets.size()));
    }
    for (const tinygltf::Primitive& primitive : given.primitives) {
        const std::size_t count = count_faces(document.model(), primitive);
        if (count == 0) {
            continue;
        }
        const Finish& finish = materials.use(primitive.material, primitive.mode < TINYGLTF_MODE_TRIANGLES);
        PrimitiveReader reader{document, primitive, finish, skinned, mesh, builder};
        for (std::size_t i = 0; i < count; ++i) {
            reader.add_face(i);
        }
    }
    for (source::MorphTarget& target : mesh.targets) {
        if (std::ranges::count(target.normals, glm::dvec3{0}) == std::ssize(target.normals)) {
            target.normals = {};
        }
    }
    return mesh;
}

// Primitives that share their positions count them once.
void count(const tinygltf::Model& model, const tinygltf::Mesh& mesh, std::size_t instances,
           Builder& builder) {
    std::map<int, std::size_t> positions;
    for (const tinygltf::Primitive& primitive : mesh.primitives) {
        const std::size_t faces = instances * count_faces(model, primitive);
        builder.faces.spend(faces);
        builder.scene.counts.triangles += primitive.mode >= TINYGLTF_MODE_TRIANGLES ? faces : 0;
        if (faces != 0) {
            positions[primitive.attributes.at("POSITION")] = count_vertices(model, primitive);
        }
    }
    for (const auto& [accessor, vertices] : positions) {
        builder.scene.counts.vertices += instances * vertices;
    }
}

void fit_to_mesh(source::Node& node, const tinygltf::Mesh& given, Builder& builder) {
    const source::Mesh& mesh = builder.scene.meshes[*node.mesh];
    builder.influences.spend(mesh.targets.size());
    if (node.morph_weights.empty()) {
        node.morph_weights.assign(given.weights.begin(),
                                  given.weights.begin() +
                                      std::min(std::ssize(given.weights), std::ssize(mesh.targets)));
    }
    node.morph_weights.resize(mesh.targets.size());
    if (mesh.bindings.empty()) {
        node.skin.reset();
    }
    if (!node.skin) {
        return;
    }
    const std::size_t joints = builder.scene.skins[*node.skin].joints.size();
    for (const source::Binding& binding : mesh.bindings) {
        if (const std::size_t joint = std::ranges::max(binding.joints); joint >= joints) {
            refuse("a vertex uses joint ", joint, " of a skin that has ", joints);
        }
    }
}

} // namespace

void read_meshes(Document& document, Materials& materials, Builder& builder) {
    const tinygltf::Model& model = document.model();
    source::Scene& scene = builder.scene;
    std::map<int, std::vector<source::Node*>> instances;
    for (source::Node& node : scene.nodes) {
        if (node.mesh) {
            instances[static_cast<int>(*node.mesh)].push_back(&node);
        }
    }
    for (const auto& [index, nodes] : instances) {
        count(model, item(model.meshes, index, "mesh"), nodes.size(), builder);
    }
    for (const auto& [index, nodes] : instances) {
        const tinygltf::Mesh& given = item(model.meshes, index, "mesh");
        scene.meshes.push_back(read_mesh(document, given, materials, builder));
        for (source::Node* node : nodes) {
            node->mesh = scene.meshes.size() - 1;
            fit_to_mesh(*node, given, builder);
        }
    }
}

} // namespace daub::import::gltf
