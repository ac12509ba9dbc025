#pragma once

#include "import/builder.hpp"
#include "import/gltf_document.hpp"

namespace daub::import::gltf {

/// A material's place in the scene, and the parts of it that are baked into vertices.
struct Finish {
    std::size_t material = 0;
    glm::dvec4 linear_colour{1}; ///< With alpha.
    bool uses_alpha = false;
    std::optional<int> uv_set;    ///< Absent without a texture.
    glm::dmat3x2 uv_transform{1}; ///< Multiplies (u, v, 1).
};

/// Adds each material and image to the scene when it is first asked for.
class Materials {
public:
    /// With `keep_uvs`, a material with no texture still asks for the first set of coordinates.
    Materials(Document& document, Builder& builder, bool keep_uvs)
        : document_{document}, builder_{builder}, keep_uvs_{keep_uvs} {}

    /// -1 is glTF's default material: white and lit. Points and lines take the `plain` form of a material,
    /// which has no light and no texture.
    const Finish& use(int index, bool plain);

private:
    void read_surface(const tinygltf::Material& given, bool plain, source::Material& material,
                      Finish& finish);
    void read_texture(const tinygltf::TextureInfo& info, source::Material& material, Finish& finish);
    std::size_t use_image(int index);

    Document& document_;
    Builder& builder_;
    bool keep_uvs_;
    std::map<std::pair<int, bool>, Finish> finishes_;
    std::map<int, std::size_t> images_;
};

} // namespace daub::import::gltf
