// The objects of an M3G file as a scene.
#include "import/formats.hpp"
#include "import/m3g_mesh.hpp"

namespace daub::import {
namespace m3g {
namespace {

using source::Property;

class Converter {
public:
    Converter(const File& file, Builder& builder)
        : file_{file}, builder_{builder}, scene_{builder.scene}, clips_{builder}, looks_{file, builder,
                                                                                         clips_} {}

    void run() {
        const World* world = add_roots();
        if (nodes_.empty()) {
            show_images();
            return;
        }
        add_meshes(nodes_, numbers_, looks_, builder_);
        const std::vector<glm::dmat4> rest = source::rest_pose(scene_);
        for (const Node* node : nodes_) {
            add_contents(*node, rest[numbers_.at(node)]);
            add_alignment(*node);
        }
        if (world != nullptr && world->background != nullptr && world->background->clears) {
            add_background(*world->background);
        }
        clips_.finish();
    }

private:
    // Returns the first World, if there is one.
    const World* add_roots() {
        const World* world = nullptr;
        for (const Object* object : file_.objects) {
            world = world != nullptr ? world : dynamic_cast<const World*>(object);
        }
        if (world != nullptr) {
            add_tree(*world);
        }
        for (const Object* object : file_.objects) {
            const auto* node = dynamic_cast<const Node*>(object);
            if (node == nullptr || node->has_parent || node == world) {
                continue;
            }
            const std::size_t first = scene_.nodes.size();
            add_tree(*node);
            if (world != nullptr && node != world->camera) {
                scene_.nodes[first].visible = false;
                builder_.warn("nodes outside the first World are kept, but hidden");
            }
        }
        if (world != nullptr && world->camera != nullptr) {
            if (!numbers_.contains(world->camera)) {
                add_tree(*world->camera);
            }
            scene_.active_camera = numbers_.at(world->camera);
        }
        return world;
    }

    void add_tree(const Node& root) {
        // An explicit stack, because a chain of nodes may be deeper than the call stack.
        std::vector<std::pair<const Node*, std::optional<std::size_t>>> pending{{&root, std::nullopt}};
        while (!pending.empty()) {
            const auto [node, parent] = pending.back();
            pending.pop_back();
            const std::size_t number = add_node(*node, parent);
            numbers_[node] = number;
            nodes_.push_back(node);
            std::for_each(node->children.rbegin(), node->children.rend(),
                          [&](const Node* child) { pending.emplace_back(child, number); });
        }
    }

    static bool aligns(const Node& node) {
        return node.z_aim.target != source::Aim::Target::none ||
               node.y_aim.target != source::Aim::Target::none;
    }

    std::size_t add_node(const Node& given, std::optional<std::size_t> parent) {
        source::Node node = given.common;
        node.name = given.id != 0 ? join("id", given.id) : "";
        node.parent = parent;
        // A World's own transform has no effect.
        if (dynamic_cast<const World*>(&given) != nullptr) {
            return builder_.add_node(node);
        }
        const bool has_matrix = given.matrix != glm::dmat4{1};
        if (has_matrix && !given.moves() && !aligns(given)) {
            return builder_.add_node(node, given.whole_transform());
        }
        // What changes must be a node of its own, outside the matrix.
        source::Node moving = has_matrix ? source::Node{} : node;
        moving.parent = parent;
        moving.translation = given.translation;
        moving.rotation = given.rotation;
        moving.scale = given.scale;
        const std::size_t number = builder_.add_node(moving);
        moving_[&given] = number;
        clips_.connect(given, Target::translation, Property::translation, number);
        clips_.connect(given, Target::orientation, Property::rotation, number);
        clips_.connect(given, Target::scale, Property::scale, number);
        node.parent = number;
        return has_matrix ? builder_.add_node(node, given.matrix) : number;
    }

    void add_contents(const Node& given, const glm::dmat4& world) {
        const std::size_t number = numbers_.at(&given);
        source::Node& node = scene_.nodes[number];
        const auto connect = [&](Target target, Property property) {
            clips_.connect(given, target, property, number);
        };
        connect(Target::alpha, Property::alpha);
        connect(Target::visibility, Property::visible);
        connect(Target::pickability, Property::pickable);
        if (!node.mesh) {
            node.morph_weights.clear();
        }
        for (std::size_t i = 0; i < node.morph_weights.size(); ++i) {
            clips_.connect(given, Target::morph_weights, Property::morph_weight, number, i);
        }
        if (const auto* camera = dynamic_cast<const Camera*>(&given)) {
            fit_camera(*camera, world, *node.camera);
            connect(Target::field_of_view, Property::field_of_view);
            connect(Target::near_distance, Property::near_distance);
            connect(Target::far_distance, Property::far_distance);
        }
        if (node.light) {
            connect(Target::colour, Property::light_colour);
            connect(Target::intensity, Property::light_intensity);
            connect(Target::spot_angle, Property::spot_angle);
            connect(Target::spot_exponent, Property::spot_exponent);
        }
        const auto* sprite = dynamic_cast<const Sprite3D*>(&given);
        if (const auto material = sprite != nullptr ? looks_.for_sprite(*sprite) : std::nullopt) {
            node.sprite = sprite->sprite;
            node.sprite->material = *material;
            connect(Target::crop, Property::sprite_crop);
        }
    }

    // M3G measures a camera's lengths in its own scaled space, and glTF in the world.
    void fit_camera(const Camera& given, const glm::dmat4& world, source::Camera& camera) {
        if (given.approximated) {
            builder_.warn("a camera's own projection matrix becomes the nearest centred one");
        }
        const double scale = glm::length(world[2]);
        if (scale > 0 && std::abs(scale - 1) > 1e-3) {
            camera.height *= scale;
            camera.near_distance *= scale;
            if (camera.far_distance) {
                *camera.far_distance *= scale;
            }
        }
    }

    void add_alignment(const Node& given) {
        if (!aligns(given) || !moving_.contains(&given)) {
            return;
        }
        // A reference to a descendant is the only kind that leads back to the node, since references point
        // backwards. Descendants follow it in the scene, up to its last child's last child.
        const Node* last = &given;
        while (!last->children.empty()) {
            builder_.influences.spend(1);
            last = last->children.back();
        }
        const auto convert = [&](const Node::Aim& aim) {
            if (aim.target == source::Aim::Target::none || aim.node == nullptr) {
                return source::Aim{aim.target};
            }
            const auto found = numbers_.find(aim.node);
            if (found == numbers_.end() ||
                (found->second >= numbers_.at(&given) && found->second <= numbers_.at(last))) {
                refuse("a node is aligned to one below itself or outside the scene");
            }
            return source::Aim{aim.target, found->second};
        };
        scene_.nodes[moving_.at(&given)].alignment =
            source::Alignment{convert(given.z_aim), convert(given.y_aim)};
    }

    void add_background(const Background& given) {
        source::Background& background = scene_.background.emplace(given.background);
        clips_.connect(given, Target::colour, Property::background_colour);
        if (given.image != nullptr && background.crop.width * background.crop.height > 0) {
            background.image = looks_.use_image(*given.image);
            clips_.connect(given, Target::crop, Property::background_crop);
        }
    }

    // A file of textures alone shows them as a square of cards.
    void show_images() {
        const std::vector<Image2D*> images = file_.every<Image2D>();
        if (images.empty()) {
            refuse("the M3G file holds no nodes and no images");
        }
        builder_.warn("the file holds no nodes, so its images are shown on cards");
        const auto columns = static_cast<std::size_t>(std::ceil(std::sqrt(images.size())));
        for (std::size_t i = 0; i < images.size(); ++i) {
            source::Material material;
            material.image = looks_.use_image(*images[i]);
            material.lit = false;
            material.double_sided = true;
            material.alpha_cutoff = images[i]->has_alpha ? std::optional{0.5} : std::nullopt;
            const std::size_t look = builder_.add_material(material);
            const auto corner = [](double u, double v) {
                return source::Vertex{{u, -v, 0}, {0, 0, 1}, {u, v}};
            };
            source::Node card;
            card.translation = glm::dvec3{i % columns, i / columns, 0} * glm::dvec3{1.125, -1.125, 0};
            card.mesh = scene_.meshes.size();
            builder_.add_node(card);
            scene_.meshes.push_back({"",
                                     {{{corner(0, 0), corner(0, 1), corner(1, 1)}, look},
                                      {{corner(0, 0), corner(1, 1), corner(1, 0)}, look}}});
        }
    }

    const File& file_;
    Builder& builder_;
    source::Scene& scene_;
    Clips clips_;
    Looks looks_;
    std::vector<const Node*> nodes_; // In the scene's order.
    NodeNumbers numbers_;
    NodeNumbers moving_; // The scene's node that has a node's own translation, rotation and scale.
};

void replace_placeholders(const File& file, Job& job) {
    std::size_t left = 0;
    for (Image2D* image : file.every<Image2D>()) {
        if (image->is_placeholder && job.textures_used < job.options.textures.size()) {
            set_picture(*image, read_image(job.options.textures[job.textures_used++]));
        } else if (image->is_placeholder) {
            ++left;
        }
    }
    if (left != 0) {
        job.builder.warn(left,
                         left == 1 ? " image looks like a placeholder" : " images look like placeholders",
                         "; give the real ones in order with --texture");
    }
}

} // namespace
} // namespace m3g

void read_m3g(Job& job) {
    const m3g::File file = m3g::parse_file(job.bytes, job.path, job.folder);
    m3g::replace_placeholders(file, job);
    m3g::Converter{file, job.builder}.run();
}

} // namespace daub::import
