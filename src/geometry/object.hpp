#pragma once

#include "geometry/projection.hpp"
#include <daub/renderer.hpp>

namespace daub::geometry {

/// The eye in a mesh's own space, for telling which side of a plane it is on.
struct Eye {
    Ints position;
    int shift;          ///< The position is this many bits too small; 31 makes it a direction.
    std::int32_t reach; ///< About half the way to the mesh's farthest point.

    [[gnu::always_inline]] [[nodiscard]] bool in_front_of(const Branch& plane) const {
        return height(plane.normal) > plane.offset >> shift;
    }

    /// May be true of a bent face that turns out to face away.
    [[gnu::always_inline]] [[nodiscard]] bool may_see(const Face& face) const {
        const std::int32_t above = height(face.normal);
        const std::int32_t plane = face.offset >> shift;
        if (above > plane) {
            return true;
        }
        if ((face.corners & 7U << Face::bend_shift) == 0) [[likely]] {
            return false;
        }
        return above + (reach >> face.bend()) > plane;
    }

private:
    [[gnu::always_inline]] [[nodiscard]] std::int32_t height(const Normal& normal) const {
        return isa::dot_word_halves(position.x, position.y, position.z, normal);
    }
};

/// The light in a mesh's own space.
struct Sun {
    Ints direction; ///< View::to_sun; in the world's own axes if the mesh is distorted.
    std::int32_t ambient;
    bool distorted; ///< By uneven scale or shear, so that normals have to be carried into the world. Unlit
                    ///< meshes never are.
    std::array<Normal, 3> normal_axes;

    /// If the mesh is not distorted. Rounding may take it a few units past full brightness, which no
    /// colour's level notices.
    [[gnu::always_inline]] [[nodiscard]] std::int32_t brightness(const Face& face) const {
        const std::int32_t half_cosine =
            isa::dot_word_halves(direction.x, direction.y, direction.z, face.normal);
        return ambient + ((half_cosine & ~(half_cosine >> 31)) << 1);
    }

    /// These two take a normal of any length, if it is. The first gives the world's, as a unit in Q30.
    [[nodiscard]] Ints distorted_normal(Ints normal) const;
    [[nodiscard]] std::int32_t distorted_brightness(Ints normal) const;

    /// Lights the corners of a mesh that is not distorted. Its 16-bit numbers multiply in one cycle.
    class Even {
    public:
        Even() = default;
        explicit Even(const Sun& sun)
            : x_{for_bytes(sun.direction.x)}, y_{for_bytes(sun.direction.y)}, z_{for_bytes(sun.direction.z)},
              ambient_{sun.ambient} {}

        [[gnu::always_inline]] [[nodiscard]] std::int32_t brightness(const std::int8_t* normal) const {
            return brightness_of(ambient_, (normal[0] * x_ + normal[1] * y_ + normal[2] * z_) >> 7);
        }

    private:
        /// Makes up for a normal's 1 being 127.
        static std::int16_t for_bytes(std::int32_t value) {
            return static_cast<std::int16_t>(value + (value >> 7));
        }

        std::int16_t x_;
        std::int16_t y_;
        std::int16_t z_;
        std::int32_t ambient_;
    };

private:
    /// The cosine is Q14, and already scaled by 1 - ambient.
    [[gnu::always_inline]] static std::int32_t brightness_of(std::int32_t ambient, std::int32_t cosine) {
        return raster::smaller(ambient + raster::larger(cosine, 0), raster::full_brightness);
    }
};

/// A mesh's bounds in the world. Lengths are in Q14 and measured from the eye.
struct Volume {
    Ints centre;
    std::int32_t radius;
    std::array<Ints, 3> axes; ///< The transform's, in Q16.
};

/// Which of a mesh's faces an object stands for. Faces that let what is behind them show are painted last,
/// and so are an object of their own.
enum class Part : std::uint8_t {
    opaque,
    see_through,
    late, ///< All in its tree, and with the see-through ones.
};

/// A face that is in view, and the first and last of its rows in the picture.
struct ListedFace {
    /// Rows are shifted right by this.
    static int row_shift(std::int32_t height) {
        return bit_width(static_cast<std::uint32_t>(height - 1) >> 8);
    }

    std::uint16_t face;
    std::uint8_t top;
    std::uint8_t bottom;
};

/// A queued mesh.
struct Object {
    raster::Rect rect;   ///< In the whole picture.
    std::int32_t near_z; ///< In view units, and within the view.
    std::int32_t far_z;
    DrawOptions options;
    bool mirrored;
    /// Painted front to back through the coverage, rather than back to front over everything.
    bool backdrop;
    bool inside;       ///< No part of it is out of the picture.
    bool is_unclipped; ///< None reaches the near or far plane, or the guard band.
    Part part;
    bool faces_screen;  ///< Its faces never cross, and their depth keys give their order.
    const Style* style; ///< Null for the default.
    /// If not empty, what a walk of its tree would give, so that each band need not repeat that.
    std::span<const ListedFace> list;
    Eye eye;
    Projection projection;
    Mesh mesh;
    Sun sun;
    Volume volume;

    [[nodiscard]] bool is_late() const { return part != Part::opaque; }
};

/// Room for an object to be placed in: on the stack, which is in the cache, and with nothing spent on setting
/// it.
union UnsetObject {
    UnsetObject() {} // NOLINT(*-use-equals-default): that would be deleted.
    Object& operator*() { return object; }

    Object object;
};

/// Whether it does anything to a face that needs no sphere map, pattern or lamp.
inline bool changes_looks(const Style& style) {
    return style.tint != white || style.alpha != 255 || style.blend || style.uv != UvTransform{} ||
           !style.textures.empty() || !style.materials.empty() || style.toon;
}

enum class Placing : std::uint8_t { in_view, out_of_view, out_of_range };

/// Fills in `object` if the mesh is in view.
Placing place(const View& view, const Window& picture, const Mesh& mesh, const Transform& to_world,
              const DrawOptions& options, Object& object);

} // namespace daub::geometry
