#pragma once

#include "import/m3g_clips.hpp"
#include "import/m3g_file.hpp"
#include "import/m3g_textures.hpp"

#include <map>

namespace daub::import::m3g {

/// A material's place in the scene, and the parts of an appearance that are baked into vertices.
struct Finish {
    std::size_t material = 0;
    /// A vertex's colour and alpha are its own where `own` is 1, and `fixed` where that is 0.
    glm::dvec4 own{1};
    glm::dvec4 fixed{1};
    std::size_t unit = 0;       ///< Whose texture coordinates serve.
    glm::dmat4 uv_transform{1}; ///< Multiplies (s, t, r, 1), and may be projective.
};

/// Adds each material and image to the scene when it is first asked for.
class Looks {
public:
    Looks(const File& file, Builder& builder, Clips& clips);

    /// Whether the file brings lights of its own.
    [[nodiscard]] bool has_lights() const { return has_lights_; }

    /// Empty if nothing is drawn with it.
    std::optional<Finish> for_mesh(const Appearance* appearance, const VertexBuffer& buffer);
    std::optional<std::size_t> for_sprite(const Sprite3D& sprite);

    std::size_t use_image(const Image2D& image);

private:
    /// Null if nothing is drawn with it.
    const Appearance* drawn(const Appearance* appearance);
    source::Material describe(const Appearance& appearance);
    void use_fog(const Fog& fog);
    void add_light_terms(const Material& given, source::Material& material);
    void add_textures(std::span<const Unit> units, const Effect& effect, source::Material& material,
                      Finish& finish);
    void add_tints(const Appearance& appearance, const VertexBuffer& buffer, const Effect& effect,
                   source::Material& material, Finish& finish);
    void add_texture_motion(const Texture2D& texture, source::Material& material);
    std::size_t use_units(std::span<const Unit> units, const glm::dvec3& colour);

    // What makes two images or two materials the same: objects, and numbers.
    using Identity = std::pair<std::vector<const Object*>, std::vector<double>>;

    Builder& builder_;
    Clips& clips_;
    bool has_lights_ = false;
    bool has_fog_ = false;
    bool has_appearances_ = false;
    bool writes_colour_ = false;
    Appearance plain_;
    const Fog* fog_ = nullptr;
    std::map<Identity, std::size_t> images_;
    std::map<Identity, Finish> finishes_;
};

} // namespace daub::import::m3g
