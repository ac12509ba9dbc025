#include "c/twins.hpp"

using namespace daub;
using namespace daub::c;

namespace {

PickOptions pick_options_of(const daub_pick_options* options) {
    if (options == nullptr) {
        return {};
    }
    return {options->scope, bytes_at(options->scratch, options->scratch_bytes)};
}

/// Of any kind.
daub_node* node_to_c(Node* node) {
    return to_c(node);
}

} // namespace

void daub_group_init(daub_node* node) {
    construct(node);
}

void daub_mesh_node_init(daub_mesh_node* node, const daub_mesh* mesh) {
    construct(node, *cpp(mesh));
}

void daub_mesh_node_set_style(daub_mesh_node* node, const daub_style* style) {
    StyledMeshNode& own = *cpp(node);
    own.own_style = style != nullptr ? style_of(*style) : Style{};
    own.style = style != nullptr ? &own.own_style : nullptr;
}

void daub_sprite_node_init(daub_sprite_node* node, const daub_look* look, const daub_sprite* sprite,
                           daub_sprite_size size) {
    construct(node, look_of(*look), *cpp(sprite), SpriteSize{size});
}

void daub_camera_node_init(daub_camera_node* node, const daub_camera* camera) {
    construct(node, *cpp(camera));
}

void daub_light_node_init(daub_light_node* node, const daub_lamp* lamp) {
    construct(node, *cpp(lamp));
}

void daub_scene_init(daub_scene* scene) {
    construct(scene);
}

size_t daub_model_bytes(const daub_asset* asset) {
    return Model::memory_bytes(asset_of(asset));
}

const char* daub_model_init(daub_model* model, const daub_asset* asset, void* memory, size_t bytes) {
    return construct(model, asset_of(asset), bytes_at(memory, bytes)).fault();
}

const char* daub_model_init_rigid(daub_model* model, const daub_asset* asset, void* memory, size_t bytes) {
    return construct(model, asset_of(asset), bytes_at(memory, bytes), no_deforming).fault();
}

void daub_node_destroy(daub_node* node) {
    // No other kind has more to undo than its base.
    if (auto* const model = cpp(node)->as<Model>()) {
        model->~Model();
    } else {
        cpp(node)->~Node();
    }
}

bool daub_node_add(daub_node* parent, daub_node* child) {
    return cpp(parent)->add(*cpp(child));
}

void daub_node_detach(daub_node* node) {
    cpp(node)->detach();
}

daub_node* daub_node_parent(const daub_node* node) {
    return to_c(cpp(node)->parent());
}

daub_node* daub_node_first_child(const daub_node* node) {
    return to_c(cpp(node)->first_child());
}

daub_node* daub_node_next_sibling(const daub_node* node) {
    return to_c(cpp(node)->next_sibling());
}

daub_node* daub_node_next(const daub_node* node, const daub_node* top) {
    return to_c(cpp(node)->next(*cpp(top)));
}

daub_node* daub_node_find(daub_node* top, const char* name) {
    return to_c(cpp(top)->find(name));
}

daub_node* daub_node_find_id(daub_node* top, uint32_t id) {
    return to_c(cpp(top)->find_id(id));
}

daub_vec3 daub_node_translation(const daub_node* node) {
    return to_c(cpp(node)->translation());
}

daub_quat daub_node_rotation(const daub_node* node) {
    return to_c(cpp(node)->rotation());
}

daub_vec3 daub_node_scale(const daub_node* node) {
    return to_c(cpp(node)->scale());
}

void daub_node_set_translation(daub_node* node, daub_vec3 translation) {
    cpp(node)->set_translation(cpp(translation));
}

void daub_node_set_rotation(daub_node* node, daub_quat rotation) {
    cpp(node)->set_rotation(cpp(rotation));
}

void daub_node_set_scale(daub_node* node, daub_vec3 scale) {
    cpp(node)->set_scale(cpp(scale));
}

daub_transform daub_node_transform(const daub_node* node) {
    return to_c(cpp(node)->transform());
}

void daub_node_set_transform(daub_node* node, daub_transform to_parent) {
    cpp(node)->set_transform(*cpp(&to_parent));
}

daub_transform daub_node_world(const daub_node* node) {
    return to_c(cpp(node)->world());
}

const char* daub_node_name(const daub_node* node) {
    return cpp(node)->name;
}

void daub_node_set_name(daub_node* node, const char* name) {
    cpp(node)->name = name;
}

uint32_t daub_node_id(const daub_node* node) {
    return cpp(node)->id;
}

void daub_node_set_id(daub_node* node, uint32_t id) {
    cpp(node)->id = id;
}

void daub_node_set_scope(daub_node* node, uint32_t scope) {
    cpp(node)->scope = scope;
}

bool daub_node_visible(const daub_node* node) {
    return cpp(node)->visible;
}

void daub_node_set_visible(daub_node* node, bool visible) {
    cpp(node)->visible = visible;
}

void daub_node_set_pickable(daub_node* node, bool pickable) {
    cpp(node)->pickable = pickable;
}

void daub_node_set_tint(daub_node* node, daub_colour tint, uint8_t alpha) {
    cpp(node)->tint = cpp(tint);
    cpp(node)->alpha = alpha;
}

void daub_node_set_billboard(daub_node* node, int kind) {
    const Alignment* const turned = kind == DAUB_UPRIGHT_BILLBOARD ? &upright_billboard : &billboard;
    cpp(node)->set_alignment(kind != DAUB_NO_BILLBOARD ? turned : nullptr);
}

const daub_mesh* daub_node_mesh(const daub_node* node) {
    const auto* const shown = cpp(node)->as<MeshNode>();
    return shown != nullptr ? to_c(&shown->mesh()) : nullptr;
}

void daub_node_set_mesh(daub_node* node, const daub_mesh* mesh) {
    if (auto* const shown = cpp(node)->as<MeshNode>()) {
        shown->set_mesh(*cpp(mesh));
    }
}

void daub_node_set_options(daub_node* node, daub_draw_options options) {
    Node& own = *cpp(node);
    if (auto* const model = own.as<Model>()) {
        model->set_options(cpp(options));
    } else if (auto* const mesh = own.as<MeshNode>()) {
        mesh->options = cpp(options);
    } else if (auto* const sprite = own.as<SpriteNode>()) {
        sprite->options = cpp(options);
    } else if (auto* const primitives = own.as<PrimitivesNode>()) {
        primitives->options = cpp(options);
    }
}

void daub_node_set_property(daub_node* node, daub_property property, daub_value value, size_t element) {
    set_property(*cpp(node), Property{property}, cpp(value), element);
}

void daub_scene_set_pass(daub_scene* scene, const daub_pass* pass) {
    cpp(scene)->pass = pass_of(*pass);
}

void daub_scene_set_camera(daub_scene* scene, const daub_camera* camera) {
    cpp(scene)->pass.camera = *cpp(camera);
    cpp(scene)->camera = nullptr;
}

void daub_scene_set_light(daub_scene* scene, daub_light light) {
    cpp(scene)->pass.light = cpp(light);
    cpp(scene)->sun = nullptr;
}

void daub_scene_set_camera_node(daub_scene* scene, daub_node* camera) {
    cpp(scene)->camera = camera != nullptr ? cpp(camera)->as<CameraNode>() : nullptr;
}

void daub_scene_set_fog(daub_scene* scene, const daub_fog* fog) {
    cpp(scene)->pass.fog = optional(fog);
}

void daub_scene_set_background(daub_scene* scene, const daub_colour* background) {
    cpp(scene)->pass.background = optional(background);
}

void daub_scene_set_viewport(daub_scene* scene, const daub_rect* viewport) {
    cpp(scene)->pass.viewport = optional(viewport);
}

void daub_scene_set_backdrop(daub_scene* scene, const daub_backdrop* backdrop) {
    cpp(scene)->backdrop = backdrop == nullptr
                               ? Backdrop{}
                               : Backdrop{cpp(backdrop->texture), cpp(backdrop->corner), cpp(backdrop->size),
                                          backdrop->repeats_across, backdrop->repeats_down};
}

daub_camera daub_scene_view(const daub_scene* scene, daub_size picture) {
    return to_c(cpp(scene)->view(cpp(picture)));
}

void daub_scene_draw(daub_scene* scene, daub_renderer* renderer, daub_panel panel) {
    cpp(scene)->draw(*cpp(renderer), cpp(panel));
}

void daub_scene_draw_over(daub_scene* scene, daub_renderer* renderer, daub_size picture) {
    cpp(scene)->draw_over(*cpp(renderer), cpp(picture));
}

void daub_draw_node(daub_renderer* renderer, const daub_node* top, const daub_camera* camera,
                    daub_size picture) {
    draw(*cpp(renderer), *cpp(top), {*cpp(camera), cpp(picture)});
}

daub_node* daub_model_node(const daub_model* model, size_t index) {
    const std::span<Node* const> nodes = cpp(model)->nodes();
    return index < nodes.size() ? to_c(nodes[index]) : nullptr;
}

daub_node* daub_model_camera(const daub_model* model, size_t index) {
    return node_to_c(cpp(model)->camera_at(index));
}

void daub_model_animate(daub_model* model, const daub_controller* controllers, size_t count, daub_fixed now) {
    cpp(model)->animate(cpp(controllers, count), fixed(now));
}

daub_style daub_model_style(daub_model* model) {
    return style_to_c(cpp(model)->style());
}

void daub_model_set_style(daub_model* model, const daub_style* style) {
    cpp(model)->style() = style_of(*style);
}

daub_ray daub_ray_through(const daub_camera* camera, daub_size picture, daub_vec2 pixel) {
    return to_c(ray_through(*cpp(camera), cpp(picture), cpp(pixel)));
}

daub_hit daub_pick(daub_node* top, daub_ray ray, const daub_pick_options* options) {
    return to_c(pick(*cpp(top), cpp(ray), pick_options_of(options)).value_or(Hit{}));
}

daub_hit daub_pick_pixel(daub_node* top, const daub_camera* camera, daub_size picture, daub_vec2 pixel,
                         const daub_pick_options* options) {
    return to_c(
        pick(*cpp(top), *cpp(camera), cpp(picture), cpp(pixel), pick_options_of(options)).value_or(Hit{}));
}

bool daub_world_bounds(const daub_node* top, daub_box* bounds) {
    return deliver(world_bounds(*cpp(top)), bounds);
}

daub_node* daub_find_in_sphere(daub_node* top, daub_sphere sphere, uint32_t scope, const daub_node* after) {
    return node_to_c(find_overlap(*cpp(top), cpp(sphere), scope, cpp(after)));
}

daub_node* daub_find_in_box(daub_node* top, daub_box box, daub_transform box_to_world, uint32_t scope,
                            const daub_node* after) {
    return node_to_c(find_overlap(*cpp(top), OrientedBox{cpp(box), cpp(box_to_world)}, scope, cpp(after)));
}
