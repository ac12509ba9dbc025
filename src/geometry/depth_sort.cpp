#include "geometry/depth_sort.hpp"

#include <algorithm>
#include <limits>

namespace daub::geometry {
namespace {

/// Writes the place in the leaf of each face that faces the eye. Returns the end of the list.
[[gnu::noinline]] std::uint32_t* list_front_faces(const Eye eye, const Face* face, std::uint32_t count,
                                                  std::uint32_t* list) {
    for (std::uint32_t place = 0; place != count; ++place, ++face) {
        *list = place;
        list += eye.may_see(*face) ? 1 : 0;
    }
    return list;
}

/// Depths along the view in the mesh's own scale, from no particular origin. Each corner after the first is
/// folded in by how much deeper it is, so that corners of one depth have exactly that key.
template <class Fold, class Finish>
[[gnu::always_inline]] inline void find_depths(const Object& object, const Branch& leaf,
                                               std::span<const std::uint32_t> places, std::uint32_t* depths,
                                               Fold fold, Finish finish) {
    const std::array<std::int32_t, 4>& row = object.projection.rows[2];
    const Ints ahead = with_bits({row[0], row[1], row[2]}, 14);
    const Vec3* const positions = object.mesh.positions + leaf.first_position();
    const Face* const faces = object.mesh.faces + leaf.link;
    const std::uint16_t* const indices = object.mesh.indices;
    const auto depth_of = [&] [[gnu::always_inline]] (std::size_t index) {
        const Vec3& position = positions[index];
        return isa::multiply_add_word_half(
            position.z.raw, ahead.z,
            isa::multiply_add_word_half(position.y.raw, ahead.y,
                                        isa::multiply_word_half(position.x.raw, ahead.x)));
    };
    for (const std::uint32_t place : places) {
        const int count = faces[place].corner_count();
        const std::uint16_t* const own = indices + faces[place].first_index();
        const std::int32_t first = depth_of(own[0]);
        std::int32_t deeper = fold(fold(0, depth_of(own[1]) - first), depth_of(own[2]) - first);
        for (int i = 3; i != count; ++i) {
            deeper = fold(deeper, depth_of(own[i]) - first);
        }
        *depths++ = static_cast<std::uint32_t>(first + finish(deeper, count));
    }
}

[[gnu::noinline]] void find_mean_depths(const Object& object, const Branch& leaf,
                                        std::span<const std::uint32_t> places, std::uint32_t* depths) {
    find_depths(
        object, leaf, places, depths,
        [](std::int32_t sum, std::int32_t deeper) { return sum + (deeper >> 2); },
        [](std::int32_t sum, int count) {
            return multiply_high(sum, small_reciprocals[static_cast<std::size_t>(count)]) << 3;
        });
}

[[gnu::noinline]] void find_extreme_depths(const Object& object, const Branch& leaf,
                                           std::span<const std::uint32_t> places, std::uint32_t* depths) {
    const bool nearest = object.options.key == DepthKey::nearest;
    find_depths(
        object, leaf, places, depths,
        [nearest](std::int32_t so_far, std::int32_t deeper) {
            return (deeper < so_far) == nearest ? deeper : so_far;
        },
        [](std::int32_t extreme, int /*count*/) { return extreme; });
}

/// A triangle that deforms has no plane, and is judged on the screen. One that needs clipping passes, and
/// paints nothing if it faces away.
[[gnu::always_inline]] inline bool may_see_posed(const Object& object, const std::uint16_t* indices,
                                                 const VertexCache::Reader& vertices, std::int32_t& depth) {
    // Copies, since one look-up may reuse the entry of another.
    const auto corner = [&] [[gnu::always_inline]] (std::size_t i) {
        const VertexCache::Entry& entry = vertices[indices[i]];
        return VertexCache::Entry{{{entry.point.x, entry.point.y}, entry.depth}, entry.tag};
    };
    const VertexCache::Entry a = corner(0);
    const VertexCache::Entry b = corner(1);
    const VertexCache::Entry c = corner(2);
    if (((a.tag | b.tag | c.tag) & needs_clipping) == 0) [[likely]] {
        // It covers no pixel if its corners all lie between the same two rows or columns.
        const auto spans = [&](std::int32_t raster::Point::*axis) {
            return (((a.point.*axis + 7) ^ (b.point.*axis + 7)) |
                    ((a.point.*axis + 7) ^ (c.point.*axis + 7))) >>
                       raster::subpixel_bits !=
                   0;
        };
        if ((raster::area_of(a.point, b.point, c.point) > 0) == object.mirrored ||
            !spans(&raster::Point::x) || !spans(&raster::Point::y)) {
            return false;
        }
    }
    depth = (a.depth >> 2) + (b.depth >> 2) + (c.depth >> 2);
    if (object.options.key != DepthKey::mean) [[unlikely]] {
        depth = (object.options.key == DepthKey::nearest ? std::min({a.depth, b.depth, c.depth})
                                                         : std::max({a.depth, b.depth, c.depth})) >>
                1;
    }
    return true;
}

/// As list_front_faces, for a mesh that deforms, and with their depths.
[[gnu::noinline]] std::uint32_t* list_posed_faces(const Object& object, const Face* face, std::uint32_t count,
                                                  VertexCache& vertices, std::uint32_t* list,
                                                  std::uint32_t* depths) {
    const VertexCache::Reader reader{vertices};
    for (std::uint32_t place = 0; place != count; ++place, ++face) {
        if (std::int32_t depth = 0;
            may_see_posed(object, object.mesh.indices + face->first_index(), reader, depth)) {
            *list++ = place;
            *depths++ = static_cast<std::uint32_t>(depth);
        }
    }
    return list;
}

/// One stable counting pass over the byte of each entry that starts at bit `shift`.
[[gnu::noinline]] void sort_on_byte(std::span<const std::uint32_t> entries, std::uint32_t* sorted,
                                    int shift) {
    constexpr std::uint32_t mask = 0xFF;
    std::array<std::uint16_t, mask + 1> starts{};
    for (const std::uint32_t entry : entries) {
        ++starts[entry >> shift & mask];
    }
    std::uint32_t total = 0;
#pragma GCC unroll 4
    for (std::uint16_t& start : starts) {
        const std::uint32_t count = start;
        start = static_cast<std::uint16_t>(total);
        total += count;
    }
    for (const std::uint32_t entry : entries) {
        sorted[starts[entry >> shift & mask]++] = entry;
    }
}

void insertion_sort(std::span<std::uint32_t> entries) {
    for (auto next = entries.begin(); next != entries.end(); ++next) {
        const std::uint32_t entry = *next;
        auto place = next;
        for (; place != entries.begin() && place[-1] > entry; --place) {
            *place = place[-1];
        }
        *place = entry;
    }
}

} // namespace

std::span<std::uint32_t> sort_by_depth(const Object& object, const Branch& leaf, VertexCache& vertices,
                                       std::uint32_t* room) {
    const Face* const faces = object.mesh.faces + leaf.link;
    const auto face_count = static_cast<std::uint32_t>(leaf.offset);
    std::uint32_t* const spare = room + face_count;
    const bool is_posed = object.mesh.normals != nullptr;
    const std::span<std::uint32_t> entries{
        room, is_posed ? list_posed_faces(object, faces, face_count, vertices, room, spare)
                       : list_front_faces(object.eye, faces, face_count, room)};
    if (!is_posed) {
        (object.options.key == DepthKey::mean ? find_mean_depths : find_extreme_depths)(object, leaf, entries,
                                                                                        spare);
    }

    // The depths that occur are spread over 16 bits.
    const std::size_t count = entries.size();
    std::int32_t nearest = std::numeric_limits<std::int32_t>::max();
    std::int32_t farthest = std::numeric_limits<std::int32_t>::min();
    for (const std::uint32_t depth : std::span{spare, count}) {
        nearest = raster::smaller(nearest, static_cast<std::int32_t>(depth));
        farthest = raster::larger(farthest, static_cast<std::int32_t>(depth));
    }
    const int zeros = leading_zeros(static_cast<std::uint32_t>(farthest - nearest) | 1U);
    for (std::size_t i = 0; i < count; ++i) {
        entries[i] |= (static_cast<std::uint32_t>(farthest) - spare[i]) << zeros >> 16 << 16;
    }
    constexpr std::size_t few = 56;
    if (count <= few) {
        insertion_sort(entries);
    } else {
        sort_on_byte(entries, spare, 16);
        sort_on_byte({spare, count}, room, 24);
    }
    return entries;
}

} // namespace daub::geometry
