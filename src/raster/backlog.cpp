#include "raster/backlog.hpp"

#include "math/copy.hpp"

#include <utility>

namespace daub::raster {

void Backlog::use(std::span<std::byte> memory) {
    first_span_ = next_span_ = reinterpret_cast<Span*>(memory.data());
    newest_ = end_ = reinterpret_cast<Entry*>(memory.data() + memory.size());
}

Span* Backlog::make_room(const Surface& surface) {
    constexpr std::ptrdiff_t fewest_spans = 16;
    if (reinterpret_cast<std::byte*>(newest_) - reinterpret_cast<std::byte*>(next_span_ + fewest_spans) <
        std::ptrdiff_t{sizeof(Entry)}) {
        paint(surface);
    }
    return next_span_;
}

[[gnu::hot]] void Backlog::add(const Paint& paint, const Planes& planes, Span* end) {
    List* list = lists_.data();
    const List* const unused = list + list_count_;
    while (list != unused && list != &lists_.back() && list->texels != paint.texture.texels) {
        ++list;
    }
    if (list == unused) {
        *list = {paint.texture.texels, nullptr};
        ++list_count_;
    }
    --newest_;
    newest_->next = std::exchange(list->first, newest_);
    newest_->first = std::exchange(next_span_, end);
    newest_->last = end;
    copy_words(paint, &newest_->paint);
    copy_words(reinterpret_cast<const PlanesFor<most_values>&>(planes), &newest_->planes);
}

void Backlog::paint(const Surface& surface) {
    Polygon polygon;
    for (const List& list : std::span{lists_}.first(std::exchange(list_count_, 0))) {
        for (const Entry* entry = list.first; entry != nullptr; entry = entry->next) {
            copy_words(entry->paint, &polygon.paint);
            entry->paint.filler->spans(surface, polygon, entry->planes, entry->first, entry->last);
        }
    }
    next_span_ = first_span_;
    newest_ = end_;
}

} // namespace daub::raster
