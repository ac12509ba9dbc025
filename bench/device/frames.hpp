// The frame loop of every device benchmark, and of the host program whose pixels they must match.
#pragma once

#include <daub/scene.hpp>

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <span>

/// Each program defines these to start and stop its clock.
extern "C" void meter_begin();
extern "C" void meter_end();

namespace daub::bench {

/// Poses of an asset's first clip, from time 0.
struct Film {
    Size picture;
    std::uint32_t frames;
    std::uint32_t seconds_apart;

    [[nodiscard]] constexpr std::size_t pixel_count() const {
        return static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height);
    }
};

inline constexpr Film full_film{{320, 240}, 12, 1};
inline constexpr Film short_film{{240, 160}, 3, 4};

struct Memory {
    std::span<std::uint16_t> pixels; ///< The whole picture, or a band whose height divides the picture's.
    std::span<Transform> nodes;
    std::span<std::byte> work;
    std::span<std::byte> band_scratch; ///< Unused with a whole picture, whose scratch comes from `work`.
};

struct Tally {
    const char* fault = nullptr; ///< Why the film stopped early.
    std::size_t work_bytes = 0;  ///< The most that a frame needed, with the nodes' transforms.
    Counters counters;           ///< Summed over all frames and bands.

    void add(const Report& report, std::size_t node_bytes) {
        if (!report.complete()) {
            fault = report.out_of_memory ? "a frame needs more working memory"
                                         : "a mesh is out of the renderer's range";
        }
        work_bytes = std::max(work_bytes, report.work_bytes() + node_bytes);
        for (const auto counter : {&Counters::meshes, &Counters::front_faces, &Counters::clipped,
                                   &Counters::masked, &Counters::painted}) {
            counters.*counter += report.counters.*counter;
        }
    }
};

using Pixels = std::span<const std::uint16_t>;

/// FNV-1a with a pixel in place of a byte. A change to any one pixel always changes it.
struct Checksum {
    std::uint32_t value = 0x811C'9DC5;

    void operator()(Pixels pixels) {
        for (const std::uint16_t pixel : pixels) {
            value = (value ^ pixel) * 0x0100'0193U;
        }
    }
};

/// Passes each finished picture or band to `show`. The clock runs for all that depends on the pose or
/// the camera, and not while sampling the clip or showing.
template <class Show>
Tally draw_film(Asset asset, const Film& film, const Memory& memory, Show&& show) {
    if (asset.nodes().size() > memory.nodes.size()) {
        return {"the scene has too many nodes", 0, {}};
    }
    const std::span<Transform> nodes = memory.nodes.first(asset.nodes().size());
    const Size picture = film.picture;
    const int rows = static_cast<int>(memory.pixels.size()) / picture.width;
    const Surface surface{memory.pixels.data(), picture.width, rows,
                          pixel_format<Encoding::rgb565, Effects::basic>};
    const bool whole = rows == picture.height;
    Renderer renderer = whole ? Renderer{memory.work} : Renderer{memory.work, {}};
    Tally tally;
    for (std::uint32_t frame = 0; frame < film.frames && tally.fault == nullptr; ++frame) {
        sample_clip(asset, 0, frame * film.seconds_apart, nodes);
        for (int top = 0; top < picture.height; top += rows) {
            // With no background, what nothing covers is black rather than left over.
            std::ranges::fill(memory.pixels, std::uint16_t{0});
            meter_begin();
            if (top == 0) {
                concatenate(asset, nodes);
                renderer.begin(picture, scene_camera(asset, nodes, picture), scene_light(asset, nodes));
                draw_scene(renderer, asset, nodes);
                renderer.finish();
            }
            const Report report = whole
                                      ? renderer.flush(surface, asset.background())
                                      : renderer.paint(surface, top, memory.band_scratch, asset.background());
            meter_end();
            tally.add(report, nodes.size_bytes());
            show(Pixels{memory.pixels});
        }
    }
    return tally;
}

} // namespace daub::bench
