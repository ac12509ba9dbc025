#pragma once

#include "import/gltf_document.hpp"

namespace daub::import::gltf {

/// A material's place in the scene, and the parts of it that are baked into vertices.
struct Finish {
    std::size_t material = 0;
    glm::dvec3 linear_colour{1};
    std::optional<int> uv_set;    ///< Absent without a texture.
    glm::dmat3x2 uv_transform{1}; ///< Multiplies (u, v, 1).
};

/// Adds each material and image to the scene when it is first asked for.
class Materials {
public:
    Materials(Document& document, source::Scene& scene) : document_{document}, scene_{scene} {}

    /// -1 is glTF's default material: white and lit.
    const Finish& use(int index);

private:
    void read_texture(const tinygltf::TextureInfo& info, source::Material& material, Finish& finish);
    std::size_t use_image(int index);

    Document& document_;
    source::Scene& scene_;
    std::map<int, Finish> finishes_;
    std::map<int, std::size_t> images_;
    std::size_t texels_ = 0;
};

} // namespace daub::import::gltf
