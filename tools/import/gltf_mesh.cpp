#include "import/gltf_mesh.hpp"

#include "import/gltf_accessor.hpp"
#include "import/gltf_checks.hpp"
#include "import/gltf_material.hpp"

#include <algorithm>

namespace daub::import::gltf {
namespace {

// The sRGB transfer function of IEC 61966-2-1, arranged so that white is exactly 1.
double to_srgb(double linear) {
    linear = std::clamp(linear, 0.0, 1.0);
    return linear <= 0.0031308 ? 12.92 * linear : 1 + 1.055 * (std::pow(linear, 1 / 2.4) - 1);
}

glm::dvec3 unit_or(const glm::dvec3& direction, const glm::dvec3& fallback) {
    const double length = glm::length(direction);
    return length > 0 ? direction / length : fallback;
}

std::size_t count_triangles(const tinygltf::Model& model, const tinygltf::Primitive& primitive) {
    if (primitive.mode > TINYGLTF_MODE_TRIANGLE_FAN) {
        refuse("primitive mode ", primitive.mode, " is not part of glTF 2.0");
    }
    const auto positions = primitive.attributes.find("POSITION");
    if (primitive.mode < TINYGLTF_MODE_TRIANGLES || positions == primitive.attributes.end()) {
        return 0;
    }
    const std::size_t corners =
        item(model.accessors, primitive.indices >= 0 ? primitive.indices : positions->second, "accessor")
            .count;
    return primitive.mode == TINYGLTF_MODE_TRIANGLES ? corners / 3 : std::max<std::size_t>(corners, 2) - 2;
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

class PrimitiveReader {
public:
    PrimitiveReader(Document& document, const tinygltf::Primitive& primitive, const Finish& finish)
        : finish_{finish}, mode_{primitive.mode}, positions_{document, primitive.attributes.at("POSITION"), 3,
                                                             3} {
        const auto attribute = [&](const std::string& name, int fewest, int most) -> std::optional<Accessor> {
            const auto found = primitive.attributes.find(name);
            if (found == primitive.attributes.end()) {
                return std::nullopt;
            }
            return Accessor{document, found->second, fewest, most};
        };
        normals_ = attribute("NORMAL", 3, 3);
        colours_ = attribute("COLOR_0", 3, 4);
        if (finish.uv_set) {
            uvs_ = attribute("TEXCOORD_" + std::to_string(*finish.uv_set), 2, 2);
        }
        if (primitive.indices >= 0) {
            indices_.emplace(document, primitive.indices, 1, 1);
        }
    }

    // Empty where a vertex repeats, as it does to join strips.
    [[nodiscard]] std::optional<source::Triangle> triangle(std::size_t number) const {
        std::array<std::size_t, 3> vertices = corner_places(mode_, number);
        for (std::size_t& place : vertices) {
            place = vertex_number(place);
        }
        const auto [a, b, c] = vertices;
        if (a == b || b == c || c == a) {
            return std::nullopt;
        }

        source::Triangle result{{vertex(a), vertex(b), vertex(c)}, finish_.material};
        const auto& [first, second, third] = result.corners;
        const glm::dvec3 face =
            unit_or(glm::cross(second.position - first.position, third.position - first.position), {0, 0, 1});
        for (source::Vertex& corner : result.corners) {
            corner.normal = unit_or(corner.normal, face);
        }
        return result;
    }

private:
    [[nodiscard]] std::size_t vertex_number(std::size_t place) const {
        const double number = indices_ ? (*indices_)[place].x : static_cast<double>(place);
        if (number < 0 || number >= static_cast<double>(positions_.size()) || number != std::floor(number)) {
            refuse("a triangle uses vertex ", number, " of ", positions_.size());
        }
        return static_cast<std::size_t>(number);
    }

    [[nodiscard]] source::Vertex vertex(std::size_t number) const {
        const auto read = [&](const std::optional<Accessor>& values, double absent) {
            return values ? glm::dvec3{(*values)[number]} : glm::dvec3{absent};
        };
        const glm::dvec3 linear = finish_.linear_colour * read(colours_, 1);
        return {.position = glm::dvec3{positions_[number]},
                .normal = read(normals_, 0),
                .uv = finish_.uv_transform * glm::dvec3{glm::dvec2{read(uvs_, 0)}, 1},
                .colour = {to_srgb(linear.r), to_srgb(linear.g), to_srgb(linear.b)}};
    }

    Finish finish_;
    int mode_;
    Accessor positions_;
    std::optional<Accessor> normals_;
    std::optional<Accessor> colours_;
    std::optional<Accessor> uvs_;
    std::optional<Accessor> indices_;
};

source::Mesh read_mesh(Document& document, const tinygltf::Mesh& given, Materials& materials) {
    source::Mesh mesh{given.name, {}};
    for (const tinygltf::Primitive& primitive : given.primitives) {
        const std::size_t count = count_triangles(document.model(), primitive);
        if (count == 0) {
            continue;
        }
        const PrimitiveReader reader{document, primitive, materials.use(primitive.material)};
        for (std::size_t i = 0; i < count; ++i) {
            if (const auto triangle = reader.triangle(i)) {
                mesh.triangles.push_back(*triangle);
            }
        }
    }
    return mesh;
}

// How many nodes show each mesh in use.
std::map<int, std::size_t> count_instances(const source::Scene& scene) {
    std::map<int, std::size_t> instances;
    for (const source::Node& node : scene.nodes) {
        if (node.mesh) {
            ++instances[static_cast<int>(*node.mesh)];
        }
    }
    return instances;
}

} // namespace

void read_meshes(Document& document, source::Scene& scene) {
    const tinygltf::Model& model = document.model();
    const std::map<int, std::size_t> instances = count_instances(scene);
    std::uint64_t triangles = 0;
    for (const auto& [index, count] : instances) {
        for (const tinygltf::Primitive& primitive : item(model.meshes, index, "mesh").primitives) {
            triangles += std::uint64_t{count} * count_triangles(model, primitive);
            if (triangles > max_triangles) {
                refuse("the scene passes the limit of ", max_triangles, " triangles");
            }
        }
    }

    Materials materials{document, scene};
    std::vector<std::size_t> numbers(model.meshes.size());
    for (const auto& [index, count] : instances) {
        numbers[static_cast<std::size_t>(index)] = scene.meshes.size();
        scene.meshes.push_back(read_mesh(document, item(model.meshes, index, "mesh"), materials));
    }
    for (source::Node& node : scene.nodes) {
        if (node.mesh) {
            node.mesh = numbers[*node.mesh];
        }
    }
}

} // namespace daub::import::gltf
