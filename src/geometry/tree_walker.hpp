#pragma once

#include "geometry/face_painter.hpp"

namespace daub::geometry {

/// Hands a mesh's front faces to the face painter: nearest first for a backdrop, and otherwise farthest
/// first.
class TreeWalker {
public:
    TreeWalker(const Pass& pass, const Window& window, raster::Rasterizer& rasterizer, Occluders& occluders,
               raster::Arena& arena, Report& report)
        : window_{window}, coverage_{rasterizer.coverage()}, occluders_{occluders}, arena_{arena},
          report_{report}, faces_{pass, window, rasterizer, occluders, report.counters} {}

    /// Takes faces in place of FacePainter::paint.
    struct Diversion {
        void (*take)(void* context, const Face* const* first, const Face* const* end);
        void* context;
    };

    /// `inside` promises that no part of it is outside the window.
    void paint(const Object& object, bool inside, const Diversion* diversion = nullptr);

    /// Objects' lists are then used for these rows, which are shifted as theirs are.
    void use_lists(std::int32_t top, std::int32_t bottom) { list_top_ = top, list_bottom_ = bottom; }

    /// Takes nothing as hidden.
    void ignore_coverage() { heeds_coverage_ = false; }

    [[nodiscard]] FacePainter& faces() { return faces_; }

private:
    /// What is known of all the nodes in a box.
    struct Scope {
        const Branch** waiting; ///< The top of the stack when it began.
        std::uint32_t candidate_count : 31;
        bool inside : 1;

        static Scope of(const Branch** top, std::size_t count, bool is_inside) {
            return {top, static_cast<std::uint32_t>(count) & INT32_MAX, is_inside};
        }
    };

    template <bool NearestFirst>
    void walk();
    template <bool NearestFirst>
    void add_ordered(const Branch& leaf);
    [[nodiscard]] bool is_worth_testing(const Branch& bound) const;
    bool enter(const Branch& bound, const Branch** waiting);
    void leave(const Branch** waiting);
    void prepare_for(const Branch& leaf);
    void paint_long_leaf(const Face* first, const Face* end);
    void paint_keyed(const Branch& leaf);
    void paint_listed();
    void flush();

    static constexpr std::ptrdiff_t queue_size = FacePainter::most_at_once;

    const Object* object_ = nullptr;
    const Diversion* diversion_ = nullptr;
    std::int32_t list_top_ = 0;
    std::int32_t list_bottom_ = 0;
    bool heeds_coverage_ = true;
    Scope* scope_ = nullptr;
    const Face** queue_end_ = nullptr;
    const Window& window_;
    raster::Coverage& coverage_;
    Occluders& occluders_;
    raster::Arena& arena_;
    Report& report_;
    std::array<const Face*, queue_size> queue_;
    std::array<const Branch*, max_tree_depth> waiting_;
    FacePainter faces_;
    std::array<Scope, max_tree_depth + 2> scopes_;
};

} // namespace daub::geometry
