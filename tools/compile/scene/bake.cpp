#include "compile/scene/bake.hpp"

#include "compile/scene/placement.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>
#include <bit>
#include <map>
#include <set>

namespace daub::compile {
namespace {

/// A mesh whose copies would add more than this stays instanced.
constexpr std::size_t max_added_triangles = 4000;

/// An animated node, or nothing for the world.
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

bool is_idle(const source::Track& track, const source::Node& node) {
    const glm::dvec4 rotation{node.rotation.x, node.rotation.y, node.rotation.z, node.rotation.w};
    const bool turns = track.property == source::Property::rotation;
    const glm::dvec3 rest = track.property == source::Property::scale ? node.scale : node.translation;
    // Files keep keys as floats, and may keep the rest value as decimal text.
    constexpr double rounding = 2e-7;
    return std::ranges::all_of(track.keys, [&](const source::Key& key) {
        return turns ? std::min(glm::distance(key.value, rotation), glm::distance(key.value, -rotation)) <=
                           rounding
                     : glm::distance(glm::dvec3{key.value}, rest) <= rounding * glm::length(rest);
    });
}

std::map<Anchor, Group> find_groups(const source::Scene& scene) {
    std::vector<Anchor> anchors(scene.nodes.size());
    for (const source::Clip& clip : scene.clips) {
        for (const source::Track& track : clip.tracks) {
            anchors[track.node] = track.node;
        }
    }
    std::vector<glm::dmat4> to_anchor(scene.nodes.size(), glm::dmat4{1});
    std::map<Anchor, Group> groups;
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        const source::Node& node = scene.nodes[i];
        if (!anchors[i]) {
            anchors[i] = node.parent ? anchors[*node.parent] : std::nullopt;
            const glm::dmat4 parent = node.parent ? to_anchor[*node.parent] : glm::dmat4{1};
            to_anchor[i] = glm::scale(
                glm::translate(parent, node.translation) * glm::mat4_cast(node.rotation), node.scale);
        }
        if (node.mesh) {
            groups[anchors[i]].push_back({i, *node.mesh, to_anchor[i]});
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
    for (source::Node& node : scene.nodes) {
        if (node.parent) {
            make_way(*node.parent);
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
        const auto end_of = [](const source::Track& track) { return track.keys.back().seconds; };
        const auto longest = std::ranges::max_element(clip.tracks, {}, end_of);
        const double seconds = longest != clip.tracks.end() ? end_of(*longest) : 0;
        std::erase_if(clip.tracks,
                      [&](const source::Track& track) { return is_idle(track, scene.nodes[track.node]); });
        // The clip keeps its length.
        if (!clip.tracks.empty() && end_of(clip.tracks.front()) < seconds) {
            std::vector<source::Key>& keys = clip.tracks.front().keys;
            keys.push_back({seconds, keys.back().value});
        }
    }
}

void bake(source::Scene& scene) {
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
            scene.nodes[*anchor].mesh = entry->second;
        }
    }
    if (const auto still = groups.find(std::nullopt); still != groups.end()) {
        insert_root(scene, still->second.front().node, baked.at(recipe_of(still->second)));
    }
}

} // namespace daub::compile
