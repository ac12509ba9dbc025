#pragma once

#include <daub/camera.hpp>
#include <daub/colour.hpp>
#include <daub/light.hpp>
#include <daub/mesh.hpp>
#include <daub/panel.hpp>
#include <daub/pass.hpp>
#include <daub/primitives.hpp>
#include <daub/processor.hpp>
#include <daub/style.hpp>
#include <daub/surface.hpp>

#include <array>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>

namespace daub {

namespace geometry {
class Frame;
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
    /// transform is out of range, or because the arrays of primitives do not match.
    std::uint32_t dropped_meshes = 0;
    /// Faces left out for want of memory to sort them.
    std::uint32_t dropped_faces = 0;
    /// Effects that were asked for and that the pixel format does not name. Faces that need them were left
    /// out.
    Effects missing_effects = Effects::none;
    /// If true, faces were dropped or may be in the wrong order.
    bool out_of_memory = false;
    /// What the submitted meshes need.
    std::size_t frame_bytes = 0;
    /// What painting needed. If it ran out, the work that it refused is not known, so this is twice what it
    /// asked for: enough as a rule, and otherwise after another try.
    std::size_t scratch_bytes = 0;
    Counters counters;

    [[nodiscard]] constexpr bool complete() const {
        return dropped_meshes == 0 && !out_of_memory && !any(missing_effects);
    }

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

    /// Starts a frame and its first pass, and forgets the last frame. `panel` may be a Size.
    void begin(const Panel& panel, const Camera& camera, const Light& light = {});
    void begin(const Panel& panel, const Pass& pass);

    /// Ends a pass and starts another in the same frame.
    void next_pass(const Pass& pass);

    /// Queues a mesh. Among surfaces at the same depth, the one queued later shows.
    void draw(const Mesh& mesh, const Transform& to_world = {}, const DrawOptions& options = {});
    void draw(const Mesh& mesh, const Transform& to_world, const Style& style,
              const DrawOptions& options = {});

    /// These copy their shapes into the queue, as a mesh whose faces are sorted by depth.
    void draw(const Primitives& primitives, const Look& look, const Transform& to_world = {},
              const Style& style = {}, const DrawOptions& options = {});
    void draw(const Sprites& sprites, const Look& look, const Transform& to_world = {},
              const Style& style = {}, const DrawOptions& options = {});

    /// Room in the queue that lasts until the next begin, on a multiple of 8: for the positions of a mesh
    /// that is posed anew for each draw, say. Null if there is too little, which the report then tells.
    [[nodiscard]] void* reserve(std::size_t bytes);

    /// Paints the frame. A background stands for the first pass's. With none, pixels that nothing covers
    /// are left as they are. If `fast` has fast_bytes(), what painting uses most is kept there. It is only
    /// borrowed, and so can be an array on a stack in fast RAM.
    Report flush(const Surface& surface, std::optional<Colour> background = std::nullopt,
                 std::span<std::byte> fast = {});

    /// For a surface with that many rows.
    static constexpr std::size_t fast_bytes(int rows) {
        return fixed_bytes + 2 * sizeof(void*) * static_cast<std::size_t>(rows);
    }

    /// Puts the queue in order for paint.
    void finish();

    /// The same, and makes bands of that height faster: a mesh that crosses from one to another is culled and
    /// sorted here, once. That takes 4 bytes of the queue for each face in view, where they can be spared.
    void finish(int band_rows, std::span<std::byte> scratch);

    /// Paints the rows of a finished frame from `top` on into `band`, with the pixels that flush would
    /// give them. Calls with different scratch may run at the same time.
    [[nodiscard]] Report paint(const Surface& band, int top, std::span<std::byte> scratch,
                               std::optional<Colour> background = std::nullopt,
                               std::span<std::byte> fast = {}) const;

private:
    static constexpr std::size_t fixed_bytes = sizeof(void*) == 4 ? (has_cache ? 9600 : 7552) : 12288;

    geometry::Frame& frame();
    [[nodiscard]] const geometry::Frame& frame() const;

    std::span<std::byte> scratch_;
    alignas(void*) std::array<std::byte, 8 * sizeof(void*) + 40> frame_;
};

} // namespace daub
