#include "import/m3g_looks.hpp"

namespace daub::import::m3g {
namespace {

using source::Property;

bool writes_colour(const Appearance& appearance) {
    return appearance.compositing == nullptr || appearance.compositing->colour_write;
}

bool lie_alike(const Appearance& appearance, const VertexBuffer& buffer, std::size_t first,
               std::size_t second) {
    if (std::max(first, second) >= buffer.coordinates.size()) {
        return false;
    }
    const VertexBuffer::Scaled& a = buffer.coordinates[first];
    const VertexBuffer::Scaled& b = buffer.coordinates[second];
    const Texture2D& one = *appearance.textures[first];
    const Texture2D& other = *appearance.textures[second];
    const bool same_array = a.array == b.array ||
                            (a.array != nullptr && b.array != nullptr && a.array->values == b.array->values);
    return same_array && a.bias == b.bias && a.scale == b.scale && one.wrap_u == other.wrap_u &&
           one.wrap_v == other.wrap_v && one.whole_transform() == other.whole_transform() &&
           one.tracks == other.tracks;
}

// A placeholder with nothing in it would only make its faces black.
bool is_void(const Texture2D* texture) {
    const auto is_dark = [](const auto& texel) {
        return texel[3] == 0 || texel[0] + texel[1] + texel[2] == 0;
    };
    return texture != nullptr && texture->image->is_placeholder && texture->image->has_colour &&
           texture->image->picture.texels.size() <= 4 &&
           std::ranges::all_of(texture->image->picture.texels, is_dark);
}

// Sets the finish's unit to the first in use.
std::vector<Unit> find_units(const Appearance& appearance, const VertexBuffer& buffer, Finish& finish) {
    std::vector<Unit> units;
    for (std::size_t i = 0; i < appearance.textures.size(); ++i) {
        if (appearance.textures[i] != nullptr && !is_void(appearance.textures[i])) {
            finish.unit = units.empty() ? i : finish.unit;
            units.push_back(
                {appearance.textures[i], units.empty() || lie_alike(appearance, buffer, finish.unit, i)});
        }
    }
    return units;
}

bool uses_vertex_colour(const Appearance& appearance) {
    return appearance.material == nullptr || appearance.material->tracks_vertex_colour;
}

} // namespace

Looks::Looks(const File& file, Builder& builder, Clips& clips) : builder_{builder}, clips_{clips} {
    has_lights_ = std::ranges::any_of(file.every<Node>(),
                                      [](const Node* node) { return node->common.light.has_value(); });
    for (const Mesh* mesh : file.every<Mesh>()) {
        for (const Mesh::Submesh& submesh : mesh->submeshes) {
            has_appearances_ = has_appearances_ || submesh.appearance != nullptr;
            writes_colour_ =
                writes_colour_ || (submesh.appearance != nullptr && writes_colour(*submesh.appearance));
        }
    }
    has_fog_ = std::ranges::any_of(file.every<Appearance>(), &Appearance::fog);
}

std::optional<Finish> Looks::for_mesh(const Appearance* appearance, const VertexBuffer& buffer) {
    if (!has_appearances_) {
        builder_.warn("no mesh has an appearance, so each is given a plain one");
        appearance = &plain_;
    }
    if (drawn(appearance) == nullptr) {
        return std::nullopt;
    }
    Finish finish;
    const std::vector<Unit> units = find_units(*appearance, buffer, finish);
    const Effect effect = effect_of(units);
    const bool by_vertex = uses_vertex_colour(*appearance);
    finish.own = glm::dvec4{by_vertex && buffer.colours != nullptr ? 1.0 : 0.0};
    finish.fixed = by_vertex ? buffer.default_colour : appearance->material->diffuse;

    Identity identity{{appearance, buffer.tracks.empty() ? nullptr : &buffer},
                      {finish.own.x, finish.fixed.r, finish.fixed.g, finish.fixed.b, finish.fixed.a}};
    for (const Unit& unit : units) {
        identity.second.push_back(unit.aligned ? 1 : 0);
    }
    if (const auto found = finishes_.find(identity); found != finishes_.end()) {
        return found->second;
    }

    source::Material material = describe(*appearance);
    // What stands in for a look is lit, or its shape would not show.
    const bool stands_in =
        appearance == &plain_ || (units.empty() && std::ranges::any_of(appearance->textures, is_void));
    material.lit = (appearance->material != nullptr && !effect.replaces_colour) || stands_in;
    if (material.lit && appearance->material != nullptr) {
        add_light_terms(*appearance->material, material);
    }
    if (!units.empty()) {
        add_textures(units, effect, material, finish);
    }
    add_tints(*appearance, buffer, effect, material, finish);
    finish.material = builder_.add_material(material);
    return finishes_[identity] = finish;
}

std::optional<std::size_t> Looks::for_sprite(const Sprite3D& sprite) {
    if (drawn(sprite.appearance) == nullptr) {
        return std::nullopt;
    }
    const Identity identity{{sprite.appearance, sprite.image}, {}};
    if (!finishes_.contains(identity)) {
        source::Material material = describe(*sprite.appearance);
        material.lit = false;
        material.image = use_image(*sprite.image);
        material.wrap_u = material.wrap_v = source::Wrap::clamp;
        finishes_[identity].material = builder_.add_material(material);
    }
    return finishes_[identity].material;
}

std::size_t Looks::use_image(const Image2D& image) {
    const Identity identity{{&image}, {}};
    if (!images_.contains(identity)) {
        images_[identity] = builder_.add_image(image.picture);
    }
    return images_[identity];
}

const Appearance* Looks::drawn(const Appearance* appearance) {
    if (appearance == nullptr || writes_colour(*appearance)) {
        return appearance;
    }
    if (writes_colour_) {
        builder_.warn("faces that write only depth are left out");
        return nullptr;
    }
    builder_.warn("colour write is off everywhere, for the game to turn on; the meshes are shown");
    return appearance;
}

source::Material Looks::describe(const Appearance& appearance) {
    source::Material material;
    material.layer = appearance.layer;
    material.double_sided = appearance.polygon_mode != nullptr && appearance.polygon_mode->double_sided;
    material.fogged = appearance.fog != nullptr || !has_fog_;
    if (appearance.fog != nullptr) {
        use_fog(*appearance.fog);
    }
    if (const CompositingMode* mode = appearance.compositing) {
        material.blend = mode->blend;
        if (mode->alpha_threshold > 0) {
            material.alpha_cutoff = mode->alpha_threshold;
        }
        // Blended faces commonly write no depth, and look no different for being sorted.
        if (!mode->depth_test || mode->depth_offset ||
            (!mode->depth_write && mode->blend == source::Blend::replace)) {
            builder_.warn(
                "there is no depth buffer to switch off or offset; all faces are drawn in order of depth");
        }
    }
    return material;
}

void Looks::use_fog(const Fog& fog) {
    if (fog_ == nullptr) {
        fog_ = &fog;
        builder_.scene.fog = fog.fog;
        clips_.connect(fog, Target::colour, Property::fog_colour);
        clips_.connect(fog, Target::density, Property::fog_density);
        clips_.connect(fog, Target::near_distance, Property::fog_near);
        clips_.connect(fog, Target::far_distance, Property::fog_far);
    }
    const auto terms = [](const source::Fog& of) {
        return std::tuple{of.colour, of.exponential, of.density, of.near_distance, of.far_distance};
    };
    if (terms(fog.fog) != terms(fog_->fog)) {
        builder_.warn("a scene has one fog, so the first stands for the others");
    }
}

// Like the other add_ functions, it prepares the material that is added next.
void Looks::add_light_terms(const Material& given, source::Material& material) {
    const std::size_t index = builder_.scene.materials.size();
    // An ambient colour is chosen for the file's own lights. Under the default ones it is far too dark.
    if (has_lights_ && !given.tracks_vertex_colour) {
        material.ambient = given.ambient;
        clips_.connect(given, Target::ambient_colour, Property::ambient, index);
    }
    material.emissive = given.emissive;
    material.specular = given.specular;
    material.shininess = given.shininess;
    clips_.connect(given, Target::emissive_colour, Property::emissive, index);
    clips_.connect(given, Target::specular_colour, Property::specular, index);
    clips_.connect(given, Target::shininess, Property::shininess, index);
}

void Looks::add_textures(std::span<const Unit> units, const Effect& effect, source::Material& material,
                         Finish& finish) {
    const Texture2D& texture = *units[0].texture;
    // Where vertices have colours of their own, white enters the image and they multiply the result.
    const bool bakes = !effect.multiplies && (effect.replaces_colour || finish.own.x == 0);
    if (!effect.multiplies && !effect.replaces_colour && (material.lit || !bakes)) {
        builder_.warn(
            "light and vertex colours multiply the result of the add, blend and decal texture functions");
    }
    material.image =
        use_units(units, bakes && !effect.replaces_colour ? glm::dvec3{finish.fixed} : glm::dvec3{1});
    material.wrap_u = texture.wrap_u;
    material.wrap_v = texture.wrap_v;
    const glm::dvec4 in_image{glm::dvec3{bakes ? 1.0 : 0.0}, effect.replaces_alpha ? 1 : 0};
    finish.own *= 1.0 - in_image;
    finish.fixed = glm::max(finish.fixed, in_image);
    finish.uv_transform = texture.moves() ? texture.matrix : texture.whole_transform();
    add_texture_motion(texture, material);
}

// A colour or alpha that a track drives moves from the vertices to the material.
void Looks::add_tints(const Appearance& appearance, const VertexBuffer& buffer, const Effect& effect,
                      source::Material& material, Finish& finish) {
    const bool by_vertex = uses_vertex_colour(appearance);
    if (by_vertex && buffer.colours != nullptr) {
        return;
    }
    const std::size_t index = builder_.scene.materials.size();
    const Object& owner = by_vertex ? static_cast<const Object&>(buffer) : *appearance.material;
    const Target colour = by_vertex ? Target::colour : Target::diffuse_colour;
    if (is_animated(owner, colour) && effect.multiplies) {
        material.tint = {glm::dvec3{finish.fixed}, 1};
        finish.fixed = {1, 1, 1, finish.fixed.a};
        clips_.connect(owner, colour, Property::tint_colour, index);
    } else if (is_animated(owner, colour) && !effect.replaces_colour) {
        builder_.warn("a colour that is baked into a texture is not animated");
    }
    if (is_animated(owner, Target::alpha) && !effect.replaces_alpha) {
        material.tint.a = finish.fixed.a;
        finish.fixed.a = 1;
        clips_.connect(owner, Target::alpha, Property::tint_alpha, index);
    }
}

void Looks::add_texture_motion(const Texture2D& texture, source::Material& material) {
    if (is_animated(texture, Target::colour)) {
        builder_.warn("a colour that is baked into a texture is not animated");
    }
    if (!texture.moves()) {
        return;
    }
    const std::size_t index = builder_.scene.materials.size();
    material.uv_transform = source::UvTransform{glm::dvec2{texture.translation},
                                                2 * std::atan2(texture.rotation.z, texture.rotation.w),
                                                glm::dvec2{texture.scale}};
    clips_.connect(texture, Target::translation, Property::uv_offset, index);
    clips_.connect(texture, Target::orientation, Property::uv_rotation, index);
    clips_.connect(texture, Target::scale, Property::uv_scale, index);
}

std::size_t Looks::use_units(std::span<const Unit> units, const glm::dvec3& colour) {
    const Texture2D& first = *units[0].texture;
    const Effect effect = effect_of(units);
    if (units.size() == 1 && (effect.replaces_colour || first.function == Texture2D::Function::modulate)) {
        return use_image(*first.image);
    }
    Identity identity{{}, {colour.r, colour.g, colour.b}};
    std::size_t work = 0;
    for (const Unit& unit : units) {
        const Texture2D& texture = *unit.texture;
        identity.first.push_back(texture.image);
        identity.second.insert(identity.second.end(),
                               {static_cast<double>(texture.function), unit.aligned ? 1.0 : 0.0,
                                texture.blend_colour.r, texture.blend_colour.g, texture.blend_colour.b});
        work += texture.image->picture.texels.size();
        if (!unit.aligned) {
            builder_.warn("a second texture with coordinates of its own is reduced to its mean colour");
        }
    }
    if (!images_.contains(identity)) {
        builder_.texels.spend(work);
        images_[identity] = builder_.add_image(combine(units, colour));
    }
    return images_[identity];
}

} // namespace daub::import::m3g
