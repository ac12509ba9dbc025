#include "geometry/tree_walker.hpp"

#include "geometry/depth_sort.hpp"

#include <utility>

namespace daub::geometry {
namespace {

/// Of at least one face. Returns the end of the list.
template <bool Forwards>
[[gnu::always_inline]] inline const Face** list_front_faces(const Eye eye, const Face* first, const Face* end,
                                                            const Face** list) {
    do {
        if (const Face& face = Forwards ? *first++ : *--end; eye.may_see(face)) {
            *list++ = &face;
        }
    } while (first != end);
    return list;
}

} // namespace

[[gnu::hot]] [[gnu::noinline]] void TreeWalker::flush() {
    const Face* const* const end = std::exchange(queue_end_, queue_.data());
    if (end == queue_.data()) {
        return;
    }
    report_.counters.front_faces += static_cast<std::uint32_t>(end - queue_.data());
    if (diversion_ == nullptr) [[likely]] {
        faces_.paint(queue_.data(), end);
    } else {
        diversion_->take(diversion_->context, queue_.data(), end);
    }
}

[[gnu::noinline]] void TreeWalker::prepare_for(const Branch& leaf) {
    flush();
    if (!faces_.continues_with(leaf)) {
        faces_.begin_leaf(leaf);
    }
}

/// For an ordered leaf that is empty, or longer than the queue.
[[gnu::noinline]] void TreeWalker::paint_long_leaf(const Face* first, const Face* end) {
    while (first != end) {
        if (queue_end_ == queue_.data() + queue_size) {
            flush();
        }
        const Face* const face = object_->backdrop ? first++ : --end;
        queue_end_ = list_front_faces<true>(object_->eye, face, face + 1, queue_end_);
    }
    flush();
}

[[gnu::noinline]] void TreeWalker::paint_keyed(const Branch& leaf) {
    const std::size_t words = 2 * static_cast<std::size_t>(leaf.offset);
    auto* const room = arena_.lend<std::uint32_t>(words);
    if (room == nullptr) {
        report_.dropped_faces += static_cast<std::uint32_t>(leaf.offset);
        return;
    }
    prepare_for(leaf);
    const Face* const faces = object_->mesh.faces + leaf.link;
    const std::span<std::uint32_t> sorted = sort_by_depth(*object_, leaf, faces_.vertices(), room);
    if (object_->backdrop) {
        std::ranges::reverse(sorted);
    }
    for (const std::uint32_t* entry = sorted.data(); entry != sorted.data() + sorted.size(); flush()) {
        const std::uint32_t* const end = entry + std::min(sorted.data() + sorted.size() - entry, queue_size);
        queue_end_ = std::transform(entry, end, queue_.data(),
                                    [faces](std::uint32_t key) { return faces + (key & 0xFFFFU); });
        entry = end;
    }
    arena_.give_back<std::uint32_t>(words);
}

[[gnu::noinline]] void TreeWalker::paint_listed() {
    const Face* const faces = object_->mesh.faces;
    const std::int32_t top = list_top_;
    const std::int32_t bottom = list_bottom_;
    for (const ListedFace& listed : object_->list) {
        if (listed.bottom < top || listed.top > bottom) {
            continue;
        }
        *queue_end_++ = faces + listed.face;
        if (queue_end_ == queue_.data() + queue_size) [[unlikely]] {
            flush();
        }
    }
}

/// Whether anything in the box may show. If so, it may open a scope.
[[gnu::hot]] [[gnu::noinline]] bool TreeWalker::enter(const Branch& bound, const Branch** waiting) {
    const ClipBox box{object_->projection, object_->mesh.boxes[bound.link]};
    const Outline outline = window_.outline(object_->projection, box);
    const raster::Rect rect = outline.rect & window_.rect();
    if (rect.empty()) {
        return false;
    }
    if (object_->backdrop) {
        flush();
        return !heeds_coverage_ || !coverage_.hides(rect);
    }
    if (occluders_.candidate_count() != 0) {
        flush();
        occluders_.narrow(box, rect, outline.far_z);
    }
    const bool inside =
        scope_->inside || (window_.rect().holds(outline.rect) && outline.far_z <= object_->projection.far_z);
    scope_ += scope_->waiting != waiting ? 1 : 0;
    *scope_ = Scope::of(waiting, occluders_.candidate_count(), inside);
    return true;
}

/// A scope ends when a node that was waiting before it comes up.
[[gnu::noinline]] void TreeWalker::leave(const Branch** waiting) {
    while (scope_->waiting == waiting) {
        --scope_;
    }
    if (scope_->candidate_count != occluders_.candidate_count()) {
        flush();
        occluders_.restore(scope_->candidate_count);
    }
}

/// For a mesh that is no backdrop. A test costs as much as painting a small face, and often rejects nothing.
[[gnu::always_inline]] inline bool TreeWalker::is_worth_testing(const Branch& bound) const {
    constexpr std::int32_t fewest_faces = 24;
    return scope_->candidate_count != 0 || (!scope_->inside && bound.offset >= fewest_faces);
}

template <bool NearestFirst>
[[gnu::always_inline]] inline void TreeWalker::add_ordered(const Branch& leaf) {
    if (!faces_.continues_with(leaf) || leaf.offset > queue_.data() + queue_size - queue_end_) [[unlikely]] {
        prepare_for(leaf);
    }
    const Face* const first = object_->mesh.faces + leaf.link;
    if (static_cast<std::uint32_t>(leaf.offset - 1) < queue_size) [[likely]] {
        queue_end_ = list_front_faces<NearestFirst>(object_->eye, first, first + leaf.offset, queue_end_);
    } else {
        paint_long_leaf(first, first + leaf.offset);
    }
}

template <bool NearestFirst>
[[gnu::hot]] [[gnu::noinline]] void TreeWalker::walk() {
    using Kind = Branch::Kind;
    const Eye& eye = object_->eye;
    const Branch** waiting = waiting_.data();
    for (const Branch* node = object_->mesh.tree;;) {
        const Kind kind = node->kind;
        if (kind <= Kind::stack) {
            const Branch* other = object_->mesh.tree + node->link;
            if ((kind == Kind::stack || eye.in_front_of(*node)) == NearestFirst) {
                ++node;
            } else {
                node = std::exchange(other, node + 1);
            }
            *waiting++ = other;
            continue;
        }
        if (kind == Kind::ordered) {
            add_ordered<NearestFirst>(*node);
        } else if (kind == Kind::keyed) {
            paint_keyed(*node);
        } else if ((!NearestFirst && !is_worth_testing(*node)) || enter(*node, waiting)) {
            ++node;
            continue;
        }
        if (waiting == waiting_.data() || (NearestFirst && coverage_.full())) {
            return;
        }
        if (!NearestFirst && scope_->waiting == waiting) [[unlikely]] {
            leave(waiting);
        }
        node = *--waiting;
    }
}

void TreeWalker::paint(const Object& object, bool inside, const Diversion* diversion) {
    object_ = &object;
    diversion_ = diversion;
    queue_end_ = queue_.data();
    scope_ = scopes_.data();
    *scope_ = Scope::of(waiting_.data(), occluders_.candidate_count(), inside);
    faces_.begin_object(object);
    if (!object.list.empty()) {
        paint_listed();
    } else if (object.mesh.tree == nullptr) {
        paint_keyed({.offset = static_cast<std::int32_t>(object.mesh.face_count)});
    } else if (object.backdrop) {
        walk<true>();
    } else {
        walk<false>();
    }
    flush();
}

} // namespace daub::geometry
