// Cameras, lights and passes; queueing a frame and painting it.
#pragma once

#include <daub/c/meshes.h>

DAUB_BEGIN_C

/// Looks down its pose's -Z, with +Y at the top of the picture.
typedef struct daub_camera {
    daub_transform pose;
    daub_fixed half_height; ///< Of the view: at a distance of 1 in perspective, and everywhere in parallel.
    daub_fixed near_distance, far_distance;
    bool is_parallel;
} daub_camera;

/// It sees from 0.1 units to 1000.
daub_camera daub_perspective(daub_transform pose, daub_angle vertical_field_of_view);
/// It sees from 0 units to 1000. `height` is how much of the world the picture shows.
daub_camera daub_parallel(daub_transform pose, daub_fixed height);

/// Gives x and y in pixels, and z along the view. False if the point is nearer or farther than the camera
/// sees.
bool daub_project(const daub_camera* camera, daub_size picture, daub_vec3 point,
                  daub_vec3* pixel_and_distance);
daub_vec3 daub_unproject(const daub_camera* camera, daub_size picture, daub_vec3 pixel_and_distance);

/// A white sun.
typedef struct daub_light {
    daub_vec3 direction; ///< The way the light travels, of any length.
    daub_fixed ambient;  ///< From 0 to 1.
} daub_light;

daub_light daub_default_light(void);

enum { DAUB_LAMP_AMBIENT, DAUB_LAMP_DIRECTIONAL, DAUB_LAMP_POINT, DAUB_LAMP_SPOT };

/// A coloured light. It needs DAUB_EFFECT_LAMPS.
typedef struct daub_lamp {
    uint8_t kind;
    daub_colour colour;
    daub_fixed intensity;
    daub_vec3 position;
    daub_vec3 direction;
    daub_vec3 attenuation; ///< At a distance d, the light is divided by x + y x d + z x d x d.
    daub_angle spot_angle; ///< From the axis to the edge of the cone.
    uint8_t spot_exponent;
    uint32_t scope;
} daub_lamp;

/// White and directional, down -Z.
daub_lamp daub_default_lamp(void);

typedef struct daub_fog {
    daub_colour colour;
    bool is_exponential;
    daub_fixed near_distance, far_distance;
} daub_fog;

daub_fog daub_linear_fog(daub_colour colour, daub_fixed near_distance, daub_fixed far_distance);
daub_fog daub_exponential_fog(daub_colour colour, daub_fixed density);

/// What decides which of two meshes shows: their depths, or more cheaply the order in which they were queued.
enum { DAUB_ORDER_EXACT, DAUB_ORDER_AS_QUEUED };

/// One camera's part of a frame. Its pointers may be null, and what they show is copied.
typedef struct daub_pass {
    daub_camera camera;
    daub_light light;
    const daub_lamp* lamps; ///< Up to 8, which take the place of `light`.
    size_t lamp_count;
    const daub_fog* fog;
    const daub_rect* viewport;     ///< Where the camera's picture lies, if not on the whole panel.
    const daub_rect* clip;         ///< Nothing outside it is touched.
    const daub_colour* background; ///< Fills what nothing covers.
    bool dither;
    uint8_t order;
    bool doubled_texels; ///< Cheaper: one texel for each two pixels of a row.
    daub_fixed
        flat_beyond; ///< Cheaper: faces beyond this distance take their mean colour. Negative for never.
} daub_pass;

daub_pass daub_default_pass(daub_camera camera);

enum { DAUB_KEY_MEAN, DAUB_KEY_NEAREST, DAUB_KEY_FARTHEST };
enum { DAUB_WARP_CORRECTED, DAUB_WARP_PLAIN_AFFINE };

/// All zeros are the defaults.
typedef struct daub_draw_options {
    int8_t layer; ///< Everything in a higher layer is painted over everything in a lower one.
    uint8_t key;  ///< Which depth stands for a face that is sorted by depth.
    uint8_t warp;
    daub_fixed depth_bias; ///< Against other meshes, each face counts as raised by this many units.
} daub_draw_options;

enum { DAUB_POINTS, DAUB_LINES, DAUB_LINE_STRIP, DAUB_TRIANGLES, DAUB_TRIANGLE_STRIP, DAUB_QUADS };

/// Shapes as plain arrays; start from zeros. Each of the last four has no entry, one for all, one for each
/// position, or one for each primitive.
typedef struct daub_primitives {
    uint8_t kind;
    const daub_vec3* positions;
    size_t position_count;
    const uint16_t* indices; ///< If there are any, they choose the corners.
    size_t index_count;
    const daub_vec3* normals;
    size_t normal_count;
    const daub_vec2* uvs;
    size_t uv_count;
    const daub_colour* colours;
    size_t colour_count;
    const uint8_t* alphas;
    size_t alpha_count;
} daub_primitives;

/// What a sprite's size is measured in.
typedef uint8_t daub_sprite_size;
enum {
    DAUB_SIZE_WORLD,        ///< Units, so that it shrinks with distance.
    DAUB_SIZE_PIXELS,       ///< Pixels at any distance.
    DAUB_SIZE_NEAR_PIXELS,  ///< Pixels at the near plane, shrinking with distance.
    DAUB_SIZE_WORLD_AT_NEAR ///< Units as they would look at the near plane, at any distance.
};

/// An unlit rectangle that faces the screen.
typedef struct daub_sprite {
    daub_vec3 position;
    daub_vec2 size;
    daub_angle angle;
    daub_vec2 top_left, bottom_right; ///< Texture coordinates.
    daub_colour colour;
    uint8_t alpha;
} daub_sprite;

/// White, upright and showing the whole texture.
daub_sprite daub_make_sprite(daub_vec3 position, daub_fixed width, daub_fixed height);

typedef struct daub_counters {
    uint32_t meshes, front_faces, clipped, masked, painted;
} daub_counters;

typedef struct daub_report {
    bool complete; ///< Whether all was drawn. If not, the next four say why.
    bool out_of_memory;
    uint32_t dropped_meshes; ///< For want of memory, or because they or the camera are out of range.
    uint32_t dropped_faces;
    daub_effects missing_effects;      ///< Asked for, and not named by the format.
    size_t frame_bytes, scratch_bytes; ///< What the frame needs. A single block must hold their sum.
    daub_counters counters;
} daub_report;

/// Queues meshes, then paints them in an order that needs no Z-buffer.
typedef struct daub_renderer {
    DAUB_STORAGE(16, 64) opaque;
} daub_renderer;

/// The queue and the scratch for daub_flush come from `memory`, which must outlive the renderer.
void daub_renderer_init(daub_renderer* renderer, void* memory, size_t bytes);
/// The same in two blocks. The scratch gains most from fast RAM; with daub_paint alone, it may be null.
void daub_renderer_init_split(daub_renderer* renderer, void* queue, size_t queue_bytes, void* scratch,
                              size_t scratch_bytes);

/// These start a frame and its first pass, and forget the last frame. `light` may be null.
void daub_begin(daub_renderer* renderer, daub_size size, const daub_camera* camera, const daub_light* light);
void daub_begin_pass(daub_renderer* renderer, daub_panel panel, const daub_pass* pass);
/// Starts another pass, which is painted over the earlier ones.
void daub_next_pass(daub_renderer* renderer, const daub_pass* pass);

// In these, `to_world`, `style` and `options` may be null. Primitives and sprites are copied into the queue.
void daub_draw(daub_renderer* renderer, const daub_mesh* mesh, const daub_transform* to_world);
void daub_draw_with(daub_renderer* renderer, const daub_mesh* mesh, const daub_transform* to_world,
                    const daub_style* style, const daub_draw_options* options);
void daub_draw_primitives(daub_renderer* renderer, const daub_primitives* primitives, const daub_look* look,
                          const daub_transform* to_world, const daub_style* style,
                          const daub_draw_options* options);
void daub_draw_sprites(daub_renderer* renderer, const daub_sprite* sprites, size_t count,
                       daub_sprite_size size, const daub_look* look, const daub_transform* to_world,
                       const daub_style* style, const daub_draw_options* options);

/// Paints the frame. A `background` that is not null stands for the first pass's.
daub_report daub_flush(daub_renderer* renderer, const daub_surface* surface, const daub_colour* background);

/// Puts the queue in order for daub_paint. The second also makes bands of that height faster.
void daub_finish_frame(daub_renderer* renderer);
void daub_finish_bands(daub_renderer* renderer, int band_rows, void* scratch, size_t scratch_bytes);

/// Paints the rows of a finished frame from `top` on into `band`, with the pixels that daub_flush would give
/// them. Calls with different scratch may run at the same time.
daub_report daub_paint(const daub_renderer* renderer, const daub_surface* band, int top, void* scratch,
                       size_t scratch_bytes, const daub_colour* background);

/// These two also borrow `fast` for what painting uses most, if it has daub_fast_bytes for the surface's
/// rows.
size_t daub_fast_bytes(int rows);
daub_report daub_flush_fast(daub_renderer* renderer, const daub_surface* surface,
                            const daub_colour* background, void* fast, size_t fast_bytes);
daub_report daub_paint_fast(const daub_renderer* renderer, const daub_surface* band, int top, void* scratch,
                            size_t scratch_bytes, const daub_colour* background, void* fast,
                            size_t fast_bytes);

DAUB_END_C
