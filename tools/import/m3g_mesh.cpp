#include "import/m3g_mesh.hpp"

#include "import/geometry.hpp"

#include <set>

namespace daub::import::m3g {
namespace {

glm::dvec3 scaled_value(const VertexBuffer::Scaled& scaled, std::size_t vertex) {
    glm::dvec3 value = scaled.scale * glm::dvec3{(*scaled.array)[vertex]} + scaled.bias;
    value.z = scaled.array->components == 2 ? 0 : value.z;
    return value;
}

glm::dvec3 unit_normal(const VertexArray* normals, std::size_t vertex) {
    return normals == nullptr ? glm::dvec3{0} : unit_or(glm::dvec3{(*normals)[vertex]}, glm::dvec3{0});
}

source::Vertex read_vertex(const VertexBuffer& buffer, const Finish& finish, std::size_t number) {
    glm::dvec4 colour = finish.fixed;
    if (buffer.colours != nullptr) {
        // They are stored as signed bytes.
        glm::dvec4 own = glm::mod((*buffer.colours)[number], 256.0) / 255.0;
        own.a = buffer.colours->components == 3 ? 1 : own.a;
        colour = glm::mix(colour, own, finish.own);
    }
    const bool mapped =
        finish.unit < buffer.coordinates.size() && buffer.coordinates[finish.unit].array != nullptr;
    const glm::dvec4 uv =
        finish.uv_transform *
        glm::dvec4{mapped ? scaled_value(buffer.coordinates[finish.unit], number) : glm::dvec3{0}, 1};
    return {.position = scaled_value(buffer.positions, number),
            .normal = unit_normal(buffer.normals, number),
            .uv = glm::dvec2{uv} / (std::abs(uv.w) > 1e-12 ? uv.w : 1),
            .colour = glm::dvec3{colour},
            .alpha = colour.a,
            .row = static_cast<std::uint32_t>(number)};
}

void add_triangle(source::Triangle triangle, const PolygonMode* mode, bool mirrored, bool deforms,
                  source::Mesh& mesh) {
    auto& [first, second, last] = triangle.corners;
    // A face with no area may still open when it is morphed or skinned.
    const bool repeats = first.row == second.row || second.row == last.row || last.row == first.row;
    if (repeats || (!deforms && area_normal(triangle) == glm::dvec3{0})) {
        return;
    }
    if (mode != nullptr && mode->flat) {
        first.normal = second.normal = last.normal;
        first.colour = second.colour = last.colour;
        first.alpha = second.alpha = last.alpha;
    }
    // Unlike glTF, M3G lets a mirroring transform turn faces over.
    if ((mode != nullptr && mode->shows_clockwise) != mirrored) {
        std::swap(first, second);
    }
    mesh.triangles.push_back(triangle);
}

void add_strips(const Mesh& given, const Mesh::Submesh& submesh, const Finish& finish, bool mirrored,
                source::Mesh& mesh) {
    const TriangleStripArray& strips = *submesh.strips;
    const PolygonMode* mode = submesh.appearance != nullptr ? submesh.appearance->polygon_mode : nullptr;
    const bool deforms = !given.targets.empty() || !given.bindings.empty();
    std::size_t start = 0;
    const auto corner = [&](std::size_t place) {
        const std::size_t number =
            strips.indices.empty() ? strips.first_index + start + place : strips.indices[start + place];
        return read_vertex(*given.buffer, finish, number);
    };
    for (const std::size_t length : strips.lengths) {
        for (std::size_t i = 0; i + 2 < length; ++i) {
            add_triangle({{corner(i + i % 2), corner(i + 1 - i % 2), corner(i + 2)}, finish.material}, mode,
                         mirrored, deforms, mesh);
        }
        start += length;
    }
}

// Files made to be drawn unlit may hold normals that point inwards, or that were left in Z-up axes. Returns
// the turn that fits them to the faces far better than they fit now, if there is one.
std::optional<glm::dmat3> find_normal_repair(const source::Mesh& mesh) {
    const auto fit = [&](const glm::dmat3& turn) {
        double sum = 0;
        for (const source::Triangle& triangle : mesh.triangles) {
            const auto& [a, b, c] = triangle.corners;
            sum += glm::dot(unit_or(area_normal(triangle), glm::dvec3{0}),
                            turn * (a.normal + b.normal + c.normal));
        }
        return sum / (3 * static_cast<double>(mesh.triangles.size()));
    };
    const double needed = std::max(0.7, fit(glm::dmat3{1}) + 0.25);
    const glm::dmat3 from_z_up{1, 0, 0, 0, 0, -1, 0, 1, 0};
    for (const glm::dmat3& turn : {glm::dmat3{-1}, from_z_up, -from_z_up}) {
        if (fit(turn) > needed) {
            return turn;
        }
    }
    return std::nullopt;
}

void add_targets(const Mesh& given, const glm::dmat3& normal_turn, source::Mesh& mesh, Builder& builder) {
    const VertexBuffer& base = *given.buffer;
    builder.influences.spend(given.targets.size() * base.size);
    for (const VertexBuffer* buffer : given.targets) {
        source::MorphTarget& target = mesh.targets.emplace_back();
        const VertexArray& positions = *(buffer->positions.array ? buffer->positions : base.positions).array;
        for (std::size_t i = 0; i < base.size; ++i) {
            target.positions.push_back(base.positions.scale *
                                       glm::dvec3{positions[i] - (*base.positions.array)[i]});
            if (buffer->normals != nullptr && base.normals != nullptr) {
                target.normals.push_back(normal_turn *
                                         (unit_normal(buffer->normals, i) - unit_normal(base.normals, i)));
            }
        }
        const auto differs = [](const VertexArray* a, const VertexArray* b) {
            return a != nullptr && (b == nullptr || a->values != b->values);
        };
        if (differs(buffer->colours, base.colours) || buffer->default_colour != base.default_colour ||
            (!buffer->coordinates.empty() && !base.coordinates.empty() &&
             differs(buffer->coordinates[0].array, base.coordinates[0].array))) {
            builder.warn("morph targets move positions and normals, but not colours or texture coordinates");
        }
    }
}

source::Mesh read_mesh(const Mesh& given, bool mirrored, Looks& looks, Builder& builder) {
    source::Mesh mesh;
    for (const Mesh::Submesh& submesh : given.submeshes) {
        if (const std::optional<Finish> finish = looks.for_mesh(submesh.appearance, *given.buffer)) {
            add_strips(given, submesh, *finish, mirrored, mesh);
        }
    }
    if (mesh.triangles.empty()) {
        return mesh;
    }
    const bool lit = std::ranges::any_of(mesh.triangles, [&](const source::Triangle& triangle) {
        return builder.scene.materials[triangle.material].lit;
    });
    const std::optional<glm::dmat3> repair =
        lit && !looks.has_lights() ? find_normal_repair(mesh) : std::nullopt;
    if (repair) {
        builder.warn("normals that point inwards or are in Z-up axes are turned to fit their faces");
    }
    for (source::Triangle& triangle : mesh.triangles) {
        for (source::Vertex& corner : triangle.corners) {
            corner.normal = repair ? *repair * corner.normal : corner.normal;
        }
        finish_normals(triangle);
    }
    add_targets(given, repair.value_or(glm::dmat3{1}), mesh, builder);
    return mesh;
}

// The transform to `root` at rest, for it and for each node below it, which follow it in the scene.
std::vector<glm::dmat4> pose_below(std::size_t root, Builder& builder) {
    const std::vector<source::Node>& nodes = builder.scene.nodes;
    source::Scene subtree;
    subtree.nodes.emplace_back();
    for (std::size_t i = root + 1; i < nodes.size() && nodes[i].parent >= root; ++i) {
        source::Node& copy = subtree.nodes.emplace_back();
        copy.parent = *nodes[i].parent - root;
        copy.translation = nodes[i].translation;
        copy.rotation = nodes[i].rotation;
        copy.scale = nodes[i].scale;
    }
    builder.influences.spend(subtree.nodes.size());
    return source::rest_pose(subtree);
}

source::Joint make_joint(const Node* bone, std::size_t root, std::span<const glm::dmat4> rest,
                         const NodeNumbers& numbers) {
    const auto number = numbers.find(bone);
    if (number == numbers.end() || number->second <= root || number->second - root >= rest.size()) {
        refuse("a bone is not in its mesh's skeleton");
    }
    const glm::dmat4 inverse = glm::inverse(rest[number->second - root]);
    if (!in_range(glm::length(inverse[0]) + glm::length(inverse[1]) + glm::length(inverse[2]) +
                  glm::length(inverse[3]))) {
        refuse("a bone is flat at rest, so vertices cannot be bound to it");
    }
    return {number->second, inverse};
}

void add_skin(const Mesh& given, const NodeNumbers& numbers, source::Mesh& mesh, Builder& builder) {
    const std::size_t root = numbers.at(&given);
    const std::vector<glm::dmat4> rest = pose_below(root, builder);
    source::Skin skin;
    std::map<const Node*, std::uint16_t> joints;
    builder.influences.spend(given.buffer->size);
    std::vector<std::vector<Influence>> influences(given.buffer->size);
    for (const Mesh::Binding& binding : given.bindings) {
        const auto [joint, is_new] =
            joints.try_emplace(binding.bone, static_cast<std::uint16_t>(skin.joints.size()));
        if (is_new) {
            skin.joints.push_back(make_joint(binding.bone, root, rest, numbers));
        }
        builder.influences.spend(binding.count);
        for (std::vector<Influence>& list : std::span{influences}.subspan(binding.first, binding.count)) {
            list.push_back({joint->second, binding.weight});
        }
    }
    // A vertex with no bone stays with the mesh's own node.
    const auto own_joint = static_cast<std::uint16_t>(skin.joints.size());
    if (std::ranges::any_of(influences, [](const auto& list) { return list.empty(); })) {
        skin.joints.push_back({root, glm::dmat4{1}});
    }
    bool dropped = false;
    for (std::vector<Influence>& list : influences) {
        mesh.bindings.push_back(bind_heaviest(std::move(list), own_joint, dropped));
    }
    if (dropped) {
        builder.warn(dropped_joints_warning);
    }
    builder.scene.nodes[root].skin = builder.scene.skins.size();
    builder.scene.skins.push_back(std::move(skin));
}

std::vector<const Mesh*> count_meshes(std::span<const Node* const> nodes, Builder& builder) {
    source::Counts& counts = builder.scene.counts;
    std::vector<const Mesh*> meshes;
    std::set<const Node*> bones;
    for (const Node* node : nodes) {
        const auto* mesh = dynamic_cast<const Mesh*>(node);
        if (mesh == nullptr || mesh->buffer->positions.array == nullptr) {
            continue;
        }
        meshes.push_back(mesh);
        counts.vertices += mesh->buffer->size;
        for (const Mesh::Submesh& submesh : mesh->submeshes) {
            builder.faces.spend(submesh.strips->triangles);
            counts.triangles += submesh.strips->triangles;
        }
        for (const Mesh::Binding& binding : mesh->bindings) {
            bones.insert(binding.bone);
        }
    }
    counts.bones = bones.size();
    return meshes;
}

// Meshes with the same parts are instances of one.
std::vector<const Object*> parts_of(const Mesh& mesh) {
    std::vector<const Object*> parts{mesh.buffer, mesh.bindings.empty() ? nullptr : &mesh};
    for (const Mesh::Submesh& submesh : mesh.submeshes) {
        parts.insert(parts.end(), {submesh.strips, submesh.appearance});
    }
    parts.insert(parts.end(), mesh.targets.begin(), mesh.targets.end());
    return parts;
}

} // namespace

void add_meshes(std::span<const Node* const> nodes, const NodeNumbers& numbers, Looks& looks,
                Builder& builder) {
    source::Scene& scene = builder.scene;
    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    std::map<std::pair<std::vector<const Object*>, bool>, std::optional<std::size_t>> made;
    for (const Mesh* given : count_meshes(nodes, builder)) {
        const std::size_t node = numbers.at(given);
        const bool mirrored = given->bindings.empty() && glm::determinant(world[node]) < 0;
        const auto [place, is_new] = made.try_emplace({parts_of(*given), mirrored});
        source::Mesh mesh = is_new ? read_mesh(*given, mirrored, looks, builder) : source::Mesh{};
        if (!mesh.triangles.empty()) {
            if (!given->bindings.empty()) {
                add_skin(*given, numbers, mesh, builder);
            }
            place->second = scene.meshes.size();
            scene.meshes.push_back(std::move(mesh));
        }
        scene.nodes[node].mesh = place->second;
    }
}

} // namespace daub::import::m3g
