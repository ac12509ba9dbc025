#include "geometry/face_lists.hpp"

#include "geometry/band.hpp"

#include <cstring>
#include <new>

namespace daub::geometry {
namespace {

using raster::Arena;

/// Takes an object's faces as they would be painted, and notes their rows.
class Lister {
public:
    Lister(Band& band, const Object& object, std::span<ListedFace> room)
        : faces_{band.walker.faces()}, mesh_{object.mesh}, height_{band.part.bottom},
          shift_{ListedFace::row_shift(height_)}, next_{room.data()}, end_{room.data() + room.size()} {}

    /// Null if the room ran out, or the mesh is too large.
    [[nodiscard]] const ListedFace* end() const { return next_; }

    [[gnu::hot]] static void take(void* self, const Face* const* first, const Face* const* end) {
        Lister& lister = *static_cast<Lister*>(self);
        if (lister.next_ == nullptr || end - first > lister.end_ - lister.next_ ||
            lister.faces_.bases() != 0) {
            lister.next_ = nullptr;
            return;
        }
        for (; first != end; ++first) {
            lister.add(**first);
        }
    }

private:
    [[gnu::always_inline]] void add(const Face& face) {
        const VertexCache::Reader vertices{faces_.vertices()};
        std::int32_t top = INT32_MAX;
        std::int32_t bottom = INT32_MIN;
        std::uint32_t any = 0;
        std::uint32_t all = beyond_any_plane;
        for (const std::uint16_t index :
             std::span{mesh_.indices + face.first_index(), static_cast<std::size_t>(face.corner_count())}) {
            const VertexCache::Entry& entry = vertices[index];
            top = raster::smaller(top, entry.point.y);
            bottom = raster::larger(bottom, entry.point.y);
            any |= entry.tag;
            all &= entry.tag;
        }
        const bool clipped = (any & needs_clipping) != 0;
        top = clipped ? 0 : raster::larger(raster::first_pixel(top), 0);
        bottom = clipped ? height_ : raster::smaller(raster::first_pixel(bottom), height_);
        if (all == 0 && top < bottom) {
            *next_++ = {static_cast<std::uint16_t>(&face - mesh_.faces),
                        static_cast<std::uint8_t>(top >> shift_),
                        static_cast<std::uint8_t>((bottom - 1) >> shift_)};
        }
    }

    FacePainter& faces_;
    const Mesh& mesh_;
    std::int32_t height_;
    int shift_;
    ListedFace* next_;
    const ListedFace* end_;
};

/// A small mesh is as quick to cull again as to list. Large scenery is mostly hidden, which only painting
/// finds out.
bool gains_from_list(const QueuedPass& pass, const Object& object, int band_rows) {
    constexpr std::uint32_t fewest_faces = 128;
    constexpr std::uint32_t most_scenery_faces = 1024;
    const int top = raster::larger(pass.corner.y + object.rect.top, 0);
    return object.mesh.face_count >= fewest_faces && object.list.empty() && !object.is_late() &&
           top / band_rows != (pass.corner.y + object.rect.bottom - 1) / band_rows &&
           object.mesh.face_count <= (object.backdrop ? most_scenery_faces : UINT16_MAX);
}

void list_pass(Frame& frame, const QueuedPass& pass, int band_rows, std::span<std::byte> scratch) {
    // Nothing is painted, so the surface needs no pixels, and its one row keeps the coverage open.
    static constexpr PixelFormat no_format{};
    Arena arena{scratch};
    Report report;
    raster::Coverage::Gap gap{};
    void* const room = arena.keep<Band>(1);
    Band& band = *new (room) Band{
        pass, {nullptr, {1, 1}, no_format, nullptr}, pass.picture.rect(), &gap, arena, report};
    band.walker.ignore_coverage();
    for (Object& object : pass.objects) {
        if (!gains_from_list(pass, object, band_rows)) {
            continue;
        }
        const std::span<std::byte> spare = Arena::aligned(frame.room());
        const std::span<ListedFace> list{reinterpret_cast<ListedFace*>(spare.data()),
                                         spare.size() / sizeof(ListedFace)};
        Lister lister{band, object, list};
        const TreeWalker::Diversion diversion{Lister::take, &lister};
        band.walker.paint(object, object.inside, &diversion);
        if (lister.end() != nullptr && std::exchange(report.dropped_faces, 0) == 0) {
            const auto count = static_cast<std::size_t>(lister.end() - list.data());
            object.list = {static_cast<const ListedFace*>(std::memmove(
                               frame.reserve<ListedFace>(count), list.data(), count * sizeof(ListedFace))),
                           count};
        }
    }
}

} // namespace

void list_faces(Frame& frame, int band_rows, std::span<std::byte> scratch) {
    if (band_rows < 1 || Arena::aligned(scratch).size() < Arena::padded(sizeof(Band))) {
        return;
    }
    for (const QueuedPass* pass = frame.first_pass(); pass != nullptr; pass = pass->next) {
        list_pass(frame, *pass, band_rows, scratch);
    }
}

} // namespace daub::geometry
