// play_act.elf ASSET.daub ACT WIDTH HEIGHT c|cpp
// Plays an act on the modelled ARM926, with each frame between the meter's markers, and prints a
// checksum.
#include "acts.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

void meter_begin(void);
void meter_end(void);

static uint16_t pixels[320 * 240] __attribute__((aligned(32)));
static unsigned char asset[256 * 1024] __attribute__((aligned(32)));
static unsigned long checksum = 0x811C9DC5;

static void end_frame(const rig* played, bool complete) {
    meter_end();
    if (!complete) {
        puts("a frame is not complete");
        exit(EXIT_FAILURE);
    }
    for (int i = 0; i < played->size.width * played->size.height; ++i) {
        checksum = (checksum ^ pixels[i]) * 0x01000193;
    }
}

int main(int argc, char** argv) {
    FILE* const file = argc == 6 ? fopen(argv[1], "rb") : NULL;
    if (file == NULL) {
        puts("usage: play_act.elf ASSET.daub ACT WIDTH HEIGHT c|cpp");
        return EXIT_FAILURE;
    }
    const rig played = {pixels,   {atoi(argv[3]), atoi(argv[4])},      DAUB_RGB565,
                        asset,    fread(asset, 1, sizeof asset, file), meter_begin,
                        end_frame};
    const act* const acts = strcmp(argv[5], "c") == 0 ? acts_in_c : acts_in_cpp;
    for (int i = 0; i < act_count; ++i) {
        if (strcmp(acts[i].name, argv[2]) == 0) {
            acts[i].play(&played);
            printf("checksum %lx\n", checksum);
            return EXIT_SUCCESS;
        }
    }
    printf("there is no act called %s\n", argv[2]);
    return EXIT_FAILURE;
}
