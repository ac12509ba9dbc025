#pragma once

#include <daub/camera.hpp>
#include <daub/colour.hpp>
#include <daub/light.hpp>
#include <daub/mesh.hpp>
#include <daub/surface.hpp>

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace daub {

namespace geometry {
struct Frame;
}

enum class Warp : std::uint8_t {
    corrected,    ///< Spans are split wherever a texture would slip by more than about a pixel.
    plain_affine, ///< Never split: cheaper, and large near textures bend.
};

/// Which depth stands for a face that is sorted by depth.
enum class DepthKey : std::uint8_t { mean, nearest, farthest };

struct DrawOptions {
    /// Everything in a higher layer is painted over everything in a lower one.
    std::int8_t layer = 0;
    DepthKey key = DepthKey::mean;
    Warp warp = Warp::corrected;
    /// Against other meshes, each face counts as raised by this many units.
    Fixed depth_bias = 0;
};

struct Counters {
    std::uint32_t meshes = 0;      ///< Submitted and in view.
    std::uint32_t front_faces = 0; ///< Not rejected by a bounding box, and facing the camera.
    std::uint32_t clipped = 0;     ///< Faces that reach past the near or far plane, or far off screen.
    std::uint32_t masked = 0;      ///< Faces that another mesh hides in part or in whole.
    std::uint32_t painted = 0;     ///< Polygons that reached the pixel loops.
};

struct Report {
    /// Meshes left out for want of memory, or because the picture's size, the camera or their
    /// transform is out of range.
    std::uint32_t dropped_meshes = 0;
    /// Faces left out for want of memory to sort them.
    std::uint32_t dropped_faces = 0;
    /// If true, faces were dropped or may be in the wrong order.
    bool out_of_memory = false;
    /// What the submitted meshes need.
    std::size_t frame_bytes = 0;
    /// What painting needed. If it ran out, the work that it refused is not known, so this is twice what it
    /// asked for: enough as a rule, and otherwise after another try.
    std::size_t scratch_bytes = 0;
    Counters counters;

    [[nodiscard]] constexpr bool complete() const { return dropped_meshes == 0 && !out_of_memory; }

    /// The size of a single block of working memory that holds both.
    [[nodiscard]] constexpr std::size_t work_bytes() const { return frame_bytes + scratch_bytes; }
};

/// Queues meshes, then paints them in an order that needs no Z-buffer. It never allocates.
class Renderer {
public:
    /// The queue and, for flush, the scratch come from `work_memory`, which must outlive the renderer.
    explicit Renderer(std::span<std::byte> work_memory);

    /// Keeps the queue in `frame_memory` and gives flush `scratch`, which gains most from fast RAM.
    /// A program that only calls paint can leave `scratch` empty.
    Renderer(std::span<std::byte> frame_memory, std::span<std::byte> scratch);

    /// Starts a frame for a picture of the given size, and forgets the last one.
    void begin(Size picture, const Camera& camera, const Light& light = {});

    /// Queues a mesh. Among surfaces at the same depth, the one queued later shows.
    void draw(const Mesh& mesh, const Transform& to_world = {}, const DrawOptions& options = {});

    /// Paints the frame. With no background, pixels that nothing covers are left as they are.
    Report flush(const Surface& surface, std::optional<Colour> background = std::nullopt);

    /// Puts the queue in order for paint.
    void finish();

    /// Paints the rows of a finished frame from `top` on into `band`, with the pixels that flush would
    /// give them. Calls with different scratch may run at the same time.
    [[nodiscard]] Report paint(const Surface& band, int top, std::span<std::byte> scratch,
                               std::optional<Colour> background = std::nullopt) const;

private:
    std::span<std::byte> memory_;
    std::span<std::byte> scratch_;
    bool shares_memory_;
    bool has_view_ = false;            ///< Whether the last begin had a usable size and camera.
    geometry::Frame* frame_ = nullptr; ///< Null if not even an empty frame fits.
    std::size_t capacity_ = 0;
    std::uint32_t unqueued_ = 0; ///< In view, with no room.
    std::uint32_t out_of_range_ = 0;
};

} // namespace daub
