#include <daub/renderer.hpp>

#include "geometry/painter.hpp"
#include "raster/arena.hpp"

#include <new>

namespace daub {
namespace {

using geometry::Frame;
using geometry::Object;
using raster::Arena;

/// Each object has a place in the order too.
constexpr std::size_t bytes_per_object = sizeof(Object) + sizeof(void*);

std::size_t frame_bytes(std::size_t objects) {
    return Arena::padded(sizeof(Frame) + objects * bytes_per_object);
}

} // namespace

Renderer::Renderer(std::span<std::byte> work_memory)
    : memory_{Arena::aligned(work_memory)}, shares_memory_{true} {}

Renderer::Renderer(std::span<std::byte> frame_memory, std::span<std::byte> scratch)
    : memory_{Arena::aligned(frame_memory)}, scratch_{scratch}, shares_memory_{false} {}

void Renderer::begin(Size picture, const Camera& camera, const Light& light) {
    frame_ = nullptr;
    unqueued_ = out_of_range_ = 0;
    const std::optional<geometry::View> view = geometry::make_view(picture, camera, light);
    has_view_ = view.has_value();
    if (!view || memory_.size() < frame_bytes(0)) {
        return;
    }
    const std::size_t reserved =
        frame_bytes(0) + (shares_memory_ ? geometry::least_scratch_bytes(picture.height) : 0);
    capacity_ = memory_.size() > reserved ? (memory_.size() - reserved) / bytes_per_object : 0;
    auto* const objects = reinterpret_cast<Object*>(memory_.data() + sizeof(Frame));
    frame_ = new (memory_.data()) Frame{*view, geometry::Window{*view, 0, picture}, {objects, 0}, {}};
}

void Renderer::draw(const Mesh& mesh, const Transform& to_world, const DrawOptions& options) {
    if (frame_ == nullptr) {
        ++(has_view_ ? unqueued_ : out_of_range_);
        return;
    }
    const std::size_t count = frame_->objects.size();
    // Placed on the stack, which is in the cache, and also when there is no room, to learn whether it needs
    // any.
    alignas(Object) std::array<std::byte, sizeof(Object)> room;
    Object& object = *reinterpret_cast<Object*>(room.data());
    const geometry::Placing placing =
        geometry::place(frame_->view, frame_->picture, mesh, to_world, options, object);
    if (placing == geometry::Placing::out_of_range) {
        ++out_of_range_;
    } else if (placing == geometry::Placing::in_view && count >= capacity_) {
        ++unqueued_;
    } else if (placing == geometry::Placing::in_view) {
        new (frame_->objects.data() + count) Object{object};
        frame_->objects = {frame_->objects.data(), count + 1};
        frame_->order = {};
    }
}

void Renderer::finish() {
    if (frame_ != nullptr && frame_->order.empty()) {
        const std::span<Object> objects = frame_->objects;
        frame_->order = {reinterpret_cast<Object**>(objects.data() + objects.size()), objects.size()};
        geometry::put_in_order(*frame_);
    }
}

Report Renderer::flush(const Surface& surface, std::optional<Colour> background) {
    finish();
    const std::size_t used = frame_ != nullptr ? frame_bytes(frame_->objects.size()) : 0;
    return paint(surface, 0, shares_memory_ ? memory_.subspan(used) : scratch_, background);
}

Report Renderer::paint(const Surface& band, int top, std::span<std::byte> scratch,
                       std::optional<Colour> background) const {
    Report report;
    std::uint32_t queued = 0;
    if (frame_ == nullptr) {
        report.out_of_memory = has_view_;
        report.scratch_bytes =
            geometry::least_scratch_bytes(std::clamp(band.size.height, 0, max_picture_side));
    } else {
        queued = static_cast<std::uint32_t>(frame_->objects.size());
        // Only what lies in both the band and the picture is painted.
        const Size picture = frame_->view.size;
        const int first = std::max(top, 0);
        const int rows =
            static_cast<int>(std::min<std::int64_t>(std::int64_t{top} + band.size.height, picture.height)) -
            first;
        if (rows > 0 && band.size.width > 0) {
            Surface shared = band.rows(first - top, rows);
            shared.size.width = std::min(band.size.width, picture.width);
            report = geometry::paint_band(*frame_, shared, first, scratch, background);
        }
        report.dropped_meshes += queued - static_cast<std::uint32_t>(frame_->order.size());
    }
    report.dropped_meshes += unqueued_ + out_of_range_;
    report.out_of_memory = report.out_of_memory || unqueued_ != 0;
    // A block that starts off the alignment loses that much.
    report.frame_bytes = frame_bytes(queued + unqueued_) + Arena::alignment;
    report.scratch_bytes += Arena::alignment;
    report.counters.meshes = queued + unqueued_;
    return report;
}

} // namespace daub
