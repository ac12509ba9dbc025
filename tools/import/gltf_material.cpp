#include "import/gltf_material.hpp"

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

} // namespace

const Finish& Materials::use(int index) {
    if (const auto found = finishes_.find(index); found != finishes_.end()) {
        return found->second;
    }
    source::Material material;
    Finish finish;
    finish.material = scene_.materials.size();
    if (index >= 0) {
        const tinygltf::Material& given = item(document_.model().materials, index, "material");
        const tinygltf::PbrMetallicRoughness& surface = given.pbrMetallicRoughness;
        material.name = given.name;
        material.lit = !given.extensions.contains("KHR_materials_unlit");
        material.double_sided = given.doubleSided;
        finish.linear_colour =
            glm::dvec3{to_vector(surface.baseColorFactor, glm::dvec4{1}, "baseColorFactor")};
        if (surface.baseColorTexture.index >= 0) {
            read_texture(surface.baseColorTexture, material, finish);
        }
    }
    scene_.materials.push_back(material);
    return finishes_[index] = finish;
}

void Materials::read_texture(const tinygltf::TextureInfo& info, source::Material& material, Finish& finish) {
    const tinygltf::Texture& texture = item(document_.model().textures, info.index, "texture");
    if (texture.source < 0) {
        refuse("texture ", info.index, " has no PNG or JPEG source");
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
    const auto [place, is_new] = images_.try_emplace(index, scene_.images.size());
    if (is_new) {
        texels_ += scene_.images.emplace_back(document_.decode_image(index)).texels.size();
        if (texels_ > max_texels) {
            refuse("the images pass the limit of ", max_texels, " texels in all");
        }
    }
    return place->second;
}

} // namespace daub::import::gltf
