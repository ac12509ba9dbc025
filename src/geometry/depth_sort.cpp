#include "geometry/depth_sort.hpp"

#include <algorithm>
#include <limits>

namespace daub::geometry {
namespace {

/// Depths along the view in the mesh's own scale, from no particular origin.
class DepthMeter {
public:
    DepthMeter(const Object& object, const Branch& leaf)
        : positions_{object.mesh.positions + leaf.first_position()}, indices_{object.mesh.indices},
          ahead_{with_bits(
              {object.projection.rows[2][0], object.projection.rows[2][1], object.projection.rows[2][2]},
              14)},
          key_{object.options.key} {}

    [[gnu::always_inline]] std::int32_t operator()(const Face& face) const {
        const std::uint16_t* index = indices_ + face.first_index();
        const std::uint16_t* const end = index + face.corner_count();
        const std::int32_t first = depth(*index++);
        std::int32_t from_first = 0;
        if (key_ == DepthKey::mean) [[likely]] {
            // Measured from a corner, so that corners of one depth have exactly that mean.
            do {
                from_first += (depth(*index++) - first) >> 2;
            } while (index != end);
            return first + (multiply_high(from_first,
                                          small_reciprocals[static_cast<std::size_t>(face.corner_count())])
                            << 3);
        }
        do {
            const std::int32_t offset = depth(*index++) - first;
            from_first =
                key_ == DepthKey::nearest ? std::min(from_first, offset) : std::max(from_first, offset);
        } while (index != end);
        return first + from_first;
    }

private:
    [[gnu::always_inline]] [[nodiscard]] std::int32_t depth(std::size_t index) const {
        const Vec3& position = positions_[index];
        return isa::multiply_add_word_half(
            position.z.raw, ahead_.z,
            isa::multiply_add_word_half(position.y.raw, ahead_.y,
                                        isa::multiply_word_half(position.x.raw, ahead_.x)));
    }

    const Vec3* positions_;
    const std::uint16_t* indices_;
    Ints ahead_;
    DepthKey key_;
};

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

/// One stable counting pass over the byte of each entry that starts at bit `shift`.
void sort_on_byte(std::span<const std::uint32_t> entries, std::uint32_t* sorted, int shift) {
    std::array<std::uint16_t, 256> starts{};
    for (const std::uint32_t entry : entries) {
        ++starts[entry >> shift & 0xFFU];
    }
    std::uint32_t total = 0;
    for (std::uint16_t& start : starts) {
        const std::uint32_t count = start;
        start = static_cast<std::uint16_t>(total);
        total += count;
    }
    for (const std::uint32_t entry : entries) {
        sorted[starts[entry >> shift & 0xFFU]++] = entry;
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
    const DepthMeter depth_of{object, leaf};
    const Eye eye = object.eye;

    std::size_t count = 0;
    std::int32_t nearest = std::numeric_limits<std::int32_t>::max();
    std::int32_t farthest = std::numeric_limits<std::int32_t>::min();
    const auto add = [&] [[gnu::always_inline]] (std::uint32_t i, std::int32_t depth) {
        nearest = raster::smaller(nearest, depth);
        farthest = raster::larger(farthest, depth);
        room[count] = i;
        spare[count++] = static_cast<std::uint32_t>(depth);
    };
    if (object.mesh.normals != nullptr) {
        const VertexCache::Reader reader{vertices};
        for (std::uint32_t i = 0; i < face_count; ++i) {
            if (std::int32_t depth = 0;
                may_see_posed(object, object.mesh.indices + faces[i].first_index(), reader, depth)) {
                add(i, depth);
            }
        }
    } else {
        for (std::uint32_t i = 0; i < face_count; ++i) {
            if (eye.may_see(faces[i])) {
                add(i, depth_of(faces[i]));
            }
        }
    }

    // The depths that occur are spread over 16 bits.
    const std::span<std::uint32_t> entries{room, count};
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
