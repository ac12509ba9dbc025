#include "acts.h"

unsigned char act_work[96 * 1024] __attribute__((aligned(32)));
unsigned char act_scratch[64 * 1024];
unsigned char act_nodes[2][8 * 1024];

// The letter F, which shows any flip.
#define ROW(a, b, c, d) 0, 0x7BEF, a, b, c, d, 0x7BEF, 0
#define R 0xF800
#define W 0xFFFF
const uint16_t act_texels[64] = {ROW(R, R, R, R), ROW(R, W, W, W), ROW(R, W, W, W), ROW(R, R, R, W),
                                 ROW(R, W, W, W), ROW(R, W, 0, W), ROW(R, W, W, W), ROW(W, W, W, 0x001F)};
