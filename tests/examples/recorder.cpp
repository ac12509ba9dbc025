#include "examples/recorder.hpp"

#include <cmath>

namespace daub::examples {
namespace {

double real(Fixed value) {
    return std::ldexp(value.raw, -Fixed::fraction_bits);
}

glm::dvec3 real(const Vec3& v) {
    return {real(v.x), real(v.y), real(v.z)};
}

glm::dvec3 real(Colour colour) {
    return glm::dvec3{colour.red, colour.green, colour.blue} / 255.0;
}

glm::dmat4 real(const Transform& t) {
    return {{real(t.x_axis), 0}, {real(t.y_axis), 0}, {real(t.z_axis), 0}, {real(t.origin), 1}};
}

glm::dvec3 unit(const auto& normal) {
    return glm::normalize(glm::dvec3{normal[0], normal[1], normal[2]});
}

source::Image image_of(const Texture& texture) {
    source::Image image{"", texture.shape.width, texture.shape.height, {}};
    for (int i = 0; i < image.width * image.height; ++i) {
        const Colour colour = Colour::from_rgb565(
            texture.ramps != nullptr
                ? texture.ramps[static_cast<const std::uint8_t*>(texture.texels)[i]].back()
                : static_cast<const std::uint16_t*>(texture.texels)[i]);
        image.texels.push_back({colour.red, colour.green, colour.blue, 255});
    }
    return image;
}

/// Built meshes only: the faces of a converted one take their indices from its tree.
source::Vertex vertex_of(const Mesh& mesh, const Face& face, int corner) {
    const Material& material = mesh.materials[face.material];
    const std::uint16_t* const indices = mesh.indices + face.first_index();
    source::Vertex vertex{
        real(mesh.positions[indices[corner]]), unit(face.normal), {}, real(material.colour)};
    if (!material.has_attributes()) {
        return vertex;
    }
    const Attributes& attributes = mesh.attributes[indices[face.corner_count() + corner]];
    vertex.uv = {real(attributes.uv.x), real(attributes.uv.y)};
    if (material.lighting == Lighting::smooth) {
        vertex.normal = unit(attributes.normal);
    }
    if (material.tint != Tint::material) {
        const glm::dvec3 colour = real(attributes.colour);
        vertex.colour = material.tint == Tint::corner_grey ? glm::dvec3{colour.g} : colour;
    }
    return vertex;
}

} // namespace

void Recorder::begin(Size picture, const Camera& camera, const Light& light) {
    scene.meshes.clear();
    scene.nodes.clear();
    view.world.clear();
    view.width = picture.width;
    view.height = picture.height;
    view.camera_pose = real(camera.pose);
    view.camera = {camera.is_parallel, 2 * std::atan(real(camera.half_height)), 2 * real(camera.half_height),
                   real(camera.near_distance), real(camera.far_distance)};
    view.towards_sun = -real(light.direction);
    view.ambient = real(light.ambient);
}

void Recorder::draw(const Mesh& mesh, const Transform& to_world, const DrawOptions& /*options*/) {
    scene.nodes.emplace_back().mesh = scene.meshes.size();
    view.world.push_back(real(to_world));
    std::vector<source::Triangle>& triangles = scene.meshes.emplace_back().triangles;
    for (const Face& face : std::span{mesh.faces, mesh.face_count}) {
        const std::size_t material = material_of(mesh, mesh.materials[face.material]);
        for (int i = 2; i < face.corner_count(); ++i) {
            triangles.push_back(
                {{vertex_of(mesh, face, 0), vertex_of(mesh, face, i - 1), vertex_of(mesh, face, i)},
                 material});
        }
    }
}

std::size_t Recorder::material_of(const Mesh& mesh, const Material& material) {
    const Texture texture = material.texture != no_texture ? mesh.textures[material.texture] : Texture{};
    const bool lit = material.lighting != Lighting::none;
    const auto [entry, is_new] = materials_.try_emplace({texture.texels, lit}, scene.materials.size());
    if (is_new) {
        scene.materials.emplace_back().lit = lit;
        if (texture.texels != nullptr) {
            scene.materials.back().image = scene.images.size();
            scene.images.push_back(image_of(texture));
        }
    }
    return entry->second;
}

} // namespace daub::examples
