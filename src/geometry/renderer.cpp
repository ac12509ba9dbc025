#include <daub/renderer.hpp>

#include "geometry/face_lists.hpp"
#include "geometry/painter.hpp"
#include "geometry/primitives.hpp"
#include "raster/arena.hpp"

#include <new>

namespace daub {

using geometry::Frame;
using geometry::UnsetObject;

Frame& Renderer::frame() {
    return *std::launder(reinterpret_cast<Frame*>(frame_.data()));
}

const Frame& Renderer::frame() const {
    return *std::launder(reinterpret_cast<const Frame*>(frame_.data()));
}

Renderer::Renderer(std::span<std::byte> work_memory) {
    static_assert(sizeof(Frame) <= sizeof frame_ && std::is_trivially_copyable_v<Frame>);
    new (frame_.data()) Frame{work_memory, true};
}

Renderer::Renderer(std::span<std::byte> frame_memory, std::span<std::byte> scratch) : scratch_{scratch} {
    new (frame_.data()) Frame{frame_memory, false};
}

void Renderer::begin(const Panel& panel, const Camera& camera, const Light& light) {
    begin(panel, Pass{camera, light});
}

void Renderer::begin(const Panel& panel, const Pass& pass) {
    frame().begin(panel);
    next_pass(pass);
}

void Renderer::next_pass(const Pass& pass) {
    frame().begin_pass(pass);
}

void Renderer::draw(const Mesh& mesh, const Transform& to_world, const DrawOptions& options) {
    if (UnsetObject object; frame().place(mesh, to_world, options, *object)) {
        frame().queue(*object);
    }
}

void Renderer::draw(const Mesh& mesh, const Transform& to_world, const Style& style,
                    const DrawOptions& options) {
    if (UnsetObject object; frame().place(mesh, to_world, options, *object, true)) {
        frame().queue(*object, style);
    }
}

void Renderer::draw(const Primitives& primitives, const Look& look, const Transform& to_world,
                    const Style& style, const DrawOptions& options) {
    geometry::queue_primitives({frame(), look, to_world, style, options}, primitives);
}

void Renderer::draw(const Sprites& sprites, const Look& look, const Transform& to_world, const Style& style,
                    const DrawOptions& options) {
    geometry::queue_sprites({frame(), look, to_world, style, options}, sprites);
}

void* Renderer::reserve(std::size_t bytes) {
    return frame().reserve(bytes);
}

void Renderer::finish() {
    frame().finish_pass();
}

void Renderer::finish(int band_rows, std::span<std::byte> scratch) {
    finish();
    geometry::list_faces(frame(), band_rows, scratch);
}

Report Renderer::flush(const Surface& surface, std::optional<Colour> background, std::span<std::byte> fast) {
    finish();
    return paint(surface, 0, frame().holds_scratch() ? frame().spare_memory() : scratch_, background, fast);
}

Report Renderer::paint(const Surface& band, int top, std::span<std::byte> scratch,
                       std::optional<Colour> background, std::span<std::byte> fast) const {
    Report report;
    // A frame that had no room for a pass still has to tell how much it needs.
    report.scratch_bytes = geometry::least_scratch_bytes(std::clamp(band.size.height, 0, max_picture_side),
                                                         band.format->hooks != nullptr);
    for (const geometry::QueuedPass* pass = frame().first_pass(); pass != nullptr; pass = pass->next) {
        geometry::paint_pass(*pass, band, top, scratch, fast,
                             background ? background : pass->settings.background, report);
        background.reset();
    }
    report.scratch_bytes += raster::Arena::alignment;
    frame().add_to(report);
    return report;
}

} // namespace daub
