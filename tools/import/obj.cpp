// Wavefront OBJ as a scene: one node for each object or group.
#include "import/byte_reader.hpp"
#include "import/geometry.hpp"
#include "import/obj_materials.hpp"
#include "import/obj_text.hpp"
#include "import/triangulate.hpp"

#include <charconv>

namespace daub::import {
namespace obj {
namespace {

// A face, line or list of points, with the state in which it was given.
struct Element {
    char kind = 'f';
    std::size_t line = 0;
    const std::string* material = nullptr;
    const std::string* group = nullptr;
    const std::string* smoothing = nullptr; // Null if it is flat.
    std::span<const tinyobj::index_t> corners{};
};

std::size_t count_words(std::string_view text) {
    std::size_t count = 0;
    for (; !text.empty(); ++count) {
        take_word(text);
    }
    return count;
}

// tinyobjloader reads the numbers and indices. It keeps a face's size in one byte, cuts names at a space and
// drops some lines and points, so it is given every element as a line, and the names stay here.
class Reader {
public:
    explicit Reader(Job& job) : builder_{job.builder}, materials_{job} {
        state_.material = state_.group = intern("");
        for_each_statement(as_text(job.bytes), [&](const Statement& statement) { take(statement); });
        if (coloured_.empty()) {
            refuse("the OBJ file has no vertices");
        }
        // A point cloud has vertices alone.
        for (std::size_t i = 1, count = elements_.empty() ? coloured_.size() : 0; i <= count; ++i) {
            take({0, "p", std::to_string(i)});
        }
        parse();
    }

    void build() {
        builder_.scene.counts.vertices = coloured_.size();
        for (const Element& element : elements_) {
            if (element.kind == 'f' && element.smoothing != nullptr) {
                const glm::dvec3 normal = polygon_normal(positions_of(element));
                for (const tinyobj::index_t& corner : element.corners) {
                    if (corner.normal_index < 0) {
                        smoothed_[{element.smoothing, corner.vertex_index}] += normal;
                    }
                }
            }
        }
        for (const Element& element : elements_) {
            add(element, mesh_of(*element.group));
        }
    }

private:
    const std::string* intern(std::string_view name) { return &*names_.emplace(name).first; }

    void take(const Statement& statement) {
        const std::string_view keyword = statement.keyword;
        if (keyword == "v" || keyword == "vt" || keyword == "vn") {
            take_numbers(statement);
        } else if (keyword == "f" || keyword == "l" || keyword == "p") {
            take_element(statement);
        } else if (keyword == "mtllib") {
            materials_.add_libraries(statement.rest);
        } else if (keyword == "usemtl") {
            state_.material = intern(statement.rest);
        } else if (keyword == "o" || keyword == "g") {
            state_.group = intern(statement.rest);
        } else if (keyword == "s") {
            state_.smoothing =
                statement.rest == "off" || statement.rest == "0" ? nullptr : intern(statement.rest);
        } else if (keyword == "curv" || keyword == "surf") {
            builder_.warn("curves and curved surfaces are left out; convert them to meshes before exporting");
        }
    }

    // tinyobjloader would take what it cannot read for 0. That is no harm in a normal, which is then made
    // anew.
    void take_numbers(const Statement& statement) {
        const bool position = statement.keyword == "v";
        if (statement.rest.find(',') != std::string_view::npos) {
            refuse("line ", statement.line, ": write ", statement.rest, " with decimal points, not commas");
        }
        if (position && (statement.rest.find_first_not_of("0123456789.- \t+eE") != std::string_view::npos ||
                         count_words(statement.rest) < 3)) {
            refuse("line ", statement.line, ": a vertex needs three numbers, not \"", statement.rest, '"');
        }
        if (position) {
            coloured_.push_back(count_words(statement.rest) >= 6);
        }
        text_.append(statement.keyword).append(" ").append(statement.rest).append(" \n");
    }

    void take_element(const Statement& statement) {
        const char kind = statement.keyword[0];
        const std::size_t corners = count_words(statement.rest);
        const std::size_t shared =
            std::string_view{"plf"}.find(kind); // Corners that make no face of their own.
        if (corners <= shared) {
            builder_.warn("faces and lines with too few corners are left out");
            return;
        }
        for (std::string_view rest = statement.rest; !rest.empty();) {
            check_corner(take_word(rest), statement.line);
        }
        builder_.faces.spend(corners - shared);
        builder_.scene.counts.triangles += kind == 'f' ? corners - shared : 0;
        state_.kind = kind;
        state_.line = statement.line;
        elements_.push_back(state_);
        text_.append("l ").append(statement.rest).append("\n");
    }

    // Up to three numbers between slashes, of which only the second may be absent.
    static void check_corner(std::string_view corner, std::size_t line) {
        std::string_view rest = corner;
        for (int part = 0; part < 3; ++part) {
            const std::string_view digits = rest.substr(0, rest.find('/'));
            int index = 0;
            const char* end = digits.data() + digits.size();
            const bool is_index = std::from_chars(digits.data(), end, index).ptr == end && index != 0;
            if (!is_index && !(part == 1 && digits.empty())) {
                break;
            }
            if (is_index && digits.size() == rest.size()) {
                return;
            }
            rest.remove_prefix(std::min(rest.size(), digits.size() + 1));
        }
        refuse("line ", line, ": \"", corner, "\" is not a corner such as 1, 1/2, 1//3 or 1/2/3");
    }

    void parse() {
        std::istringstream stream{std::move(text_)};
        std::vector<tinyobj::material_t> no_materials;
        std::string warnings;
        std::string errors;
        if (!tinyobj::LoadObj(&numbers_, &shapes_, &no_materials, &warnings, &errors, &stream, nullptr,
                              false)) {
            refuse("invalid OBJ: ", errors);
        }
        const tinyobj::lines_t& lines = shapes_.at(0).lines;
        std::span<const tinyobj::index_t> corners = lines.indices;
        for (std::size_t i = 0; i < elements_.size(); ++i) {
            elements_[i].corners = corners.first(static_cast<std::size_t>(lines.num_line_vertices.at(i)));
            corners = corners.subspan(elements_[i].corners.size());
        }
        // Some programs write colours from 0 to 255.
        colour_scale_ = std::ranges::max(numbers_.colors) > 2 ? 255 : 1;
    }

    template <int size>
    static glm::vec<size, double> fetch(const std::vector<tinyobj::real_t>& list, int index, const char* what,
                                        const Element& element) {
        if (index < 0 || index >= std::ssize(list) / size) {
            refuse("line ", element.line, " uses a ", what, " beyond the ", list.size() / size,
                   " that there are");
        }
        glm::vec<size, double> value{0};
        for (int i = 0; i < size; ++i) {
            value[i] = list[static_cast<std::size_t>(index) * size + static_cast<std::size_t>(i)];
            if (!in_range(value[i])) {
                refuse("line ", element.line, " uses a ", what, " that is out of range");
            }
        }
        return value;
    }

    [[nodiscard]] std::vector<glm::dvec3> positions_of(const Element& element) const {
        std::vector<glm::dvec3> positions;
        for (const tinyobj::index_t& corner : element.corners) {
            positions.push_back(fetch<3>(numbers_.vertices, corner.vertex_index, "vertex", element));
        }
        return positions;
    }

    source::Vertex vertex(const Element& element, const tinyobj::index_t& corner, const Finish& finish,
                          const glm::dvec3& face) {
        source::Vertex result;
        result.position = fetch<3>(numbers_.vertices, corner.vertex_index, "vertex", element);
        // Exporters that write no normals or coordinates at all may still number them.
        if (corner.normal_index != -1 && !numbers_.normals.empty()) {
            result.normal = fetch<3>(numbers_.normals, corner.normal_index, "normal", element);
        } else if (element.smoothing != nullptr) {
            result.normal = smoothed_[{element.smoothing, corner.vertex_index}];
        }
        result.normal = unit_or(result.normal, face);
        if (corner.texcoord_index != -1 && !numbers_.texcoords.empty()) {
            const glm::dvec2 uv =
                finish.uv_offset + finish.uv_scale * fetch<2>(numbers_.texcoords, corner.texcoord_index,
                                                              "texture coordinate", element);
            result.uv = {uv.x, 1 - uv.y};
        }
        // As Blender writes them, a material's colour is linear and a vertex's is sRGB.
        const glm::dvec3 own =
            coloured_.at(static_cast<std::size_t>(corner.vertex_index))
                ? fetch<3>(numbers_.colors, corner.vertex_index, "colour", element) / colour_scale_
                : glm::dvec3{1};
        result.colour = to_srgb(finish.linear_colour * to_linear(own));
        result.alpha = finish.alpha;
        return result;
    }

    source::Mesh& mesh_of(const std::string& group) {
        std::vector<source::Mesh>& meshes = builder_.scene.meshes;
        const auto [place, is_new] = groups_.try_emplace(&group, meshes.size());
        if (is_new) {
            source::Node node;
            node.name = group;
            node.mesh = meshes.size();
            builder_.add_node(node);
            meshes.push_back({group, {}});
        }
        return meshes[place->second];
    }

    void add(const Element& element, source::Mesh& mesh) {
        const Finish& finish = materials_.use(*element.material, element.kind != 'f');
        const std::vector<glm::dvec3> positions = positions_of(element);
        const glm::dvec3 face = unit_or(polygon_normal(positions), {0, 0, 1});
        std::vector<source::Vertex> corners;
        for (const tinyobj::index_t& corner : element.corners) {
            corners.push_back(vertex(element, corner, finish, face));
        }
        if (element.kind == 'f') {
            for (const auto& [a, b, c] : triangulate(positions, corner_tests_)) {
                mesh.triangles.push_back({{corners[a], corners[b], corners[c]}, finish.material});
            }
            return;
        }
        for (std::size_t i = 0; i < corners.size(); ++i) {
            if (element.kind == 'p') {
                mesh.points.push_back({{corners[i]}, finish.material});
            } else if (i != 0) {
                mesh.lines.push_back({{corners[i - 1], corners[i]}, finish.material});
            }
        }
    }

    Builder& builder_;
    Materials materials_;
    std::set<std::string> names_;
    Element state_;
    std::vector<Element> elements_;
    std::vector<bool> coloured_; // For each vertex.
    std::string text_;
    tinyobj::attrib_t numbers_;
    std::vector<tinyobj::shape_t> shapes_;
    double colour_scale_ = 1;
    std::map<std::pair<const std::string*, int>, glm::dvec3> smoothed_; // By smoothing group and vertex.
    std::map<const std::string*, std::size_t> groups_;
    Budget corner_tests_{max_corner_tests, "steps to cut concave polygons; triangulate them on export"};
};

} // namespace
} // namespace obj

void read_obj(Job& job) {
    obj::Reader{job}.build();
}

} // namespace daub::import
