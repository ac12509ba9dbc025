// Short animations that are written twice, once on each interface, to compare their pixels and their cost.
#pragma once

#include <daub/daub.h>

DAUB_BEGIN_C

enum { act_frames = 4 };

typedef struct rig {
    void* pixels;
    daub_size size;
    daub_encoding encoding;
    const void* asset; ///< Converted for the encoding, with a clip.
    size_t asset_bytes;
    void (*begin_frame)(void);
    void (*end_frame)(const struct rig* rig, bool complete);
} rig;

typedef struct act {
    const char* name;
    void (*play)(const rig* rig);
} act;

enum { act_count = 6 };
extern const act acts_in_c[act_count];
extern const act acts_in_cpp[act_count];

// Both interfaces work in the same memory, so that the caches treat them alike.
extern unsigned char act_work[96 * 1024];
extern unsigned char act_scratch[64 * 1024];
extern unsigned char act_nodes[2][8 * 1024];

/// 8x8, with a key of 0.
extern const uint16_t act_texels[64];

DAUB_END_C
