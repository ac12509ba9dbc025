#pragma once

#include "raster/format.hpp"

#include <span>

namespace daub::raster {

/// Spans that have been taken from the coverage and are not yet painted. They overlap nothing, so they can
/// be painted texture by texture, and each texture then comes into the cache once for many polygons.
class Backlog {
public:
    static constexpr std::size_t most_values = 3;

    /// A whole number of spans long, so that the two ends of the memory meet exactly.
    struct alignas(sizeof(Span)) Entry {
        const Entry* next; ///< In the same list.
        const Span* first;
        const Span* last;
        Paint paint;
        PlanesFor<most_values> planes;
    };

    static constexpr std::size_t least_bytes = 2048;

    /// Spans fill the memory from its start, and entries from its end. With none, there is no backlog.
    void use(std::span<std::byte> memory);

    /// A program is shared by all paints, and so cannot wait.
    [[nodiscard]] bool takes(const Paint& paint) const {
        return first_span_ != nullptr && paint.coordinate_count != 0 && paint.program == nullptr;
    }

    /// Where the next entry's spans go, up to limit(). Paints everything first if that is too little room.
    Span* make_room(const Surface& surface);
    [[nodiscard]] const Span* limit() const { return reinterpret_cast<const Span*>(newest_ - 1); }

    /// For the spans from make_room() up to `end`.
    void add(const Paint& paint, const Planes& planes, Span* end);

    void paint(const Surface& surface);

private:
    /// The entries of one texture. The last list takes all those that have no other.
    struct List {
        const void* texels;
        const Entry* first;
    };

    std::array<List, 8> lists_;
    std::size_t list_count_ = 0;
    Span* first_span_ = nullptr;
    Span* next_span_ = nullptr;
    Entry* newest_ = nullptr;
    Entry* end_ = nullptr;
};

} // namespace daub::raster
