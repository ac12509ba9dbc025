#pragma once

#include "geometry/queued_pass.hpp"
#include "geometry/tree_walker.hpp"

namespace daub::geometry {

/// All that paints one pass's part of a band.
struct Band {
    /// `rect` is the surface's place in the pass's picture. There is a gap for each of its rows.
    Band(const QueuedPass& queued, const Surface& surface, const raster::Rect& rect,
         raster::Coverage::Gap* gaps, raster::Arena& memory, Report& tally)
        : pass{queued}, part{rect}, arena{memory}, report{tally}, window{queued.view, rect},
          rasterizer{surface, gaps, memory}, occluders{queued.view, window, rasterizer, memory},
          walker{queued.settings, window, rasterizer, occluders, memory, tally} {
        const int shift = ListedFace::row_shift(queued.view.size.height);
        walker.use_lists(rect.top >> shift, (rect.bottom - 1) >> shift);
    }

    /// From the picture's pixels to the window's, and cut to it.
    [[nodiscard]] raster::Rect in_window(const raster::Rect& rect) const {
        return (rect & part).moved(-part.left, -part.top);
    }

    const QueuedPass& pass;
    const raster::Rect part;
    raster::Arena& arena;
    Report& report;
    Window window;
    raster::Rasterizer rasterizer;
    Occluders occluders;
    TreeWalker walker;
};

class EffectPainter;

/// The only way to the code for effects, so that a program whose pixel format names none links none.
struct EffectHooks {
    /// In `room`, which has the size of one.
    EffectPainter* (*create)(void* room, Band& band);
    /// As TreeWalker::paint.
    void (*paint_whole)(EffectPainter& painter, const Object& object, bool inside);
    /// Finds and orders the faces of a layer's late objects. Gives a group for each, or none for want of
    /// memory.
    std::span<const VeilGroup> (*collect_veils)(EffectPainter& painter, Objects late);
    void (*paint_veils)(EffectPainter& painter);
};

} // namespace daub::geometry
