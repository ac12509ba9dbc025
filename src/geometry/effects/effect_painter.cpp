#include "geometry/effects/effect_painter.hpp"

#include "geometry/effects/veil_order.hpp"

#include <new>

namespace daub::geometry {

using raster::Rect;
using Route = EffectColours::Route;

template <void (EffectPainter::*Take)(const Face* const*, const Face* const*)>
void EffectPainter::walk(const Object& object, bool inside) {
    colours_.begin_object(object);
    const TreeWalker::Diversion diversion{[](void* self, const Face* const* first, const Face* const* end) {
                                              (static_cast<EffectPainter*>(self)->*Take)(first, end);
                                          },
                                          this};
    band_.walker.paint(object, inside, &diversion);
}

[[gnu::noinline]] void EffectPainter::take_face(const Face& face) {
    faces_.paint_face(face, [&](const std::uint16_t* indices, bool clipped) {
        return group_ != nullptr ? add_veil(face, indices, clipped) : colours_.apply(face, indices, clipped);
    });
}

void EffectPainter::paint_faces(const Face* const* next, const Face* const* end) {
    while (next != end) {
        const Face* const* const first = next;
        while (next != end && colours_.choose(**next) == Route::basic) {
            ++next;
        }
        if (next != first) {
            faces_.colours().forget_material();
            faces_.paint(first, next);
        } else if (const Face& face = **next++; colours_.choose(face) == Route::with_effects) {
            if (colours_.is_curved()) {
                faces_.paint_as_fans();
            }
            faces_.choose_care();
            take_face(face);
        }
    }
}

void EffectPainter::paint_whole(const Object& object, bool inside) {
    walk<&EffectPainter::paint_faces>(object, inside);
}

/// Always false, so that the face is not painted yet.
bool EffectPainter::add_veil(const Face& face, const std::uint16_t* indices, bool clipped) {
    raster::Polygon& polygon = faces_.polygon();
    polygon.paint.value_count = 0;
    // Nothing else is kept meanwhile, so a group's veils are an array.
    Veil* const room =
        !clipped || faces_.orient_and_clip(indices, true) ? band_.arena.keep<Veil>(1) : nullptr;
    if (room != nullptr) {
        const int coarseness = group_->object->projection.coarseness;
        const raster::DepthRange depths = polygon.depths();
        new (room) Veil{faces_.rect(),
                        depths.nearest << coarseness,
                        depths.farthest << coarseness,
                        group_->object,
                        &face,
                        faces_.bases(),
                        nullptr,
                        nullptr,
                        {},
                        0,
                        0,
                        Veil::State::waiting};
        group_->veils = {room - group_->veils.size(), group_->veils.size() + 1};
        group_->first_open = group_->veils.data();
        group_->rect = group_->rect | faces_.rect();
    }
    return false;
}

void EffectPainter::collect_faces(const Face* const* first, const Face* const* end) {
    faces_.choose_care();
    for (; first != end; ++first) {
        if (colours_.choose(**first) != Route::not_at_all) {
            take_face(**first);
        }
    }
}

void EffectPainter::use_window(const Rect& part) {
    band_.window = {band_.pass.view, part};
    faces_.follow_window();
}

std::span<const VeilGroup> EffectPainter::collect_veils(Objects late) {
    auto* const room = band_.arena.keep<VeilGroup>(late.size());
    if (room == nullptr) {
        return {};
    }
    const std::span<VeilGroup> groups{room, late.size()};
    // Where cycles are broken depends on all the veils, and every band has to break them alike.
    const Rect searched = needs_ordering(late) ? band_.pass.picture.rect() : band_.part;
    use_window(searched);
    band_.occluders.clear();
    group_ = room;
    for (const Object* object : late) {
        new (group_) VeilGroup{object, raster::nowhere, {}, nullptr};
        if (object->rect.overlaps(searched)) {
            walk<&EffectPainter::collect_faces>(*object, false);
        }
        ++group_;
    }
    group_ = nullptr;
    use_window(band_.part);

    Veil* const first = order_veils(band_.pass.view, groups, band_.arena);
    const auto to_window = [&](Rect& rect) {
        rect = band_.in_window(rect.moved(searched.left, searched.top));
        rect = rect.empty() ? raster::nowhere : rect;
    };
    for (Veil* veil = first; veil != nullptr; veil = veil->next) {
        to_window(veil->rect);
    }
    for (VeilGroup& group : groups) {
        to_window(group.rect);
    }
    first_veil_ = first;
    return groups;
}

/// Leaves open in the coverage what belongs to a piece.
void EffectPainter::open_piece(const Veil& piece) {
    const View& view = band_.pass.view;
    const Rect& rect = piece.rect;
    band_.rasterizer.coverage().open(rect);
    const auto point = [](std::int32_t x, std::int32_t y) {
        return raster::Point{x << raster::subpixel_bits, y << raster::subpixel_bits};
    };
    const std::array outline{point(rect.left, rect.top), point(rect.left, rect.bottom),
                             point(rect.right, rect.bottom), point(rect.right, rect.top)};
    ClipCorners corners;
    piece.find_corners(corners);
    const ClipPlane plane = corners.plane(view);
    for (std::size_t i = 0; i != piece.cut_count; ++i) {
        piece.cutters[i]->find_corners(corners);
        Crossing crossing = Crossing::of(view, band_.window, corners.plane(view), plane, rect.top);
        crossing.occluder_on_right = crossing.occluder_on_right == piece.is_in_front_of_cutter(i);
        band_.rasterizer.trace(outline, rect, [&](const raster::Rows& rows) {
            crossing.trim(rows);
            band_.rasterizer.take(rows);
        });
    }
}

void EffectPainter::paint_veils() {
    Occluders& occluders = band_.occluders;
    occluders.clear();
    const Veil* last = nullptr;
    for (const Veil* veil = first_veil_; veil != nullptr; veil = veil->next) {
        if (veil->rect.empty()) {
            continue;
        }
        const Object& object = *veil->object;
        if (const Veil* const before = std::exchange(last, veil);
            before == nullptr || before->object != &object) {
            faces_.begin_object(object);
            colours_.begin_object(object);
        }
        if (const Branch leaf = Branch::with_bases(veil->bases); !faces_.continues_with(leaf)) {
            faces_.begin_leaf(leaf);
        }
        if (occluders.begin_object(object, veil->rect)) {
            if (veil->cut_count != 0) {
                open_piece(*veil);
            }
            occluders.set_premasked(veil->cut_count != 0);
            paint_faces(&veil->face, &veil->face + 1);
            occluders.set_premasked(false);
        }
        occluders.end_object();
    }
}

constinit const EffectHooks effect_hooks{
    .create = [](void* room, Band& band) { return new (room) EffectPainter{band}; },
    .paint_whole = [](EffectPainter& painter, const Object& object,
                      bool inside) { painter.paint_whole(object, inside); },
    .collect_veils = [](EffectPainter& painter, Objects late) { return painter.collect_veils(late); },
    .paint_veils = [](EffectPainter& painter) { painter.paint_veils(); }};

} // namespace daub::geometry
