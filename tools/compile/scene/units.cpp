// Every factor here is a power of two: nothing is rounded, and instances of like size still share a mesh.
#include "compile/scene/units.hpp"

#include "compile/scene/placement.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <cmath>
#include <map>
#include <stdexcept>

namespace daub::compile {
namespace {

constexpr double max_reach = 16000;
constexpr double small_size = 0.25;      ///< A smaller scene is enlarged...
constexpr double comfortable_size = 8;   ///< ...to between half of this and this.
constexpr double least_size = 1.0 / 128; ///< 512 steps of Q16.16.
constexpr double max_scale = 4;          ///< To the world, either way, that a node is left with.
constexpr double enormous_far = 4096;    ///< Beyond this, the renderer's depths begin to coarsen.
constexpr double max_far = 32767;

double largest(const glm::dvec3& v) {
    return std::max({v.x, v.y, v.z});
}

/// The most that a node's own transform does, at rest and in any clip.
struct Range {
    glm::dvec3 scale;
    double distance;
    bool has_children = false;
};

std::vector<Range> ranges_of(const source::Scene& scene) {
    std::vector<Range> ranges;
    for (const source::Node& node : scene.nodes) {
        ranges.push_back({glm::abs(node.scale), glm::length(node.translation)});
        if (node.parent) {
            ranges[*node.parent].has_children = true;
        }
    }
    for (const source::Clip& clip : scene.clips) {
        for (const source::Track& track : clip.tracks) {
            if (track.property > source::Property::scale) {
                continue;
            }
            Range& range = ranges[track.node];
            for (const source::Key& key : track.keys) {
                if (track.property == source::Property::scale) {
                    range.scale = glm::max(range.scale, glm::abs(glm::dvec3{key.value}));
                } else if (track.property == source::Property::translation) {
                    range.distance = std::max(range.distance, glm::length(glm::dvec3{key.value}));
                }
            }
        }
    }
    return ranges;
}

void multiply(source::Track& track, const glm::dvec4& factor) {
    for (source::Key& key : track.keys) {
        key.value *= factor;
        key.slope_in *= factor;
        key.slope_out *= factor;
    }
}

/// Multiplies each node's translation and scale, at rest and in every clip.
void multiply(source::Scene& scene, std::span<const double> translation, std::span<const glm::dvec3> scale) {
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        scene.nodes[i].translation *= translation[i];
        scene.nodes[i].scale *= scale[i];
    }
    for (source::Clip& clip : scene.clips) {
        for (source::Track& track : clip.tracks) {
            if (track.property == source::Property::translation) {
                multiply(track, glm::dvec4{translation[track.node]});
            } else if (track.property == source::Property::scale) {
                multiply(track, {scale[track.node], 1});
            }
        }
    }
}

/// Gives each node its mesh at that node's scale, and drops the meshes that no node shows. A skinned mesh
/// stays as it is, and its joints take their nodes' scales.
void scale_meshes(source::Scene& scene, std::span<const glm::dvec3> scales) {
    for (source::Skin& skin : scene.skins) {
        for (source::Joint& joint : skin.joints) {
            joint.inverse_bind = glm::scale(glm::dmat4{1}, scales[joint.node]) * joint.inverse_bind;
        }
    }
    std::map<std::tuple<std::size_t, double, double, double>, std::size_t> made;
    std::vector<source::Mesh> meshes;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        std::optional<std::size_t>& mesh = scene.nodes[i].mesh;
        if (!mesh) {
            continue;
        }
        const bool skinned = scene.nodes[i].skin.has_value();
        const glm::dvec3 scale = skinned ? glm::dvec3{0} : scales[i];
        const auto [entry, is_new] = made.try_emplace({*mesh, scale.x, scale.y, scale.z}, meshes.size());
        if (is_new && skinned) {
            meshes.push_back(scene.meshes[*mesh]);
        } else if (is_new) {
            meshes.push_back({scene.meshes[*mesh].name, {}});
            append_placed(scene.meshes[*mesh], glm::scale(glm::dmat4{1}, scale), meshes.back());
        }
        mesh = entry->second;
    }
    scene.meshes = std::move(meshes);
}

/// What to take out of a scale to the world.
double excess(double scale) {
    const bool fine = !std::isnormal(scale) || (scale >= 1 / max_scale && scale <= max_scale);
    return fine ? 1 : std::exp2(std::round(std::log2(scale)));
}

/// Moves scales that are far from 1 into the meshes and the children's translations.
void push_scales_down(source::Scene& scene) {
    const std::vector<Range> ranges = ranges_of(scene);
    std::vector<glm::dvec3> pushed;
    std::vector<double> kept;
    std::vector<double> translation;
    std::vector<glm::dvec3> scale;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const std::optional<std::size_t> parent = scene.nodes[i].parent;
        const double inherited = parent ? pushed[*parent].x : 1;
        const glm::dvec3 to_world = ranges[i].scale * (parent ? kept[*parent] : 1);
        // An uneven factor would shear a child that turns.
        glm::dvec3 taken = ranges[i].has_children
                               ? glm::dvec3{excess(largest(to_world))}
                               : glm::dvec3{excess(to_world.x), excess(to_world.y), excess(to_world.z)};
        // A sprite's scale is its size.
        if (scene.nodes[i].sprite) {
            taken = glm::dvec3{1 / inherited};
        }
        pushed.push_back(inherited * taken);
        kept.push_back(largest(to_world / taken));
        translation.push_back(inherited);
        scale.push_back(1.0 / taken);
    }
    multiply(scene, translation, scale);
    scale_meshes(scene, pushed);
}

struct Reach {
    double distance = 0;
    std::size_t node = 0;
};

/// How far from each node lies what it shows or, as a joint, moves.
std::vector<double> radii_of(const source::Scene& scene) {
    std::vector<double> of_meshes;
    for (const source::Mesh& mesh : scene.meshes) {
        double& radius = of_meshes.emplace_back();
        for_each_corner(mesh, [&](const source::Vertex& corner) {
            const double length = glm::length(corner.position);
            radius = std::isfinite(length) ? std::max(radius, length) : HUGE_VAL;
        });
    }
    std::vector<double> radii(scene.nodes.size());
    for (std::size_t i = 0; i < radii.size(); ++i) {
        const source::Node& node = scene.nodes[i];
        if (node.skin) {
            auto joint = scene.skins[*node.skin].joints.begin();
            for (const double reach : joint_reaches(scene, i)) {
                double& radius = radii[joint++->node];
                radius = std::max(radius, reach);
            }
        } else if (node.mesh || node.sprite) {
            radii[i] = std::max(radii[i], node.mesh ? of_meshes[*node.mesh] : 1);
        }
    }
    return radii;
}

/// Bounds every length, in the world and in each node's own space, however the nodes turn.
Reach reach_of(const source::Scene& scene) {
    const std::vector<double> radii = radii_of(scene);
    const std::vector<Range> ranges = ranges_of(scene);
    std::vector<double> scales;
    std::vector<double> distances;
    Reach reach;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const source::Node& node = scene.nodes[i];
        const double outer = node.parent ? scales[*node.parent] : 1;
        scales.push_back(outer * largest(ranges[i].scale));
        distances.push_back((node.parent ? distances[*node.parent] : 0) +
                            std::max(outer, 1.0) * ranges[i].distance);
        const double view = node.camera ? std::max(node.camera->height / 2, 0.0) : 0;
        const double distance = distances[i] + std::max(view, radii[i] * std::max(scales[i], 1.0));
        if (!std::isfinite(distance) || !std::isfinite(scales[i])) {
            throw std::runtime_error{label(scene, i) + " is scaled beyond the range of any number"};
        }
        if (distance > reach.distance) {
            reach = {distance, i};
        }
    }
    return reach;
}

int choose_exponent(const source::Scene& scene, const Reach& reach) {
    const double size = extent_of(outermost_points(scene, false)).diagonal;
    const auto to_fit = [](double length, double most) {
        return static_cast<int>(std::ceil(std::log2(length) - std::log2(most)));
    };
    int exponent = size > 0 && size < small_size ? to_fit(size, comfortable_size) : 0;
    if (reach.distance > 0) {
        exponent = std::max(exponent, to_fit(reach.distance, max_reach));
    }
    if (size > 0 && std::ldexp(size, -exponent) < least_size) {
        throw std::runtime_error{label(scene, reach.node) +
                                 " is too far from the origin for so small a scene to keep its shape in "
                                 "16.16 fixed point: move it nearer"};
    }
    return exponent;
}

/// What a property that holds a length, other than a transform, is multiplied by.
double factor_for(const source::Scene& scene, const source::Track& track, double factor) {
    using enum source::Property;
    if (track.property == field_of_view) {
        return scene.nodes[track.node].camera.value_or(source::Camera{}).parallel ? factor : 1;
    }
    const std::array lengths{near_distance, far_distance, fog_near, fog_far};
    if (std::ranges::find(lengths, track.property) != lengths.end()) {
        return factor;
    }
    return track.property == fog_density ? 1 / factor : 1;
}

void scale_fog_lights_and_tracks(source::Scene& scene, double factor) {
    if (scene.fog) {
        scene.fog->density /= factor;
        scene.fog->near_distance *= factor;
        scene.fog->far_distance *= factor;
    }
    for (source::Node& node : scene.nodes) {
        if (node.light) {
            node.light->attenuation /= glm::dvec3{1, factor, factor * factor};
        }
    }
    for (source::Clip& clip : scene.clips) {
        for (source::Track& track : clip.tracks) {
            multiply(track, glm::dvec4{factor_for(scene, track, factor)});
        }
    }
}

void scale_cameras(source::Scene& scene, double factor) {
    // Twice the size leaves a game room to move the camera.
    const double span = 2 * extent_of(outermost_points(scene, true)).diagonal;
    for (source::Node& node : scene.nodes) {
        if (!node.camera) {
            continue;
        }
        source::Camera& camera = *node.camera;
        camera.height *= factor;
        camera.near_distance *= factor;
        const double enough = std::min(std::max({span, 2 * camera.near_distance, 1.0}), max_far);
        const double given = camera.far_distance.value_or(HUGE_VAL) * factor;
        camera.far_distance = given > std::max(enough, enormous_far) ? enough : given;
    }
}

} // namespace

int fit_units(source::Scene& scene) {
    push_scales_down(scene);
    const Reach reach = reach_of(scene);
    const int exponent = choose_exponent(scene, reach);
    const double factor = std::ldexp(1, -exponent);
    if (exponent != 0) {
        const std::size_t count = scene.nodes.size();
        std::vector<glm::dvec3> scales;
        for (const source::Node& node : scene.nodes) {
            scales.emplace_back(node.sprite ? factor : 1);
        }
        multiply(scene, std::vector(count, factor), scales);
        scale_fog_lights_and_tracks(scene, factor);
        scale_meshes(scene, std::vector(count, glm::dvec3{factor}));
    }
    scale_cameras(scene, factor);
    return exponent;
}

} // namespace daub::compile
