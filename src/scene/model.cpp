#include <daub/model.hpp>

#include "asset/format.hpp"
#include "scene/mixer.hpp"

#include <memory>
#include <utility>

namespace daub {
namespace {

using namespace format;
using Kind = Node::Kind;

constexpr std::size_t grain = alignof(void*);

template <class Element>
constexpr std::uint64_t bytes_for(std::uint64_t count = 1) {
    static_assert(alignof(Element) <= grain);
    return (count * sizeof(Element) + grain - 1) / grain * grain; // NOLINT(bugprone-sizeof-expression)
}

bool has_coat(const NodeRecord& node) {
    return (node.flags & NodeRecord::coated) != 0 && MeshNode::covers(node.kind);
}

const DeformationRecord& deformation_of(const Header& file, const NodeRecord& node) {
    return file[file.deformations][file[file.skins][node.content].deformation];
}

std::uint32_t mesh_of(const Header& file, const NodeRecord& node) {
    return node.kind == Kind::mesh ? node.content : deformation_of(file, node).mesh;
}

/// What the Builder takes for it.
std::uint64_t node_bytes(const Header& file, const NodeRecord& node) {
    constexpr std::array<std::uint16_t, 7> by_kind{bytes_for<Node>(),           bytes_for<MeshNode>(),
                                                   bytes_for<DeformedNode>(),   bytes_for<SpriteNode>(),
                                                   bytes_for<PrimitivesNode>(), bytes_for<CameraNode>(),
                                                   bytes_for<LightNode>()};
    std::uint64_t bytes = by_kind[static_cast<std::size_t>(node.kind)];
    if (node.kind == Kind::deformed) {
        const SkinRecord& skin = file[file.skins][node.content];
        bytes += bytes_for<Node*>(skin.bones.count) + bytes_for<Fixed>(skin.weights.count);
    }
    if (has_coat(node)) {
        bytes +=
            bytes_for<Coat>() + bytes_for<Material>(file[file.meshes][mesh_of(file, node)].materials.count);
    }
    return bytes;
}

/// Makes an instance's nodes in memory that is known to be enough.
class Builder {
public:
    Builder(Asset asset, std::span<std::byte> memory, Poser poser)
        : asset_{asset}, file_{asset.header()}, poser_{poser},
          free_{memory.data() + (0 - reinterpret_cast<std::uintptr_t>(memory.data())) % grain},
          nodes_{take<Node*>(file_.nodes.count)}, meshes_{take<Mesh>(file_.meshes.count)} {}

    std::span<Node*> build(Node& root) {
        for (std::size_t i = 0; i < meshes_.size(); ++i) {
            meshes_[i] = asset_.mesh(i);
        }
        auto slot = nodes_.begin();
        for (const NodeRecord& record : file_[file_.nodes]) {
            Node& node = *(*slot++ = &make(record));
            describe(record, node);
            (record.parent != no_index ? *nodes_[record.parent] : root).add(node);
        }
        // Bones and the nodes that others aim at may come later than they do.
        for (std::size_t i = 0; i < nodes_.size(); ++i) {
            if (auto* const deformed = nodes_[i]->as<DeformedNode>()) {
                bind(*deformed, file_[file_.skins][file_[file_.nodes][i].content]);
            }
        }
        for (const AlignmentRecord& record : file_[file_.alignments]) {
            const auto aim = [&](Aim::Target target, std::uint32_t node) {
                return Aim{target, node != no_index ? nodes_[node] : nullptr};
            };
            nodes_[record.node]->set_alignment(&put<Alignment>(
                Alignment{aim(record.z_target, record.z_node), aim(record.y_target, record.y_node)}));
        }
        return nodes_;
    }

private:
    template <class Element>
    std::span<Element> take(std::size_t count) {
        auto* const first =
            reinterpret_cast<Element*>(std::exchange(free_, free_ + bytes_for<Element>(count)));
        std::uninitialized_default_construct_n(first, count);
        return {first, count};
    }

    template <class Element>
    std::span<Element> copy(Array<Element> array) {
        const std::span<Element> room = take<Element>(array.count);
        std::ranges::copy(file_[array], room.begin());
        return room;
    }

    template <class Element, class... Arguments>
    Element& put(const Arguments&... arguments) {
        return *new (std::exchange(free_, free_ + bytes_for<Element>())) Element{arguments...};
    }

    [[nodiscard]] Look look_of(const Material& material) const {
        return {.colour = material.colour,
                .lighting = Lighting::none,
                .texture = material.texture != no_texture ? std::optional{asset_.texture(material.texture)}
                                                          : std::nullopt,
                .finish = material.finish};
    }

    Node& make(const NodeRecord& record) {
        switch (record.kind) {
        case Kind::mesh:
            return put<MeshNode>(meshes_[record.content]);
        case Kind::deformed:
            return make(deformation_of(file_, record), file_[file_.skins][record.content]);
        case Kind::sprite:
            return make(file_[file_.sprites][record.content]);
        case Kind::primitives:
            return make(file_[file_.primitives][record.content]);
        case Kind::camera:
            return make(file_[file_.cameras][record.content]);
        case Kind::light:
            return make(file_[file_.lights][record.content]);
        default:
            return put<Node>();
        }
    }

    Node& make(const DeformationRecord& record, const SkinRecord& skin) {
        const Deformation deformation{file_[record.runs], file_[record.influences].data(),
                                      file_[record.reaches], record.rigid_count};
        return put<DeformedNode>(meshes_[record.mesh], deformation, std::span<Node* const>{},
                                 copy(skin.weights), poser_);
    }

    void bind(DeformedNode& node, const SkinRecord& skin) {
        const std::span<Node*> bones = take<Node*>(skin.bones.count);
        std::ranges::transform(file_[skin.bones], bones.begin(),
                               [&](std::uint32_t bone) { return nodes_[bone]; });
        node.set_bones(bones);
    }

    Node& make(const SpriteRecord& record) {
        auto& node = put<SpriteNode>(look_of(record.material), Sprite{.size = record.size}, record.measure);
        set_property(node, Property::sprite_crop, record.crop);
        return node;
    }

    Node& make(const PrimitivesRecord& record) {
        return put<PrimitivesNode>(Primitives{.kind = record.kind,
                                              .positions = file_[record.positions],
                                              .colours = file_[record.colours],
                                              .alphas = file_[record.alphas]},
                                   look_of(record.material));
    }

    Node& make(const CameraRecord& record) {
        auto& node = put<CameraNode>(Camera{{},
                                            record.half_height,
                                            record.near_distance,
                                            record.far_distance,
                                            record.projection == Projection::parallel});
        node.least_half_width = record.least_half_width;
        return node;
    }

    Node& make(const LightRecord& record) {
        return put<LightNode>(Lamp{.kind = record.kind,
                                   .colour = record.colour,
                                   .intensity = record.intensity,
                                   .attenuation = record.attenuation,
                                   .spot_angle = record.spot_angle,
                                   .spot_exponent = static_cast<std::uint8_t>(record.spot_exponent)});
    }

    void describe(const NodeRecord& record, Node& node) {
        node.name = record.name.count != 0 ? file_[record.name].data() : "";
        node.id = record.id;
        node.scope = record.scope;
        node.tint = record.tint;
        node.alpha = record.alpha;
        node.visible = (record.flags & NodeRecord::hidden) == 0;
        node.pickable = (record.flags & NodeRecord::unpickable) == 0;
        node.set_translation(record.translation);
        node.set_rotation(record.rotation);
        node.set_scale(record.scale);
        if (auto* const mesh = node.as<MeshNode>()) {
            mesh->options.key = record.key;
            if (has_coat(record)) {
                mesh->coat = &put<Coat>(
                    Coat{.materials = copy(file_[file_.meshes][mesh_of(file_, record)].materials)});
            }
        }
    }

    Asset asset_;
    const Header& file_;
    Poser poser_;
    std::byte* free_;
    std::span<Node*> nodes_;
    std::span<Mesh> meshes_;
};

} // namespace

std::size_t Model::memory_bytes(Asset asset) {
    const Header& file = asset.header();
    std::uint64_t bytes = grain - 1 + bytes_for<Node*>(file.nodes.count) +
                          bytes_for<Mesh>(file.meshes.count) + bytes_for<Alignment>() * file.alignments.count;
    for (const NodeRecord& node : file[file.nodes]) {
        bytes += node_bytes(file, node);
    }
    return static_cast<std::size_t>(std::min<std::uint64_t>(bytes, SIZE_MAX));
}

Model::Model(Asset asset, std::span<std::byte> memory, Poser poser) : Scene{Kind::model}, asset_{asset} {
    if (memory.size() < memory_bytes(asset)) {
        fault_ = "the model has less memory than Model::memory_bytes asks for";
    } else if (poser == nullptr && asset.header().skins.count != 0) {
        fault_ = "the asset has skins or morph targets, and the model was made with no_deforming";
    } else {
        nodes_ = Builder{asset, memory, poser}.build(*this);
        take_surroundings();
        animate(Controller{}, 0);
    }
}

Model::~Model() {
    // No kind of node has more to undo than its base.
    for (Node* const node : nodes_) {
        std::destroy_at(node);
    }
}

void Model::take_surroundings() {
    const Surroundings& around = asset_.header().surroundings;
    const auto has = [&](std::uint8_t flag) { return (around.flags & flag) != 0; };
    camera = nodes_[around.camera]->as<CameraNode>();
    sun = around.sun != no_index ? nodes_[around.sun] : nullptr;
    pass.light.ambient = around.ambient;
    pass.background = asset_.background();
    if (around.fog != FogKind::none) {
        pass.fog =
            Fog{around.fog_colour, around.fog == FogKind::exponential, around.fog_near, around.fog_far};
    }
    if (around.backdrop != no_index) {
        backdrop = {.texture = asset_.texture(around.backdrop),
                    .repeats_across = has(Surroundings::repeats_across),
                    .repeats_down = has(Surroundings::repeats_down)};
        set_property(*this, Property::backdrop_crop, around.backdrop_crop);
    }
    if (around.sphere_map != no_index) {
        sphere_map_ = asset_.texture(around.sphere_map);
        style_.sphere_map = &sphere_map_;
    }
    if (has(Surroundings::styled)) {
        style().patterns = around.patterns;
    }
}

CameraNode* Model::camera_at(std::size_t index) const {
    for (Node* const node : nodes_) {
        if (node->kind() == Kind::camera && index-- == 0) {
            return node->as<CameraNode>();
        }
    }
    return nullptr;
}

void Model::animate(std::span<const Controller> controllers, Fixed now) {
    if (fault_ != nullptr) {
        return;
    }
    scene::Mixer mixer{controllers, now};
    std::uint32_t index = 0;
    for (const ChannelRecord& channel : asset_.header()[asset_.header().channels]) {
        Value value;
        mixer.mix(index++, channel.property, &channel.rest, value);
        set_property(channel.node != no_index ? *nodes_[channel.node] : *this, channel.property, value,
                     channel.element);
    }
}

Style& Model::style() {
    if (!std::exchange(styled_, true)) {
        for (Node* const node : nodes_) {
            if (auto* const mesh = node->as<MeshNode>(); mesh != nullptr && mesh->style == nullptr) {
                mesh->style = &style_;
            }
        }
    }
    return style_;
}

void Model::set_options(const DrawOptions& options) {
    for (Node* const node : nodes_) {
        if (auto* const mesh = node->as<MeshNode>()) {
            mesh->options = options;
        } else if (auto* const sprite = node->as<SpriteNode>()) {
            sprite->options = options;
        } else if (auto* const primitives = node->as<PrimitivesNode>()) {
            primitives->options = options;
        }
    }
}

} // namespace daub
