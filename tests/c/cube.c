// Draws a cube and prints it as text. It names one pixel format and one effect.
#include <daub/daub.h>

#include <stdio.h>

enum { width = 48, height = 32 };

static uint16_t pixels[height][width];
static unsigned char work[32 * 1024];
static unsigned char faces[DAUB_BUILDER_BYTES(6, 1)];

int main(void) {
    const daub_format format = DAUB_FORMAT(DAUB_BGR555, DAUB_EFFECT_LIT_TEXTURES);
    const daub_surface screen = daub_make_surface(pixels, width, height, &format, NULL);

    daub_builder builder;
    daub_builder_init(&builder, faces, sizeof faces, 1);
    const daub_look look = daub_default_look();
    daub_build_box(&builder, &look, (daub_box){DAUB_XYZ(0, 0, 0), DAUB_XYZ(1, 1, 1)});
    const daub_mesh cube = daub_builder_mesh(&builder);

    const daub_vec3 eye = DAUB_XYZ(4, 4, 4);
    const daub_camera camera =
        daub_parallel(daub_look_at(eye, daub_xyz(0, 0, 0), daub_xyz(0, DAUB_ONE, 0)), DAUB_FX(4));
    const daub_colour black = DAUB_RGB(0);
    daub_renderer renderer;
    daub_renderer_init(&renderer, work, sizeof work);
    daub_begin(&renderer, screen.size, &camera, NULL);
    daub_draw(&renderer, &cube, NULL);
    const daub_report report = daub_flush(&renderer, &screen, &black);

    for (int y = 0; y < height; ++y) {
        for (int x = 0; x < width; ++x) {
            putchar(".123456789"[daub_surface_colour_at(&screen, x, y).red / 26]);
        }
        putchar('\n');
    }
    return report.complete ? 0 : 1;
}
