#include "import/gltf_lights.hpp"

#include "import/geometry.hpp"
#include "import/gltf_checks.hpp"

#include <algorithm>
#include <numbers>

namespace daub::import::gltf {
namespace {

using Kind = source::Light::Kind;

constexpr double ambient_share = 0.3;

struct Placed {
    std::size_t node;
    const tinygltf::Light* given;
};

// The mean and the variance of the places of the scene's corners.
struct Spread {
    glm::dvec3 centre{0};
    double variance = 0;
};

Spread measure(const source::Scene& scene, const std::vector<glm::dmat4>& world) {
    Spread spread;
    double count = 0;
    for (std::size_t i = 0; i < world.size(); ++i) {
        if (!scene.nodes[i].mesh) {
            continue;
        }
        for (const source::Triangle& triangle : scene.meshes[*scene.nodes[i].mesh].triangles) {
            for (const source::Vertex& corner : triangle.corners) {
                // Welford's running form.
                const glm::dvec3 step = glm::dvec3{world[i] * glm::dvec4{corner.position, 1}} - spread.centre;
                count += 1;
                spread.centre += step / count;
                spread.variance += (glm::dot(step, step) * (1 - 1 / count) - spread.variance) / count;
            }
        }
    }
    return spread;
}

glm::dvec3 colour_of(const tinygltf::Light& light) {
    return to_srgb(to_vector(light.color, glm::dvec3{1}, "a light's color"));
}

// `strength` is the light's intensity over the illuminance that counts as full. Daub lights in sRGB, which is
// near the square root of linear light: so strengths are rooted, and the inverse square becomes an inverse.
source::Light convert(const tinygltf::Light& given, double strength) {
    source::Light light;
    light.colour = colour_of(given);
    light.intensity = 1 - ambient_share;
    if (given.type == "directional" || strength < 1e-30) {
        light.intensity *= std::sqrt(strength);
        return light;
    }
    // The distance at which it is full. The constant term keeps nearer faces from burning out.
    const double reach =
        given.range > 1e-15 ? std::min(std::sqrt(strength), given.range / 2) : std::sqrt(strength);
    light.attenuation = {0.25, 0.75 / reach, 0};
    light.kind = given.type == "spot" ? Kind::spot : Kind::point;
    if (light.kind == Kind::spot) {
        // A soft cone is half as bright midway through its rim; a hard one is even.
        const double outer = std::clamp(given.spot.outerConeAngle, 1e-3, std::numbers::pi / 2);
        const double inner = std::clamp(given.spot.innerConeAngle, 0.0, outer);
        light.spot_angle = outer;
        light.spot_exponent = std::clamp(
            (1 - inner / outer) * std::log(0.5) / std::log(std::cos((inner + outer) / 2)), 0.0, 128.0);
    }
    return light;
}

std::vector<Placed> find_lights(const tinygltf::Model& model, const NodeNumbers& numbers) {
    std::vector<Placed> lights;
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        const auto extension = model.nodes[i].extensions.find("KHR_lights_punctual");
        if (!numbers[i] || extension == model.nodes[i].extensions.end() || !extension->second.Has("light")) {
            continue;
        }
        const tinygltf::Light& light =
            item(model.lights, extension->second.Get("light").GetNumberAsInt(), "light");
        if (light.type != "directional" && light.type != "point" && light.type != "spot") {
            refuse("light type ", light.type, " is not part of KHR_lights_punctual");
        }
        lights.push_back({*numbers[i], &light});
    }
    return lights;
}

} // namespace

void read_lights(const tinygltf::Model& model, const NodeNumbers& numbers, Builder& builder) {
    source::Scene& scene = builder.scene;
    const std::vector<Placed> lights = find_lights(model, numbers);
    if (lights.empty()) {
        return;
    }
    if (lights.size() == 1 && lights[0].given->type == "directional" &&
        colour_of(*lights[0].given) == glm::dvec3{1}) {
        scene.nodes[lights[0].node].sun = true;
        return;
    }

    const std::vector<glm::dmat4> world = source::rest_pose(scene);
    const Spread spread = measure(scene, world);
    double full = 1e-30;
    for (const Placed& light : lights) {
        const glm::dvec3 way = glm::dvec3{world[light.node][3]} - spread.centre;
        const double square = light.given->type == "directional" ? 1 : glm::dot(way, way) + spread.variance;
        full = std::max(full, light.given->intensity / (square > 1e-30 ? square : 1));
    }
    for (const Placed& light : lights) {
        scene.nodes[light.node].light = convert(*light.given, std::max(light.given->intensity, 0.0) / full);
    }
    source::Node ambient;
    ambient.name = "daub.ambient";
    ambient.light = source::Light{.kind = Kind::ambient, .intensity = ambient_share};
    builder.add_node(ambient);
}

} // namespace daub::import::gltf
