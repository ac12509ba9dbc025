#include <daub/model.hpp>

#include <algorithm>

namespace daub {
namespace {

using enum Property;

std::uint8_t to_level(Fixed share) {
    return static_cast<std::uint8_t>(round(std::clamp<Fixed>(share, 0, 1) * 255));
}

Colour to_colour(const Value& v) {
    return {to_level(v[0]), to_level(v[1]), to_level(v[2])};
}

std::uint8_t to_exponent(Fixed value) {
    return static_cast<std::uint8_t>(std::clamp(round(value), 0, 128));
}

void set(CameraNode& camera, Property property, Fixed value) {
    if (property == field_of_view) {
        const Fixed half = Fixed::from_raw(value.raw / 2);
        camera.half_height =
            std::max(camera.is_parallel ? half : tan(Angle::degrees(std::clamp<Fixed>(half, 0, 89.9_fx))),
                     Fixed::from_raw(1));
    } else if (property == near_distance) {
        camera.near_distance = camera.is_parallel ? value : std::max(value, Fixed::from_raw(1));
    } else if (property == far_distance) {
        camera.far_distance = value;
    }
}

void set(Lamp& lamp, Property property, const Value& v) {
    if (property == light_colour) {
        lamp.colour = to_colour(v);
    } else if (property == light_intensity) {
        lamp.intensity = v[0];
    } else if (property == spot_angle) {
        lamp.spot_angle = Angle::degrees(std::clamp<Fixed>(v[0], 0, 90));
    } else if (property == spot_exponent) {
        lamp.spot_exponent = to_exponent(v[0]);
    }
}

void set(Finish& finish, Property property, const Value& v) {
    if (property == ambient) {
        finish.ambient = to_colour(v);
        // Pure white would stand for the tint.
        finish.ambient.blue = std::min<std::uint8_t>(finish.ambient.blue, 254);
    } else if (property == emissive) {
        finish.emissive = to_colour(v);
    } else if (property == specular) {
        finish.specular = to_colour(v);
    } else if (property == shininess) {
        finish.shininess = to_exponent(v[0]);
    }
}

void set(Coat& coat, Property property, const Value& v) {
    if (property == uv_offset) {
        coat.uv_offset = {v[0], v[1]};
    } else if (property == uv_rotation) {
        coat.uv_rotation = Angle::degrees(v[0]);
    } else if (property == uv_scale) {
        coat.uv_scale = {v[0], v[1]};
    } else {
        for (Material& material : coat.materials) {
            set(material.finish, property, v);
        }
    }
}

void set(MeshNode& node, Property property, const Value& v, std::size_t element) {
    if (property == morph_weight) {
        if (const auto* const deformed = node.as<DeformedNode>();
            deformed != nullptr && element < deformed->weights().size()) {
            deformed->weights()[element] = v[0];
        }
    } else if (property == patterns && node.style != nullptr) {
        node.style->patterns = static_cast<std::uint32_t>(v[0].raw);
    } else if (node.coat != nullptr) {
        set(*node.coat, property, v);
    }
}

void set(Fog& fog, Property property, const Value& v) {
    if (property == fog_colour) {
        fog.colour = to_colour(v);
    } else if (fog.is_exponential) {
        fog = property == fog_density ? Fog::exponential(fog.colour, v[0]) : fog;
    } else if (property == fog_near) {
        fog.near_distance = v[0];
    } else if (property == fog_far) {
        fog.far_distance = v[0];
    }
}

void set(Scene& scene, Property property, const Value& v) {
    if (auto* const model = scene.as<Model>(); model != nullptr && property == patterns) {
        model->style().patterns = static_cast<std::uint32_t>(v[0].raw);
    } else if (property == background_colour) {
        scene.pass.background = to_colour(v);
    } else if (property == backdrop_crop) {
        scene.backdrop.corner = {v[0], v[1]};
        scene.backdrop.size = {std::max(v[2], Fixed{}), std::max(v[3], Fixed{})};
    } else if (scene.pass.fog) {
        set(*scene.pass.fog, property, v);
    }
}

[[gnu::noinline]] void set_own(Node& node, Property property, const Value& v, std::size_t element) {
    if (auto* const mesh = node.as<MeshNode>()) {
        set(*mesh, property, v, element);
    } else if (auto* const camera = node.as<CameraNode>()) {
        set(*camera, property, v[0]);
    } else if (auto* const light = node.as<LightNode>()) {
        set(light->lamp, property, v);
    } else if (auto* const scene = node.as<Scene>()) {
        set(*scene, property, v);
    } else if (auto* const sprite = node.as<SpriteNode>(); sprite != nullptr && property == sprite_crop) {
        sprite->set_crop({v[0], v[1]}, {v[2], v[3]});
    }
}

} // namespace

void set_property(Node& node, Property property, const Value& value, std::size_t element) {
    switch (property) {
    case translation:
        return node.set_translation({value[0], value[1], value[2]});
    case rotation:
        return node.set_rotation({value[0], value[1], value[2], value[3]});
    case scale:
        return node.set_scale({value[0], value[1], value[2]});
    case tint:
        node.tint = to_colour(value);
        return;
    case alpha:
        node.alpha = to_level(value[0]);
        return;
    case visible:
        node.visible = value[0] >= 0.5_fx;
        return;
    case pickable:
        node.pickable = value[0] >= 0.5_fx;
        return;
    default:
        set_own(node, property, value, element);
    }
}

} // namespace daub
