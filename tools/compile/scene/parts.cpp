#include "compile/scene/parts.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>
#include <utility>

namespace daub::compile {
namespace {

using source::Property;

/// With both sides of each, and no corner shared, this many still have 16-bit indices.
constexpr std::size_t max_deformed_triangles = 8192;

/// Some of a mesh's shapes.
struct Piece {
    std::size_t mesh = 0;
    std::optional<std::size_t> driven{}; ///< Its one material, if tracks drive that.
};

std::set<std::size_t> driven_materials(const source::Scene& scene) {
    std::set<std::size_t> driven;
    for (const source::Clip& clip : scene.clips) {
        for (const source::Track& track : clip.tracks) {
            if (subject_of(track.property) == source::Subject::material) {
                driven.insert(track.material);
            }
        }
    }
    return driven;
}

/// The triangles that no track drives come first.
std::vector<Piece> cut_up(source::Scene& scene, std::size_t index, bool skinned,
                          const std::set<std::size_t>& driven) {
    source::Mesh whole = scene.meshes[index];
    if (!skinned) {
        whole.bindings.assign(whole.targets.empty() ? 0 : whole.targets.front().positions.size(), {});
    }
    const auto if_driven = [&](std::size_t material) {
        return driven.contains(material) ? std::optional{material} : std::nullopt;
    };
    std::map<std::optional<std::size_t>, std::vector<source::Triangle>> triangles;
    for (const source::Triangle& triangle : whole.triangles) {
        triangles[if_driven(triangle.material)].push_back(triangle);
    }
    std::vector<Piece> pieces;
    const auto add = [&](source::Mesh mesh, std::optional<std::size_t> material) {
        pieces.push_back({scene.meshes.size(), material});
        scene.meshes.push_back(std::move(mesh));
    };
    for (const auto& [material, all] : triangles) {
        const std::size_t most = whole.bindings.empty() ? all.size() : max_deformed_triangles;
        for (std::size_t first = 0; first < all.size(); first += most) {
            const std::span some = std::span{all}.subspan(first, std::min(most, all.size() - first));
            add({whole.name, {some.begin(), some.end()}, {}, {}, whole.bindings, whole.targets}, material);
        }
    }
    std::map<std::pair<std::size_t, bool>, source::Mesh> thin;
    for (const source::Line& line : whole.lines) {
        thin[{line.material, false}].lines.push_back(line);
    }
    for (const source::Point& point : whole.points) {
        thin[{point.material, true}].points.push_back(point);
    }
    for (auto& [key, mesh] : thin) {
        add(std::move(mesh), if_driven(key.first));
    }
    return pieces;
}

/// Each track is replaced by a copy for each node that `nodes_for` gives.
template <class NodesFor>
void retarget(source::Scene& scene, NodesFor nodes_for) {
    for (source::Clip& clip : scene.clips) {
        for (source::Track& track : std::exchange(clip.tracks, {})) {
            for (const std::size_t node : nodes_for(track)) {
                clip.tracks.emplace_back(track).node = node;
            }
        }
    }
}

class Splitter {
public:
    explicit Splitter(source::Scene& scene) : scene_{scene}, driven_{driven_materials(scene)} {}

    void split(std::size_t index) {
        const source::Node whole = scene_.nodes[index];
        source::Node& node = scene_.nodes[index];
        node.mesh = node.skin = std::nullopt;
        node.morph_weights.clear();
        if (whole.mesh) {
            const auto [entry, is_new] = pieces_.try_emplace({*whole.mesh, whole.skin.has_value()});
            if (is_new) {
                entry->second = cut_up(scene_, *whole.mesh, whole.skin.has_value(), driven_);
            }
            for (const Piece& piece : entry->second) {
                const bool stays = !piece.driven && !scene_.nodes[index].mesh;
                hang(piece, whole, index, stays ? index : add_child(scene_, index));
            }
        }
    }

    [[nodiscard]] std::vector<std::size_t> nodes_for(const source::Track& track) {
        if (subject_of(track.property) == source::Subject::material) {
            return users_[track.material];
        }
        return track.property == Property::morph_weight ? morphed_[track.node] : std::vector{track.node};
    }

private:
    void hang(const Piece& piece, const source::Node& whole, std::size_t owner, std::size_t index) {
        source::Node& node = scene_.nodes[index];
        node.mesh = piece.mesh;
        if (piece.driven) {
            users_[*piece.driven].push_back(index);
        }
        if (scene_.meshes[piece.mesh].bindings.empty()) {
            return;
        }
        // A mesh that only morphs is skinned to its own node.
        node.skin = whole.skin.value_or(scene_.skins.size());
        if (!whole.skin) {
            scene_.skins.push_back({"", {{index}}});
        }
        node.morph_weights = whole.morph_weights;
        morphed_[owner].push_back(index);
    }

    source::Scene& scene_;
    std::set<std::size_t> driven_;
    std::map<std::pair<std::size_t, bool>, std::vector<Piece>> pieces_;
    std::map<std::size_t, std::vector<std::size_t>> users_;   ///< By material.
    std::map<std::size_t, std::vector<std::size_t>> morphed_; ///< By the node that had the whole mesh.
};

enum class Content : std::uint8_t { other, camera, light, sprite };

Content content_of(Property property) {
    if (property >= Property::field_of_view && property <= Property::far_distance) {
        return Content::camera;
    }
    if (property >= Property::light_colour && property <= Property::spot_exponent) {
        return Content::light;
    }
    return property == Property::sprite_crop ? Content::sprite : Content::other;
}

std::vector<bool> parents_and_joints(const source::Scene& scene) {
    std::vector<bool> carries(scene.nodes.size());
    for (const source::Node& node : scene.nodes) {
        if (node.parent) {
            carries[*node.parent] = true;
        }
    }
    for (const source::Skin& skin : scene.skins) {
        for (const source::Joint& joint : skin.joints) {
            carries[joint.node] = true;
        }
    }
    return carries;
}

} // namespace

std::size_t add_child(source::Scene& scene, std::size_t parent) {
    source::Node child;
    child.parent = parent;
    child.scope = scene.nodes[parent].scope;
    scene.nodes.push_back(child);
    return scene.nodes.size() - 1;
}

void split_parts(source::Scene& scene) {
    Splitter splitter{scene};
    for (std::size_t i = 0, count = scene.nodes.size(); i < count; ++i) {
        splitter.split(i);
    }
    retarget(scene, [&](const source::Track& track) { return splitter.nodes_for(track); });
}

void leave_one_content_each(source::Scene& scene) {
    const std::vector<bool> carries = parents_and_joints(scene);
    std::map<std::pair<std::size_t, Content>, std::size_t> moved;
    const auto move_down = [&](std::size_t index, Content content, auto member) {
        const std::size_t child = moved[{index, content}] = add_child(scene, index);
        std::swap(scene.nodes[child].*member, scene.nodes[index].*member);
    };
    for (std::size_t i = 0; i < carries.size(); ++i) {
        // A game that finds a camera or a light by name expects that very node to be one.
        const source::Node node = scene.nodes[i];
        if (node.sprite && (carries[i] || node.mesh || node.camera || node.light)) {
            move_down(i, Content::sprite, &source::Node::sprite);
        }
        if (node.light && (node.camera || node.skin)) {
            move_down(i, Content::light, &source::Node::light);
        }
        if (node.camera && node.skin) {
            move_down(i, Content::camera, &source::Node::camera);
            scene.active_camera = scene.active_camera == i ? scene.nodes.size() - 1 : scene.active_camera;
        } else if (node.mesh && !node.skin && (node.camera || node.light)) {
            const std::size_t child = add_child(scene, i);
            std::swap(scene.nodes[child].mesh, scene.nodes[i].mesh);
        }
    }
    retarget(scene, [&](const source::Track& track) {
        const auto entry = moved.find({track.node, content_of(track.property)});
        return std::vector{entry != moved.end() ? entry->second : track.node};
    });
}

} // namespace daub::compile
