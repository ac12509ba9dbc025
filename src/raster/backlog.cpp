#include "raster/backlog.hpp"

#include <cstring>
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

void Backlog::add(const Paint& paint, const Planes& planes, Span* end) {
    --newest_;
    newest_->paint = paint;
    newest_->first = std::exchange(next_span_, end);
    newest_->last = end;
    std::memcpy(static_cast<void*>(&newest_->planes), &planes, sizeof newest_->planes);
}

void Backlog::paint(const Surface& surface) {
    Polygon polygon;
    for (Entry* leader = newest_; leader != end_; ++leader) {
        if (leader->first == nullptr) {
            continue;
        }
        for (Entry* entry = leader; entry != end_; ++entry) {
            if (entry->paint.texture.texels == leader->paint.texture.texels) {
                polygon.paint = entry->paint;
                entry->paint.filler->spans(surface, polygon, entry->planes,
                                           std::exchange(entry->first, nullptr), entry->last);
            }
        }
    }
    next_span_ = first_span_;
    newest_ = end_;
}

} // namespace daub::raster
