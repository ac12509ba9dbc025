// A tree of nodes: models, their animation, and picking.
//
// Nodes live where the caller puts them, and must not be copied or moved. Every kind has a member `node` for
// the functions that take any node, and a model also has `scene`.
#pragma once

#include <daub/c/assets.h>

DAUB_BEGIN_C

/// A group. It scales, then rotates, then translates its own space into its parent's.
typedef struct daub_node {
    DAUB_STORAGE(8, 144) opaque;
} daub_node;

typedef union daub_mesh_node {
    daub_node node;
    DAUB_STORAGE(32, 256) opaque;
} daub_mesh_node;

typedef union daub_sprite_node {
    daub_node node;
    DAUB_STORAGE(16, 232) opaque;
} daub_sprite_node;

typedef union daub_camera_node {
    daub_node node;
    DAUB_STORAGE(8, 168) opaque;
} daub_camera_node;

typedef union daub_light_node {
    daub_node node;
    DAUB_STORAGE(8, 200) opaque;
} daub_light_node;

/// The root of a tree, with what it is seen through and against. Under another scene it is only a group.
typedef union daub_scene {
    daub_node node;
    DAUB_STORAGE(20, 336) opaque;
} daub_scene;

/// One instance of an asset, with its camera, sun, fog and background. Draw it as a scene, or add it to one.
typedef union daub_model {
    daub_node node;
    daub_scene scene;
    DAUB_STORAGE(36, 400) opaque;
} daub_model;

void daub_group_init(daub_node* node);
/// The mesh is not copied. `style` may be null, and is copied.
void daub_mesh_node_init(daub_mesh_node* node, const daub_mesh* mesh);
void daub_mesh_node_set_style(daub_mesh_node* node, const daub_style* style);
void daub_sprite_node_init(daub_sprite_node* node, const daub_look* look, const daub_sprite* sprite,
                           daub_sprite_size size);
/// The camera's pose becomes the node's transform.
void daub_camera_node_init(daub_camera_node* node, const daub_camera* camera);
/// The lamp is in the node's own space.
void daub_light_node_init(daub_light_node* node, const daub_lamp* lamp);
void daub_scene_init(daub_scene* scene);

/// What an instance needs besides the daub_model itself, at any alignment.
size_t daub_model_bytes(const daub_asset* asset);
/// These give null, or one line that says why the model is empty. `memory` must outlive it. A program that
/// calls only the second links no skinning or morphing, and refuses assets that need them.
const char* daub_model_init(daub_model* model, const daub_asset* asset, void* memory, size_t bytes);
const char* daub_model_init_rigid(daub_model* model, const daub_asset* asset, void* memory, size_t bytes);

/// Takes a node of any kind from its parent and lets go of its children. Call it before reusing the memory of
/// a node whose relatives live on. It is not for the nodes that a model made.
void daub_node_destroy(daub_node* node);

/// Takes `child` from any other parent and makes it the last. False if it is `parent` or above it.
bool daub_node_add(daub_node* parent, daub_node* child);
void daub_node_detach(daub_node* node);

/// These give null if there is none.
daub_node* daub_node_parent(const daub_node* node);
daub_node* daub_node_first_child(const daub_node* node);
daub_node* daub_node_next_sibling(const daub_node* node);
/// Walks the tree under `top`, parents first.
daub_node* daub_node_next(const daub_node* node, const daub_node* top);
daub_node* daub_node_find(daub_node* top, const char* name);
daub_node* daub_node_find_id(daub_node* top, uint32_t id);

daub_vec3 daub_node_translation(const daub_node* node);
daub_quat daub_node_rotation(const daub_node* node);
daub_vec3 daub_node_scale(const daub_node* node);
void daub_node_set_translation(daub_node* node, daub_vec3 translation);
void daub_node_set_rotation(daub_node* node, daub_quat rotation);
void daub_node_set_scale(daub_node* node, daub_vec3 scale);

/// To the parent's space. Setting it drops any shear.
daub_transform daub_node_transform(const daub_node* node);
void daub_node_set_transform(daub_node* node, daub_transform to_parent);
/// To the space that the root lies in. It is always current.
daub_transform daub_node_world(const daub_node* node);

/// The name is not copied.
const char* daub_node_name(const daub_node* node);
void daub_node_set_name(daub_node* node, const char* name);
uint32_t daub_node_id(const daub_node* node);
void daub_node_set_id(daub_node* node, uint32_t id);
/// A camera sees, a light lights and a search finds what shares a bit with its own. Not inherited.
void daub_node_set_scope(daub_node* node, uint32_t scope);

/// These reach everything below. A tint or an alpha needs DAUB_EFFECT_STYLES.
bool daub_node_visible(const daub_node* node);
void daub_node_set_visible(daub_node* node, bool visible);
void daub_node_set_pickable(daub_node* node, bool pickable);
void daub_node_set_tint(daub_node* node, daub_colour tint, uint8_t alpha);

enum { DAUB_NO_BILLBOARD, DAUB_BILLBOARD, DAUB_UPRIGHT_BILLBOARD };
/// Keeps it parallel to the screen, or turns it towards the camera about Y only.
void daub_node_set_billboard(daub_node* node, int kind);

/// Null if it shows no mesh.
const daub_mesh* daub_node_mesh(const daub_node* node);
/// For a node that shows a rigid mesh. Also call it after the mesh's bounds change.
void daub_node_set_mesh(daub_node* node, const daub_mesh* mesh);
/// For a mesh, a sprite, or all the parts of a model.
void daub_node_set_options(daub_node* node, daub_draw_options options);
/// Sets what a clip could: a field of view, a light's colour, a sprite's crop and so on. `element` chooses a
/// morph target. A node that lacks the property is left alone.
void daub_node_set_property(daub_node* node, daub_property property, daub_value value, size_t element);

/// Replaces all of its pass. A camera node or a sun still comes first. Lamps are not copied.
void daub_scene_set_pass(daub_scene* scene, const daub_pass* pass);
/// These also take the place of any camera node or sun, such as a model's own.
void daub_scene_set_camera(daub_scene* scene, const daub_camera* camera);
void daub_scene_set_light(daub_scene* scene, daub_light light);
/// Null stands for none in these. A node that is no camera counts as null.
void daub_scene_set_camera_node(daub_scene* scene, daub_node* camera);
void daub_scene_set_fog(daub_scene* scene, const daub_fog* fog);
void daub_scene_set_background(daub_scene* scene, const daub_colour* background);
void daub_scene_set_viewport(daub_scene* scene, const daub_rect* viewport);

/// A picture behind everything, stretched over the view.
typedef struct daub_backdrop {
    daub_texture texture;
    daub_vec2 corner, size; ///< The texture coordinates that the view shows. Move the corner to scroll.
    bool repeats_across, repeats_down;
} daub_backdrop;

void daub_scene_set_backdrop(daub_scene* scene, const daub_backdrop* backdrop);

/// The camera that drawing uses.
daub_camera daub_scene_view(const daub_scene* scene, daub_size picture);
/// Starts a frame and queues the tree. The renderer then takes further draws, or a flush.
void daub_scene_draw(daub_scene* scene, daub_renderer* renderer, daub_panel panel);
/// The same as a further pass of a frame that has begun.
void daub_scene_draw_over(daub_scene* scene, daub_renderer* renderer, daub_size picture);
/// Queues a branch in the present pass, whose camera this should be. It neither aligns nor looks for lights.
void daub_draw_node(daub_renderer* renderer, const daub_node* top, const daub_camera* camera,
                    daub_size picture);

/// In the asset's order, as the generated constants count them. Null past the end.
daub_node* daub_model_node(const daub_model* model, size_t index);
daub_node* daub_model_camera(const daub_model* model, size_t index);

/// Blends up to 8 controllers by their weights. What they leave alone goes back to rest.
void daub_model_animate(daub_model* model, const daub_controller* controllers, size_t count, daub_fixed now);

/// Shared by its meshes. From the first call of either on, they need DAUB_EFFECT_STYLES.
daub_style daub_model_style(daub_model* model);
void daub_model_set_style(daub_model* model, const daub_style* style);

typedef struct daub_ray {
    daub_vec3 origin;
    daub_vec3 direction; ///< Of any length but 0.
    daub_fixed reach;    ///< DAUB_FIXED_MAX for no limit.
} daub_ray;

/// From the near plane to the far one, through a point in pixels.
daub_ray daub_ray_through(const daub_camera* camera, daub_size picture, daub_vec2 pixel);

typedef struct daub_hit {
    daub_node* node; ///< Null for a miss.
    daub_fixed distance;
    daub_vec3 point, normal;
    daub_vec2 uv;
    uint32_t face;
    bool approximate; ///< There was no room to pose this deformed mesh, so a box stood for it.
} daub_hit;

#define DAUB_ANY_SCOPE UINT32_C(0xFFFFFFFF)

typedef struct daub_pick_options {
    uint32_t scope;
    void* scratch; ///< 16 bytes for each vertex of the largest deformed mesh, and 3 more. It may be null.
    size_t scratch_bytes;
} daub_pick_options;

/// The nearest front face at or under `top`. The second finds sprites too. `options` may be null.
daub_hit daub_pick(daub_node* top, daub_ray ray, const daub_pick_options* options);
daub_hit daub_pick_pixel(daub_node* top, const daub_camera* camera, daub_size picture, daub_vec2 pixel,
                         const daub_pick_options* options);

/// Round the meshes at or under `top`. False if there are none.
bool daub_world_bounds(const daub_node* top, daub_box* bounds);

/// The first mesh at or under `top` whose bounds the shape overlaps, or null. `after` is null at first; to
/// find them all, pass each result back.
daub_node* daub_find_in_sphere(daub_node* top, daub_sphere sphere, uint32_t scope, const daub_node* after);
daub_node* daub_find_in_box(daub_node* top, daub_box box, daub_transform box_to_world, uint32_t scope,
                            const daub_node* after);

DAUB_END_C
