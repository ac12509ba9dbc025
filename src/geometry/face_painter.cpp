#include "geometry/face_painter.hpp"

#include "raster/shading.hpp"

#include <limits>

namespace daub::geometry {
namespace {

using raster::Shading;

constexpr std::int32_t needs_clipping = std::numeric_limits<std::int32_t>::min();
constexpr std::uint32_t no_material = ~std::uint32_t{0};
constexpr std::uint32_t tag_step = std::uint32_t{1} << 24;

} // namespace

// NOLINTNEXTLINE(*-member-init): the buffers are written before they are read.
FacePainter::FacePainter(const Window& window, raster::Rasterizer& rasterizer, Occluders& occluders,
                         Counters& counters)
    : window_{window}, rasterizer_{rasterizer}, occluders_{occluders}, counters_{counters} {}

void FacePainter::begin_object(const Object& object) {
    object_ = &object;
    if (object_tag_ <= tag_step) {
        for (Projected& projected : cache_) {
            projected.tag = 0;
        }
        object_tag_ = 0;
    }
    object_tag_ -= tag_step;
    material_index_ = no_material;
    polygon_.paint.plain_affine =
        object.options.warp == Warp::plain_affine || object.projection.parallel_w != 0;
}

void FacePainter::begin_leaf(const Branch& leaf) {
    positions_ = object_->mesh.positions + leaf.first_position();
    attributes_ = object_->mesh.attributes + leaf.first_attributes();
    leaf_tag_ = object_tag_ + leaf.first_position();
}

[[gnu::noinline]] void FacePainter::project(const Vec3& position, Projected& projected) const {
    const Projection& projection = object_->projection;
    const Ints point = projection.to_clip(position);
    const std::int32_t w = projection.w(point);
    if (Clipper::accepts(projection, point, w)) [[likely]] {
        projected.depth = point.z;
        projected.point = window_.to_screen(point, w);
    } else {
        projected.depth = needs_clipping;
        projected.point = {};
    }
}

[[gnu::noinline]] void FacePainter::choose_paint(std::uint32_t material_index) {
    material_index_ = material_index;
    material_ = object_->mesh.materials[material_index];
    if (material_.texture != no_texture) {
        polygon_.paint.texture = object_->mesh.textures[material_.texture];
    }
    polygon_.paint.shading = raster::cheapest_shading(material_, polygon_.paint.texture);
}

[[gnu::always_inline]] inline void FacePainter::set_values(const Face& face,
                                                           const std::uint16_t* attribute_indices) {
    if (face.material != material_index_) {
        choose_paint(face.material);
    }
    const Sun& sun = object_->sun;
    std::int32_t brightness = raster::full_brightness;
    if (material_.lighting == Lighting::flat) {
        brightness = sun.brightness({face.normal[0], face.normal[1], face.normal[2]});
    }
    const Shading shading = polygon_.paint.shading;
    if (shading == Shading::flat) {
        polygon_.paint.pixel = raster::flat_pixel(material_.colour, brightness);
        return;
    }
    for (std::size_t i = 0; i < static_cast<std::size_t>(polygon_.count); ++i) {
        const Attributes& attributes = attributes_[attribute_indices[i]];
        raster::Values& values = polygon_.corners[i].values;
        raster::set_uv(values, attributes.uv, polygon_.paint.texture);
        if (shading == Shading::textured) {
            continue;
        }
        if (material_.lighting == Lighting::smooth) {
            constexpr std::int32_t widen = 32768 / 127;
            brightness = sun.brightness(
                {attributes.normal[0] * widen, attributes.normal[1] * widen, attributes.normal[2] * widen});
        }
        const Colour& colour = material_.tint == Tint::material ? material_.colour : attributes.colour;
        if (shading == Shading::shaded) {
            values[2] = raster::level_value<5>(colour.green, brightness);
        } else {
            raster::set_tint(&values[shading == Shading::gouraud ? 0 : 2],
                             material_.tint == Tint::corner_grey
                                 ? Colour{colour.green, colour.green, colour.green}
                                 : colour,
                             brightness);
        }
    }
}

[[gnu::always_inline]] inline void FacePainter::paint_polygon(const raster::Rect& extent) {
    polygon_.serial = counters_.painted;
    bool through_coverage = object_->backdrop;
    if (occluders_.may_mask(extent) && occluders_.mask(*object_, extent & window_.rect(), clip_corners_))
        [[unlikely]] {
        ++counters_.masked;
        if (rasterizer_.coverage().full()) {
            return;
        }
        through_coverage = true;
    }
    if (!through_coverage) {
        rasterizer_.paint_over(polygon_, extent);
    } else if (!rasterizer_.paint_open(polygon_, extent)) {
        return;
    }
    ++counters_.painted;
    if (occluders_.is_watched(extent)) {
        occluders_.offer(*object_, polygon_, extent & window_.rect(), clip_corners_);
    }
}

void FacePainter::paint(const Face& face) {
    ++counters_.front_faces;
    const int count = face.corner_count();
    const std::uint16_t* const indices = object_->mesh.indices + face.first_index();
    bool clipped = false;
    for (std::size_t i = 0; i < static_cast<std::size_t>(count); ++i) {
        const std::uint32_t index = indices[i];
        Projected& projected = cache_[index % cache_size];
        if (projected.tag != leaf_tag_ + index) {
            projected.tag = leaf_tag_ + index;
            project(positions_[index], projected);
        }
        polygon_.corners[i].point = projected.point;
        polygon_.corners[i].depth = projected.depth;
        clipped = clipped || projected.depth == needs_clipping;
    }
    polygon_.count = count;

    raster::Rect extent{};
    const auto shows = [&] {
        extent = raster::bounds(polygon_);
        const raster::Rect rect = extent & window_.rect();
        return !rect.empty() && !(object_->backdrop && rasterizer_.coverage().hides(rect));
    };
    if (!clipped && !shows()) {
        return;
    }
    set_values(face, indices + count);
    clip_corners_.set(*object_, positions_, indices, count);
    if (object_->mirrored) [[unlikely]] {
        std::reverse(polygon_.corners.begin(), polygon_.corners.begin() + count);
    }
    if (clipped) [[unlikely]] {
        ++counters_.clipped;
        if (!clipper_.clip(object_->projection, window_, clip_corners_.points().data(), polygon_) ||
            !shows()) {
            return;
        }
    }
    paint_polygon(extent);
}

} // namespace daub::geometry
