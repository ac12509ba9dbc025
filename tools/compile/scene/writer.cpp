#include "compile/scene/writer.hpp"

#include "compile/resources.hpp"
#include "compile/scene/clips.hpp"
#include "compile/scene/numbers.hpp"
#include "compile/scene/placement.hpp"

namespace daub::compile {
namespace {

using namespace format;
using Kind = Node::Kind;

std::uint32_t to_index(std::optional<std::size_t> index) {
    return index ? static_cast<std::uint32_t>(*index) : no_index;
}

/// Gives its index.
template <class Record>
std::uint32_t add(std::vector<Record>& records, const Record& record) {
    records.push_back(record);
    return to_index(records.size() - 1);
}

CameraRecord to_record(const source::Camera& camera, double least_aspect, const Rounder& fixed) {
    constexpr Fixed step = Fixed::from_raw(1);
    const double half_height = camera.parallel ? camera.height / 2 : std::tan(camera.field_of_view / 2);
    const Fixed near_distance = std::max(fixed(camera.near_distance), camera.parallel ? Fixed::min() : step);
    const Fixed far_distance = fixed(camera.far_distance.value_or(0));
    if (fixed(half_height) <= 0 || far_distance <= near_distance) {
        throw std::runtime_error{fixed.what + " has a view too small or too distant for this scene"};
    }
    return {.projection = camera.parallel ? Projection::parallel : Projection::perspective,
            .half_height = fixed(half_height),
            .least_half_width = fixed(half_height * least_aspect),
            .near_distance = near_distance,
            .far_distance = far_distance};
}

LightRecord to_record(const source::Light& light, const Rounder& fixed) {
    const glm::dvec3& falling = light.attenuation;
    return {
        .kind = static_cast<Lamp::Kind>(light.kind),
        .colour = stored_colour(light.colour),
        .intensity = fixed.saturated(light.intensity),
        .attenuation = {fixed.saturated(falling.x), fixed.saturated(falling.y), fixed.saturated(falling.z)},
        .spot_angle =
            Angle::turns(std::clamp<Fixed>(fixed(glm::degrees(light.spot_angle) / 360), 0, 0.25_fx)),
        .spot_exponent =
            static_cast<std::uint32_t>(std::lround(std::clamp(light.spot_exponent, 0.0, 128.0)))};
}

/// The source's key, if all the faces ask for the same.
DepthKey depth_key(const source::Scene& scene, const source::Mesh& mesh) {
    const source::DepthKey first = scene.materials[only_material(mesh)].depth_key;
    const bool agreed = std::ranges::all_of(mesh.triangles, [&](const source::Triangle& triangle) {
        return scene.materials[triangle.material].depth_key == first;
    });
    return agreed ? static_cast<DepthKey>(first) : DepthKey::mean;
}

/// What drawing needs once a track has changed the property.
Effects effects_for(source::Property property) {
    using enum source::Property;
    if (property == alpha || property == tint_alpha) {
        return Effects::styles | Effects::alpha;
    }
    if (property == tint_colour) {
        return Effects::styles | Effects::tinted_textures;
    }
    if (property >= ambient && property <= shininess) {
        return Effects::styles | Effects::lamps | Effects::tinted_textures;
    }
    return property >= uv_offset && property <= pattern_mask ? Effects::styles : Effects::none;
}

class Writer {
public:
    Writer(const source::Scene& scene, const Contents& contents, const Settings& settings)
        : scene_{scene}, contents_{contents}, settings_{settings}, reaches_(contents.deformed.size()) {}

    std::vector<std::byte> write() {
        header_.unit_exponent = static_cast<std::int16_t>(settings_.unit_exponent);
        write_surroundings();
        for (std::size_t i = 0; i < scene_.nodes.size(); ++i) {
            add_node(i);
        }
        mark_driven_nodes();
        header_.nodes = file_.append(nodes_);
        header_.skins = file_.append(skins_);
        header_.sprites = file_.append(sprites_);
        header_.primitives = file_.append(primitives_);
        header_.cameras = file_.append(cameras_);
        header_.lights = file_.append(lights_);
        header_.alignments = file_.append(alignments_);
        write_deformations();
        write_resources(file_, contents_.meshes, header_);
        write_clips(file_, scene_, header_);
        return file_.finish(header_);
    }

private:
    void need(Effects effects) { header_.surroundings.effects |= effects; }

    void need(const Material& material) {
        const TextureData* const texture =
            material.texture != no_texture ? &contents_.meshes.textures[material.texture] : nullptr;
        need(texture != nullptr ? effects_of(material, &texture->shape, !texture->alphas.empty())
                                : effects_of(material, nullptr));
    }

    void write_surroundings() {
        Surroundings& around = header_.surroundings;
        const auto set = [&](std::uint8_t flag, bool on) { around.flags |= on ? flag : 0; };
        const std::optional<source::Background>& own = scene_.background;
        around.background = own ? stored_colour(own->colour) : settings_.background.value_or(black);
        set(Surroundings::has_background, own || settings_.background);
        around.camera = to_index(scene_.active_camera);
        around.ambient = Rounder{"the ambient light"}(std::clamp(settings_.ambient, 0.0, 1.0));
        if (const std::optional<source::Fog>& fog = scene_.fog) {
            const Rounder fixed{"the fog"};
            const double reach = std::ldexp(Fog::exponential_reach.raw, -Fixed::fraction_bits);
            around.fog_colour = stored_colour(fog->colour);
            around.fog = fog->exponential ? FogKind::exponential : FogKind::linear;
            around.fog_near = fixed.saturated(fog->exponential ? 0 : fog->near_distance);
            around.fog_far =
                fixed.saturated(fog->exponential ? reach / std::max(fog->density, 1e-9) : fog->far_distance);
            need(Effects::fog);
        }
        if (own && contents_.backdrop) {
            around.backdrop = *contents_.backdrop;
            around.backdrop_crop = stored_crop(scene_, source::Property::background_crop);
            set(Surroundings::repeats_across, own->repeat_x);
            set(Surroundings::repeats_down, own->repeat_y);
            need(Material{.lighting = Lighting::none, .texture = *contents_.backdrop});
        }
        around.sphere_map = to_index(contents_.sphere_map);
        around.patterns = scene_.pattern_mask;
        set(Surroundings::styled, scene_.pattern_mask != 0 || contents_.sphere_map);
        need((around.flags & Surroundings::styled) != 0 ? Effects::styles : Effects::none);
    }

    void add_node(std::size_t index) {
        const source::Node& node = scene_.nodes[index];
        const Rounder fixed{"the transform of " + label(scene_, index)};
        const glm::dquat& q = node.rotation;
        NodeRecord record{.parent = to_index(node.parent),
                          .flags = static_cast<std::uint8_t>((node.visible ? 0 : NodeRecord::hidden) |
                                                             (node.pickable ? 0 : NodeRecord::unpickable)),
                          .name = write_name(file_, node.name),
                          .id = node.id,
                          .scope = node.scope,
                          .alpha = stored_level(node.alpha),
                          .translation = fixed(node.translation),
                          .rotation = {fixed(q.x), fixed(q.y), fixed(q.z), fixed(q.w)},
                          .scale = fixed(node.scale)};
        std::tie(record.kind, record.content) = add_content(index);
        if (node.mesh) {
            record.key = depth_key(scene_, scene_.meshes[*node.mesh]);
        }
        need(record.alpha != 255 ? effects_for(source::Property::alpha) : Effects::none);
        nodes_.push_back(record);
        if (node.sun && header_.surroundings.sun == no_index) {
            header_.surroundings.sun = to_index(index);
        }
        if (const std::optional<source::Alignment>& aims = node.alignment) {
            alignments_.push_back({to_index(index), to_index(aims->z.node), to_index(aims->y.node),
                                   static_cast<Aim::Target>(aims->z.target),
                                   static_cast<Aim::Target>(aims->y.target)});
        }
    }

    std::pair<Kind, std::uint32_t> add_content(std::size_t index) {
        const source::Node& node = scene_.nodes[index];
        if (const std::optional<std::size_t> shown = contents_.shown[index]) {
            return node.skin ? std::pair{Kind::deformed, add_skin(index, scene_.skins[*node.skin], *shown)}
                             : std::pair{Kind::mesh, to_index(shown)};
        }
        if (node.mesh && scene_.meshes[*node.mesh].triangles.empty()) {
            return {Kind::primitives, add_primitives(scene_.meshes[*node.mesh])};
        }
        if (node.sprite) {
            return {Kind::sprite, add_sprite(index, *node.sprite)};
        }
        if (node.camera) {
            const Rounder fixed{"the camera of " + label(scene_, index)};
            return {Kind::camera, add(cameras_, to_record(*node.camera, settings_.least_aspect, fixed))};
        }
        if (node.light) {
            need(Effects::lamps | Effects::tinted_textures |
                 (node.scope != ~0U ? Effects::styles : Effects::none));
            return {Kind::light,
                    add(lights_, to_record(*node.light, {"the light of " + label(scene_, index)}))};
        }
        return {Kind::group, 0};
    }

    std::uint32_t add_skin(std::size_t index, const source::Skin& skin, std::size_t deformation) {
        const Rounder fixed{"the skin of " + label(scene_, index)};
        const std::vector<double> reaches = joint_reaches(scene_, index);
        const std::vector<std::size_t>& joints = contents_.deformed[deformation].joints;
        std::vector<Fixed>& most = reaches_[deformation].of_bones;
        most.resize(joints.size(), 0);
        std::vector<std::uint32_t> bones;
        for (std::size_t bone = 0; bone < joints.size(); ++bone) {
            bones.push_back(to_index(skin.joints[joints[bone]].node));
            most[bone] = std::max(most[bone], fixed(reaches[joints[bone]] * 1.001) + Fixed::from_raw(16));
        }
        std::vector<Fixed> weights;
        for (const double weight : scene_.nodes[index].morph_weights) {
            weights.push_back(fixed(weight));
        }
        reaches_[deformation].target_count = to_index(weights.size());
        return add(skins_, {to_index(deformation), file_.append(bones), file_.append(weights)});
    }

    std::uint32_t add_primitives(const source::Mesh& mesh) {
        const Rounder fixed{"a point or line of mesh '" + mesh.name + "'"};
        std::vector<Vec3> positions;
        std::vector<Colour> colours;
        std::vector<std::uint8_t> alphas;
        for_each_corner(mesh, [&](const source::Vertex& corner) {
            positions.push_back(fixed(corner.position));
            colours.push_back(stored_colour(corner.colour));
            alphas.push_back(stored_level(corner.alpha));
        });
        // One entry stands for all.
        const auto write = [&](auto& each) {
            each.resize(std::ranges::count(each, each.front()) == std::ssize(each) ? 1 : each.size());
            return file_.append(each);
        };
        Material material = contents_.looks.at(only_material(mesh));
        material.tint = Tint::corner_rgba;
        need(material);
        return add(primitives_, {.material = material,
                                 .kind = mesh.lines.empty() ? Primitive::points : Primitive::lines,
                                 .positions = file_.append(positions),
                                 .colours = write(colours),
                                 .alphas = write(alphas)});
    }

    std::uint32_t add_sprite(std::size_t index, const source::Sprite& sprite) {
        const Rounder fixed{"the sprite of " + label(scene_, index)};
        const Material& material = contents_.looks.at(sprite.material);
        need(material);
        return add(sprites_, {.material = material,
                              .measure = sprite.scaled ? SpriteSize::world : SpriteSize::pixels,
                              .size = sprite.scaled ? Vec2{1, 1}
                                                    : Vec2{fixed(std::abs(sprite.crop.width)),
                                                           fixed(std::abs(sprite.crop.height))},
                              .crop = stored_crop(scene_, source::Property::sprite_crop, index)});
    }

    void mark_driven_nodes() {
        for (const source::Clip& clip : scene_.clips) {
            for (const source::Track& track : clip.tracks) {
                need(effects_for(track.property));
                if (subject_of(track.property) == source::Subject::material) {
                    NodeRecord& node = nodes_[track.node];
                    node.tint = stored_colour(scene_.materials[track.material].tint);
                    node.flags |= track.property >= source::Property::ambient ? NodeRecord::coated : 0;
                }
            }
        }
    }

    void write_deformations() {
        std::vector<DeformationRecord> records;
        for (const DeformedMesh& deformed : contents_.deformed) {
            const Reaches& reaches = reaches_[records.size()];
            records.push_back({to_index(contents_.mesh_of_deformed(records.size())), deformed.rigid_count,
                               reaches.target_count, file_.append(deformed.runs),
                               file_.append(deformed.influences, cache_line),
                               file_.append(reaches.of_bones)});
        }
        header_.deformations = file_.append(records);
    }

    /// Over all the nodes that share a deformation.
    struct Reaches {
        std::vector<Fixed> of_bones;
        std::uint32_t target_count = 0;
    };

    const source::Scene& scene_;
    const Contents& contents_;
    const Settings& settings_;
    File file_;
    Header header_;
    std::vector<NodeRecord> nodes_;
    std::vector<SkinRecord> skins_;
    std::vector<SpriteRecord> sprites_;
    std::vector<PrimitivesRecord> primitives_;
    std::vector<CameraRecord> cameras_;
    std::vector<LightRecord> lights_;
    std::vector<AlignmentRecord> alignments_;
    std::vector<Reaches> reaches_;
};

} // namespace

std::vector<std::byte> write_asset(const source::Scene& scene, const Contents& contents,
                                   const Settings& settings) {
    return Writer{scene, contents, settings}.write();
}

} // namespace daub::compile
