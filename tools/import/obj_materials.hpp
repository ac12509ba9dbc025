#pragma once

#include "import/formats.hpp"

#include <tiny_obj_loader.h>

#include <map>
#include <set>

namespace daub::import::obj {

/// A material's place in the scene, and the parts of it that are baked into vertices.
struct Finish {
    std::size_t material = 0;
    glm::dvec3 linear_colour{1};
    double alpha = 1;
    glm::dvec2 uv_scale{1};
    glm::dvec2 uv_offset{0};
};

/// The MTL libraries of an OBJ file. Adds each material and image to the scene when it is first asked for.
/// A library, material or image that is missing gives a warning, and white.
class Materials {
public:
    explicit Materials(Job& job) : job_{job} {}

    /// What follows "mtllib": one name that may hold spaces, or several names.
    void add_libraries(std::string_view names);

    /// The empty name is white. Points and lines take the `plain` form, which has no light and no texture.
    const Finish& use(const std::string& name, bool plain);

private:
    struct Entry {
        tinyobj::material_t material;
        std::filesystem::path directory;
    };

    bool add_library(std::string_view name);
    void describe(const Entry& entry, source::Material& material, Finish& finish);
    void add_texture(const Entry& entry, source::Material& material, Finish& finish);
    std::optional<std::filesystem::path> find_image(const std::string& name, const Entry& entry);

    Job& job_;
    std::set<std::filesystem::path> libraries_;
    std::map<std::string, Entry> entries_;
    std::map<std::pair<std::string, bool>, Finish> finishes_;
    /// By the files of colour and opacity: the image, and whether much of it is partly transparent.
    std::map<std::pair<std::filesystem::path, std::filesystem::path>, std::pair<std::size_t, bool>> images_;
};

} // namespace daub::import::obj
