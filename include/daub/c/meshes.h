// Meshes, and making them in code.
#pragma once

#include <daub/c/materials.h>

DAUB_BEGIN_C

/// A view, which may be copied. What it shows must stay as it is until the frame has been painted.
typedef struct daub_mesh {
    DAUB_STORAGE(14, 56) opaque;
} daub_mesh;

daub_box daub_mesh_bounds(const daub_mesh* mesh);
/// Of a sphere about the centre of its bounds.
daub_fixed daub_mesh_radius(const daub_mesh* mesh);
size_t daub_mesh_face_count(const daub_mesh* mesh);
/// Sets `count` to how many there are.
const daub_material* daub_mesh_materials(const daub_mesh* mesh, size_t* count);

typedef struct daub_vertex {
    daub_vec3 position;
    daub_vec2 uv;       ///< (1, 1) is the texture's bottom right corner.
    daub_colour colour; ///< Multiplies the look's.
    daub_vec3 normal;   ///< For smooth lighting. Zero stands for the face's own.
    uint8_t alpha;
} daub_vertex;

/// White and opaque.
daub_vertex daub_make_vertex(daub_vec3 position, daub_fixed u, daub_fixed v);

/// Makes a mesh whose faces are sorted by depth when it is drawn.
typedef struct daub_builder {
    DAUB_STORAGE(26, 8) opaque;
} daub_builder;

/// Memory, at any alignment, for so many triangles or quads in so many different looks.
#define DAUB_BUILDER_BYTES(faces, looks)                                                                     \
    (8 + (faces) * (size_t)176 + (looks) * (4 * sizeof(daub_material) + sizeof(daub_texture)))

/// `memory` must outlive the meshes. What the looks leave of it is for faces.
void daub_builder_init(daub_builder* builder, void* memory, size_t bytes, size_t looks);

/// Unless a shape was added, the mesh is as it was before.
typedef uint8_t daub_build_result;
enum { DAUB_ADDED, DAUB_DEGENERATE, DAUB_NO_ROOM, DAUB_TOO_MANY_REPEATS };

/// Corners run counter-clockwise as seen from the front. With more than 12, it must be convex.
daub_build_result daub_build_polygon(daub_builder* builder, const daub_look* look,
                                     const daub_vertex* vertices, size_t count);
/// Six quads, each showing the whole texture.
daub_build_result daub_build_box(daub_builder* builder, const daub_look* look, daub_box box);

/// Starts again. A frame in which the mesh is queued must have been painted first.
void daub_builder_clear(daub_builder* builder);
/// Whether no shape since the last clear was refused.
bool daub_builder_complete(const daub_builder* builder);
/// All that has been added. It measures the bounds, so keep the result.
daub_mesh daub_builder_mesh(const daub_builder* builder);

DAUB_END_C
