#include "c/twins.hpp"

using namespace daub;
using namespace daub::c;

namespace {

daub_report report_to_c(const Report& report) {
    const Counters& counters = report.counters;
    return {.complete = report.complete(),
            .out_of_memory = report.out_of_memory,
            .dropped_meshes = report.dropped_meshes,
            .dropped_faces = report.dropped_faces,
            .missing_effects = static_cast<daub_effects>(report.missing_effects),
            .frame_bytes = report.frame_bytes,
            .scratch_bytes = report.scratch_bytes,
            .counters = {counters.meshes, counters.front_faces, counters.clipped, counters.masked,
                         counters.painted}};
}

template <class Shapes>
void draw_shapes(daub_renderer* renderer, const Shapes& shapes, const daub_look* look,
                 const daub_transform* to_world, const daub_style* style, const daub_draw_options* options) {
    cpp(renderer)->draw(shapes, look_of(*look), or_default(to_world),
                        style != nullptr ? style_of(*style) : Style{}, or_default(options));
}

} // namespace

Pass c::pass_of(const daub_pass& pass) {
    return {.camera = cpp(pass.camera),
            .light = cpp(pass.light),
            .lamps = cpp(pass.lamps, pass.lamp_count),
            .fog = optional(pass.fog),
            .viewport = optional(pass.viewport),
            .clip = optional(pass.clip),
            .background = optional(pass.background),
            .dither = pass.dither,
            .order = Order{pass.order},
            .doubled_texels = pass.doubled_texels,
            .flat_beyond = pass.flat_beyond >= 0 ? std::optional{fixed(pass.flat_beyond)} : std::nullopt};
}

daub_camera daub_perspective(daub_transform pose, daub_angle vertical_field_of_view) {
    return to_c(Camera::perspective(*cpp(&pose), Angle{vertical_field_of_view}));
}

daub_camera daub_parallel(daub_transform pose, daub_fixed height) {
    return to_c(Camera::parallel(*cpp(&pose), fixed(height)));
}

bool daub_project(const daub_camera* camera, daub_size picture, daub_vec3 point,
                  daub_vec3* pixel_and_distance) {
    return deliver(project(*cpp(camera), cpp(picture), cpp(point)), pixel_and_distance);
}

daub_vec3 daub_unproject(const daub_camera* camera, daub_size picture, daub_vec3 pixel_and_distance) {
    return to_c(unproject(*cpp(camera), cpp(picture), cpp(pixel_and_distance)));
}

daub_light daub_default_light() {
    return to_c(Light{});
}

daub_lamp daub_default_lamp() {
    return to_c(Lamp{});
}

daub_fog daub_linear_fog(daub_colour colour, daub_fixed near_distance, daub_fixed far_distance) {
    return to_c(Fog::linear(cpp(colour), fixed(near_distance), fixed(far_distance)));
}

daub_fog daub_exponential_fog(daub_colour colour, daub_fixed density) {
    return to_c(Fog::exponential(cpp(colour), fixed(density)));
}

daub_pass daub_default_pass(daub_camera camera) {
    daub_pass pass{};
    pass.camera = camera;
    pass.light = daub_default_light();
    pass.flat_beyond = -1;
    return pass;
}

daub_sprite daub_make_sprite(daub_vec3 position, daub_fixed width, daub_fixed height) {
    return to_c(Sprite{cpp(position), {fixed(width), fixed(height)}});
}

void daub_renderer_init(daub_renderer* renderer, void* memory, size_t bytes) {
    construct(renderer, bytes_at(memory, bytes));
}

void daub_renderer_init_split(daub_renderer* renderer, void* queue, size_t queue_bytes, void* scratch,
                              size_t scratch_bytes) {
    construct(renderer, bytes_at(queue, queue_bytes), bytes_at(scratch, scratch_bytes));
}

void daub_begin(daub_renderer* renderer, daub_size size, const daub_camera* camera, const daub_light* light) {
    cpp(renderer)->begin(cpp(size), *cpp(camera), or_default(light));
}

void daub_begin_pass(daub_renderer* renderer, daub_panel panel, const daub_pass* pass) {
    cpp(renderer)->begin(cpp(panel), pass_of(*pass));
}

void daub_next_pass(daub_renderer* renderer, const daub_pass* pass) {
    cpp(renderer)->next_pass(pass_of(*pass));
}

void daub_draw(daub_renderer* renderer, const daub_mesh* mesh, const daub_transform* to_world) {
    cpp(renderer)->draw(*cpp(mesh), or_default(to_world), default_of<DrawOptions>);
}

void daub_draw_with(daub_renderer* renderer, const daub_mesh* mesh, const daub_transform* to_world,
                    const daub_style* style, const daub_draw_options* options) {
    if (style != nullptr) {
        cpp(renderer)->draw(*cpp(mesh), or_default(to_world), style_of(*style), or_default(options));
    } else {
        cpp(renderer)->draw(*cpp(mesh), or_default(to_world), or_default(options));
    }
}

void daub_draw_primitives(daub_renderer* renderer, const daub_primitives* primitives, const daub_look* look,
                          const daub_transform* to_world, const daub_style* style,
                          const daub_draw_options* options) {
    const Primitives shapes{.kind = Primitive{primitives->kind},
                            .positions = cpp(primitives->positions, primitives->position_count),
                            .indices = {primitives->indices, primitives->index_count},
                            .normals = cpp(primitives->normals, primitives->normal_count),
                            .uvs = cpp(primitives->uvs, primitives->uv_count),
                            .colours = cpp(primitives->colours, primitives->colour_count),
                            .alphas = {primitives->alphas, primitives->alpha_count}};
    draw_shapes(renderer, shapes, look, to_world, style, options);
}

void daub_draw_sprites(daub_renderer* renderer, const daub_sprite* sprites, size_t count,
                       daub_sprite_size size, const daub_look* look, const daub_transform* to_world,
                       const daub_style* style, const daub_draw_options* options) {
    draw_shapes(renderer, Sprites{cpp(sprites, count), SpriteSize{size}}, look, to_world, style, options);
}

daub_report daub_flush(daub_renderer* renderer, const daub_surface* surface, const daub_colour* background) {
    return daub_flush_fast(renderer, surface, background, nullptr, 0);
}

size_t daub_fast_bytes(int rows) {
    return Renderer::fast_bytes(rows);
}

daub_report daub_flush_fast(daub_renderer* renderer, const daub_surface* surface,
                            const daub_colour* background, void* fast, size_t fast_bytes) {
    return report_to_c(cpp(renderer)->flush(*cpp(surface), optional(background), bytes_at(fast, fast_bytes)));
}

void daub_finish_frame(daub_renderer* renderer) {
    cpp(renderer)->finish();
}

void daub_finish_bands(daub_renderer* renderer, int band_rows, void* scratch, size_t scratch_bytes) {
    cpp(renderer)->finish(band_rows, bytes_at(scratch, scratch_bytes));
}

daub_report daub_paint(const daub_renderer* renderer, const daub_surface* band, int top, void* scratch,
                       size_t scratch_bytes, const daub_colour* background) {
    return daub_paint_fast(renderer, band, top, scratch, scratch_bytes, background, nullptr, 0);
}

daub_report daub_paint_fast(const daub_renderer* renderer, const daub_surface* band, int top, void* scratch,
                            size_t scratch_bytes, const daub_colour* background, void* fast,
                            size_t fast_bytes) {
    return report_to_c(cpp(renderer)->paint(*cpp(band), top, bytes_at(scratch, scratch_bytes),
                                            optional(background), bytes_at(fast, fast_bytes)));
}
