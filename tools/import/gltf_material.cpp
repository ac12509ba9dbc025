#include "import/gltf_material.hpp"

#include "import/geometry.hpp"
#include "import/gltf_checks.hpp"

namespace daub::import::gltf {
namespace {

source::Wrap to_wrap(int mode) {
    switch (mode) {
    case TINYGLTF_TEXTURE_WRAP_REPEAT:
        return source::Wrap::repeat;
    case TINYGLTF_TEXTURE_WRAP_CLAMP_TO_EDGE:
        return source::Wrap::clamp;
    case TINYGLTF_TEXTURE_WRAP_MIRRORED_REPEAT:
        return source::Wrap::mirror;
    default:
        refuse("wrap mode ", mode, " is not part of glTF 2.0");
    }
}

glm::dvec2 read_pair(const tinygltf::Value& transform, const std::string& key, glm::dvec2 absent) {
    if (!transform.Has(key)) {
        return absent;
    }
    const tinygltf::Value& pair = transform.Get(key);
    if (pair.ArrayLen() != 2) {
        refuse("a texture transform's ", key, " must be two numbers");
    }
    return {pair.Get(0).GetNumberAsDouble(), pair.Get(1).GetNumberAsDouble()};
}

// KHR_texture_transform: scale, turn, then offset. The turn is counter-clockwise with v pointing down.
void read_transform(const tinygltf::Value& transform, Finish& finish) {
    const glm::dvec2 scale = read_pair(transform, "scale", glm::dvec2{1});
    const double angle = transform.Has("rotation") ? transform.Get("rotation").GetNumberAsDouble() : 0;
    finish.uv_transform = {scale.x * glm::dvec2{std::cos(angle), -std::sin(angle)},
                           scale.y * glm::dvec2{std::sin(angle), std::cos(angle)},
                           read_pair(transform, "offset", glm::dvec2{0})};
    if (transform.Has("texCoord")) {
        finish.uv_set = transform.Get("texCoord").GetNumberAsInt();
    }
}

void read_alpha_mode(const tinygltf::Material& given, source::Material& material, Finish& finish) {
    finish.uses_alpha = given.alphaMode != "OPAQUE";
    if (given.alphaMode == "BLEND") {
        material.blend = source::Blend::alpha;
    } else if (given.alphaMode == "MASK") {
        material.alpha_cutoff = given.alphaCutoff;
    } else if (finish.uses_alpha) {
        refuse("alpha mode ", given.alphaMode, " is not part of glTF 2.0");
    }
}

} // namespace

const Finish& Materials::use(int index, bool plain) {
    if (const auto found = finishes_.find({index, plain}); found != finishes_.end()) {
        return found->second;
    }
    source::Material material;
    material.lit = !plain;
    Finish finish;
    if (keep_uvs_) {
        finish.uv_set = 0;
    }
    if (index >= 0) {
        const tinygltf::Material& given = item(document_.model().materials, index, "material");
        material.name = given.name;
        material.lit = material.lit && !given.extensions.contains("KHR_materials_unlit");
        material.double_sided = given.doubleSided;
        read_alpha_mode(given, material, finish);
        read_surface(given, plain, material, finish);
    }
    finish.material = builder_.add_material(material);
    return finishes_[{index, plain}] = finish;
}

void Materials::read_surface(const tinygltf::Material& given, bool plain, source::Material& material,
                             Finish& finish) {
    const tinygltf::PbrMetallicRoughness& surface = given.pbrMetallicRoughness;
    finish.linear_colour = to_vector(surface.baseColorFactor, glm::dvec4{1}, "baseColorFactor");
    const glm::dvec3 glow = to_vector(given.emissiveFactor, glm::dvec3{0}, "emissiveFactor");
    const bool glows = glow != glm::dvec3{0} && !given.extensions.contains("KHR_materials_unlit");
    const tinygltf::TextureInfo* texture = &surface.baseColorTexture;
    if (glows && glm::dvec3{finish.linear_colour} == glm::dvec3{0}) {
        // Nothing but its own light shows, which is how Blender exports an emission shader.
        material.lit = false;
        finish.linear_colour = {glow, finish.linear_colour.a};
        texture = &given.emissiveTexture;
    } else if (glows && given.emissiveTexture.index >= 0) {
        builder_.warn("emissive textures are left out, since a face has one texture");
    } else if (glows && material.lit) {
        material.emissive = to_srgb(glow);
    }
    if (texture->index >= 0 && !plain) {
        read_texture(*texture, material, finish);
    }
}

void Materials::read_texture(const tinygltf::TextureInfo& info, source::Material& material, Finish& finish) {
    const tinygltf::Texture& texture = item(document_.model().textures, info.index, "texture");
    if (texture.source < 0) {
        refuse("texture ", info.index, " has no PNG or JPEG source; export it in one of those formats");
    }
    material.image = use_image(texture.source);
    if (texture.sampler >= 0) {
        const tinygltf::Sampler& sampler = item(document_.model().samplers, texture.sampler, "sampler");
        material.wrap_u = to_wrap(sampler.wrapS);
        material.wrap_v = to_wrap(sampler.wrapT);
    }
    finish.uv_set = info.texCoord;
    if (const auto found = info.extensions.find("KHR_texture_transform"); found != info.extensions.end()) {
        read_transform(found->second, finish);
    }
}

std::size_t Materials::use_image(int index) {
    if (!images_.contains(index)) {
        images_[index] = builder_.add_image(document_.decode_image(index));
    }
    return images_[index];
}

} // namespace daub::import::gltf
