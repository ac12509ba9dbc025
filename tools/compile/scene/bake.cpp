#include "compile/scene/bake.hpp"

#include "compile/scene/parts.hpp"
#include "compile/scene/placement.hpp"
#include "source/evaluate.hpp"
#include "source/sample.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace daub::compile {
namespace {

/// A mesh whose copies would add more than this stays instanced.
constexpr std::size_t max_added_triangles = 4000;

/// A node that changes, or that changes how all below it is drawn; or nothing for the world.
using Anchor = std::optional<std::size_t>;

struct Part {
    std::size_t node;
    std::size_t mesh;
    glm::dmat4 to_anchor;
};

using Group = std::vector<Part>;

/// Equal for groups that would bake to the same mesh.
using Recipe = std::vector<std::pair<std::size_t, std::array<std::uint64_t, 16>>>;

Recipe recipe_of(const Group& group) {
    Recipe recipe;
    for (const Part& part : group) {
        recipe.emplace_back(part.mesh, std::bit_cast<std::array<std::uint64_t, 16>>(part.to_anchor));
    }
    return recipe;
}

bool is_idle(const source::Track& track, const source::Scene& scene) {
    if (track.property == source::Property::tint_alpha) {
        return scene.materials[track.material].blend == source::Blend::replace;
    }
    const auto has_slope = [](const source::Key& key) {
        return key.slope_in != glm::dvec4{0} || key.slope_out != glm::dvec4{0};
    };
    if (track.property > source::Property::scale || std::ranges::any_of(track.keys, has_slope)) {
        return false;
    }
    const glm::dvec4 rest = source::driven_value(scene, track);
    const bool turns = track.property == source::Property::rotation;
    // Files keep keys as floats, and may keep the rest value as decimal text.
    constexpr double rounding = 2e-7;
    return std::ranges::all_of(track.keys, [&](const source::Key& key) {
        return turns ? std::min(glm::distance(key.value, rest), glm::distance(key.value, -rest)) <= rounding
                     : glm::distance(glm::dvec3{key.value}, glm::dvec3{rest}) <= rounding * glm::length(rest);
    });
}

/// Where each node lies, at rest, from its anchor.
struct Anchoring {
    explicit Anchoring(const source::Scene& scene)
        : anchors(scene.nodes.size()), to_anchor(scene.nodes.size(), glm::dmat4{1}) {
        for (const source::Clip& clip : scene.clips) {
            for (const source::Track& track : clip.tracks) {
                if (track.property <= source::Property::pickable ||
                    subject_of(track.property) == source::Subject::material) {
                    anchors[track.node] = track.node;
                }
            }
        }
        for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
            const source::Node& node = scene.nodes[i];
            if (anchors[i] || node.alignment || !node.visible || !node.pickable || node.alpha != 1) {
                anchors[i] = i;
                continue;
            }
            anchors[i] = node.parent ? anchors[*node.parent] : std::nullopt;
            const glm::dmat4 parent = node.parent ? to_anchor[*node.parent] : glm::dmat4{1};
            to_anchor[i] = glm::scale(
                glm::translate(parent, node.translation) * glm::mat4_cast(node.rotation), node.scale);
        }
    }

    std::vector<Anchor> anchors;
    std::vector<glm::dmat4> to_anchor;
};

/// Turns each skin whose joints all keep still beside it into a plain mesh.
void freeze_still_skins(source::Scene& scene) {
    const Anchoring anchoring{scene};
    for (std::size_t i = 0; i < anchoring.anchors.size(); ++i) {
        source::Node& node = scene.nodes[i];
        const glm::dmat4& to_anchor = anchoring.to_anchor[i];
        if (!node.skin || !node.morph_weights.empty() || !std::isnormal(glm::determinant(to_anchor)) ||
            std::ranges::any_of(scene.skins[*node.skin].joints, [&](const source::Joint& joint) {
                return anchoring.anchors[joint.node] != anchoring.anchors[i];
            })) {
            continue;
        }
        std::vector<glm::dmat4> to_node(scene.nodes.size());
        for (const source::Joint& joint : scene.skins[*node.skin].joints) {
            to_node[joint.node] = glm::inverse(to_anchor) * anchoring.to_anchor[joint.node];
        }
        scene.meshes.push_back(source::deform(scene, i, to_node));
        node.mesh = scene.meshes.size() - 1;
        node.skin.reset();
    }
}

std::map<Anchor, Group> find_groups(const source::Scene& scene) {
    const Anchoring anchoring{scene};
    std::map<Anchor, Group> groups;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const source::Node& node = scene.nodes[i];
        if (node.mesh && !node.skin && node.scope == ~0U && !scene.meshes[*node.mesh].triangles.empty()) {
            groups[anchoring.anchors[i]].push_back({i, *node.mesh, anchoring.to_anchor[i]});
        }
    }
    return groups;
}

void leave_out_much_repeated(const source::Scene& scene, std::map<Anchor, Group>& groups) {
    std::set<Recipe> seen;
    std::vector<std::size_t> copies(scene.meshes.size());
    for (const auto& [anchor, group] : groups) {
        if (seen.insert(recipe_of(group)).second) {
            for (const Part& part : group) {
                ++copies[part.mesh];
            }
        }
    }
    const auto is_repeated = [&](const Part& part) {
        return (copies[part.mesh] - 1) * scene.meshes[part.mesh].triangles.size() > max_added_triangles;
    };
    for (auto& [anchor, group] : groups) {
        // An anchor that keeps its own mesh has no room for a baked one.
        if (group.front().node == anchor && is_repeated(group.front())) {
            group.clear();
        }
        std::erase_if(group, is_repeated);
    }
}

/// Takes the place of the first node that it stands for, since among coplanar faces the later shows.
void insert_root(source::Scene& scene, std::size_t place, std::size_t mesh) {
    const auto make_way = [place](std::size_t& index) { index += index >= place ? 1 : 0; };
    const auto follow = [&](std::optional<std::size_t>& index) {
        if (index) {
            make_way(*index);
        }
    };
    follow(scene.active_camera);
    for (source::Node& node : scene.nodes) {
        follow(node.parent);
        if (node.alignment) {
            follow(node.alignment->z.node);
            follow(node.alignment->y.node);
        }
    }
    for (source::Skin& skin : scene.skins) {
        for (source::Joint& joint : skin.joints) {
            make_way(joint.node);
        }
    }
    for (source::Clip& clip : scene.clips) {
        for (source::Track& track : clip.tracks) {
            make_way(track.node);
        }
    }
    source::Node root;
    root.name = "daub.static";
    root.mesh = mesh;
    scene.nodes.insert(scene.nodes.begin() + static_cast<std::ptrdiff_t>(place), root);
}

} // namespace

void drop_idle_tracks(source::Scene& scene) {
    for (source::Clip& clip : scene.clips) {
        clip.length = source::duration(clip);
        std::erase_if(clip.tracks, [&](const source::Track& track) { return is_idle(track, scene); });
    }
}

void bake(source::Scene& scene) {
    freeze_still_skins(scene);
    std::map<Anchor, Group> groups = find_groups(scene);
    leave_out_much_repeated(scene, groups);
    std::erase_if(groups, [](const auto& entry) {
        const Group& group = entry.second;
        return group.empty() || (group.size() == 1 && group.front().to_anchor == glm::dmat4{1});
    });

    std::map<Recipe, std::size_t> baked;
    for (const auto& [anchor, group] : groups) {
        const auto [entry, is_new] = baked.try_emplace(recipe_of(group), scene.meshes.size());
        if (is_new) {
            source::Mesh joined{scene.meshes[group.front().mesh].name, {}};
            for (const Part& part : group) {
                append_placed(scene.meshes[part.mesh], part.to_anchor, joined);
            }
            scene.meshes.push_back(std::move(joined));
        }
        for (const Part& part : group) {
            scene.nodes[part.node].mesh.reset();
        }
        if (anchor) {
            const bool is_free = !scene.nodes[*anchor].mesh && scene.nodes[*anchor].scope == ~0U;
            source::Node& holder = scene.nodes[is_free ? *anchor : add_child(scene, *anchor)];
            holder.mesh = entry->second;
            holder.scope = ~0U;
        }
    }
    if (const auto still = groups.find(std::nullopt); still != groups.end()) {
        insert_root(scene, still->second.front().node, baked.at(recipe_of(still->second)));
    }
}

} // namespace daub::compile
