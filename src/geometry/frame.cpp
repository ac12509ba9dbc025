#include "geometry/frame.hpp"

#include "geometry/order.hpp"
#include "geometry/painter.hpp"
#include "math/copy.hpp"
#include "raster/arena.hpp"

#include <new>

namespace daub::geometry {
namespace {

using raster::Arena;

/// Each object has a place in the order too.
constexpr std::size_t bytes_per_object = sizeof(Object) + sizeof(void*);

/// Farther from the panel than this, a side of a rectangle makes no difference.
constexpr int far_away = 2 * max_picture_side;

[[gnu::cold]] raster::Rect in_memory(const Panel& panel, const Rect& rect) {
    const auto near = [](std::int64_t at) {
        return static_cast<int>(std::clamp<std::int64_t>(at, -far_away, far_away));
    };
    const int x = near(rect.x);
    const int y = near(rect.y);
    const Rect own = panel.to_memory(
        {x, y, near(std::int64_t{rect.x} + rect.width) - x, near(std::int64_t{rect.y} + rect.height) - y});
    return {own.x, own.y, own.x + own.width, own.y + own.height};
}

Effects effects_of(const Pass& pass) {
    using enum Effects;
    return (pass.lamps.empty() ? none : lamps) | (pass.fog ? fog : none) | (pass.dither ? dither : none) |
           (pass.doubled_texels ? doubled_texels : none) | (pass.flat_beyond ? flat_distance : none);
}

} // namespace

Frame::Frame(std::span<std::byte> memory, bool holds_scratch)
    : memory_{Arena::aligned(memory)}, holds_scratch_{holds_scratch} {}

[[gnu::cold]] void Frame::begin(const Panel& panel) {
    *this = Frame{memory_, holds_scratch_};
    panel_ = panel;
}

/// The format is not known until painting, so this allows for effects.
std::size_t Frame::kept_for_scratch() const {
    return holds_scratch_ ? least_scratch_bytes(std::clamp(panel_.size.height, 0, max_picture_side), true)
                          : 0;
}

std::span<std::byte> Frame::room() const {
    const std::size_t kept_free = kept_for_scratch();
    const std::size_t free = memory_.size() - Arena::padded(low_) - high_;
    return free >= kept_free ? memory_.subspan(Arena::padded(low_), free - kept_free)
                             : std::span<std::byte>{};
}

bool Frame::has_room(std::size_t bytes) {
    const bool fits = bytes <= room().size();
    refused_ += fits ? 0 : std::min<std::size_t>(bytes, 1U << 28);
    return fits;
}

void* Frame::reserve(std::size_t bytes) {
    if (!has_room(std::max(bytes, Arena::padded(bytes)))) {
        return nullptr;
    }
    high_ += Arena::padded(bytes);
    return memory_.data() + memory_.size() - high_;
}

[[gnu::cold]] void Frame::begin_pass(const Pass& settings) {
    finish_pass();
    is_open_ = false;
    const raster::Rect whole{0, 0, panel_.size.width, panel_.size.height};
    const raster::Rect viewport = settings.viewport ? in_memory(panel_, *settings.viewport) : whole;
    const Panel own{
        {viewport.right - viewport.left, viewport.bottom - viewport.top}, panel_.turn, panel_.mirrored};
    View view;
    has_view_ = raster::larger(whole.right, whole.bottom) <= max_picture_side &&
                settings.lamps.size() <= max_lamps && make_view(own, settings.camera, settings.light, view);
    Lamp* const lamps = has_view_ ? reserve<Lamp>(settings.lamps.size()) : nullptr;
    if (!has_view_ || !has_room(sizeof(QueuedPass)) || lamps == nullptr) {
        return;
    }
    low_ = Arena::padded(low_) + sizeof(QueuedPass);
    auto* const objects = reinterpret_cast<Object*>(memory_.data() + low_);
    auto* const pass = new (memory_.data() + low_ - sizeof(QueuedPass))
        QueuedPass{view,
                   {view, {0, 0, own.size.width, own.size.height}},
                   {objects, 0},
                   {},
                   nullptr,
                   {viewport.left, viewport.top},
                   viewport & whole,
                   effects_of(settings),
                   settings,
                   own.picture()};
    if (settings.clip) {
        pass->drawable = pass->drawable & in_memory(panel_, *settings.clip);
    }
    pass->settings.lamps = {lamps, std::copy(settings.lamps.begin(), settings.lamps.end(), lamps)};
    if (first_ == nullptr) {
        first_ = pass;
    } else {
        last_->next = pass;
    }
    last_ = pass;
    is_open_ = true;
}

void Frame::finish_pass() {
    if (is_open_ && last_->order.empty()) {
        const std::span<Object> objects = last_->objects;
        last_->order = {reinterpret_cast<Object**>(objects.data() + objects.size()), objects.size()};
        put_in_order(*last_);
    }
}

void Frame::count_lost(std::size_t bytes, bool has_effects) {
    if (!has_view_) {
        ++out_of_range_;
        return;
    }
    ++unqueued_;
    // At most a style, and an object for each Part.
    refused_ += std::min<std::size_t>(bytes, 1U << 28) +
                (has_effects ? Arena::padded(sizeof(Style)) + 3 * bytes_per_object : bytes_per_object);
}

bool Frame::place(const Mesh& mesh, const Transform& to_world, const DrawOptions& options, Object& object,
                  bool has_style) {
    const QueuedPass* const pass = open_pass();
    if (pass == nullptr) {
        count_lost(0, has_style || any(mesh.effects - Effects::basic));
        return false;
    }
    const Placing placing = geometry::place(pass->view, pass->picture, mesh, to_world, options, object);
    out_of_range_ += placing == Placing::out_of_range ? 1 : 0;
    return placing == Placing::in_view;
}

bool Frame::append(const Object& object) {
    if (!has_room(bytes_per_object)) {
        return false;
    }
    low_ += bytes_per_object;
    const std::span<Object> objects = last_->objects;
    copy_words(object, objects.data() + objects.size());
    last_->objects = {objects.data(), objects.size() + 1};
    last_->order = {};
    return true;
}

void Frame::queue(Object& object) {
    using enum Effects;
    Mesh& mesh = object.mesh;
    const Style* const style = object.style;
    const bool fades =
        style != nullptr && (style->alpha != 255 || style->blend.value_or(Blend::replace) != Blend::replace);
    const bool restyled = style != nullptr && (style->blend || !style->materials.empty());
    const bool mixed = mesh.see_through_tree == nullptr &&
                       any(mesh.effects & (key | half | add | subtract | alpha | modulate));

    object.backdrop = object.backdrop && last_->settings.order == Order::exact;
    bool fits = fades || !(mesh.has_opaque_faces || restyled) || append(object);
    object.backdrop = false;
    if (fades || restyled || mixed) [[unlikely]] {
        object.part = Part::see_through;
        fits = append(object) && fits;
    }
    if (mesh.see_through_tree != nullptr) [[unlikely]] {
        object.part = Part::late;
        mesh.tree = mesh.see_through_tree;
        fits = append(object) && fits;
    }
    ++(fits ? queued_ : unqueued_);
}

void Frame::queue(Object& object, const Style& style) {
    const bool is_default =
        !changes_looks(style) && style.sphere_map == nullptr && style.patterns == 0 && style.scope == ~0U;
    if (!is_default) {
        void* const room = reserve(sizeof(Style));
        if (room == nullptr) {
            count_lost(0, true);
            return;
        }
        object.style = new (room) Style{style};
    }
    queue(object);
}

[[gnu::cold]] void Frame::add_to(Report& report) const {
    report.dropped_meshes += unqueued_ + out_of_range_;
    report.out_of_memory = report.out_of_memory || refused_ != 0;
    // A block that starts off the alignment loses that much.
    report.frame_bytes = Arena::padded(low_ + high_ + refused_) + Arena::alignment;
    report.scratch_bytes = std::max(report.scratch_bytes, kept_for_scratch());
    report.counters.meshes = queued_ + unqueued_;
}

} // namespace daub::geometry
