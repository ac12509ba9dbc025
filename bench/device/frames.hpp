// The frame loop of every device benchmark, and of the host program whose pixels they must match.
#pragma once

#include <daub/model.hpp>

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
    Fixed seconds_apart;
    bool clocks_sampling = false;

    [[nodiscard]] constexpr std::size_t pixel_count() const {
        return static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height);
    }
};

inline constexpr Film full_film{{320, 240}, 12, 1};
inline constexpr Film short_film{{240, 160}, 3, 4};
inline constexpr Film character_film{{320, 240}, 12, 0.35_fx, true};

struct Memory {
    std::span<std::uint16_t> pixels; ///< The whole picture, or a band whose height divides the picture's.
    std::span<std::byte> model;
    std::span<std::byte> work;
    std::span<std::byte> band_scratch; ///< Unused with a whole picture, whose scratch comes from `work`.
};

struct Tally {
    const char* fault = nullptr; ///< Why the film stopped early.
    std::size_t work_bytes = 0;  ///< The most that a frame needed, with the model's.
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
/// the camera, but not while showing, nor as a rule while sampling the clip.
template <class Show>
Tally draw_film(Asset asset, const Film& film, const Memory& memory, Show&& show) {
    Model model{asset, memory.model};
    if (model.fault() != nullptr) {
        return {model.fault(), 0, {}};
    }
    const Controller controller{asset.clip(0)};
    const Size picture = film.picture;
    const int rows = static_cast<int>(memory.pixels.size()) / picture.width;
    const Surface surface{memory.pixels.data(), picture.width, rows,
                          pixel_format<Encoding::rgb565, Effects::basic>};
    const bool whole = rows == picture.height;
    Renderer renderer = whole ? Renderer{memory.work} : Renderer{memory.work, {}};
    // The band is roomier than the scratch, and free to use if a background will cover it.
    const std::span<std::byte> idle =
        asset.background() ? std::as_writable_bytes(memory.pixels) : memory.band_scratch;
    Tally tally;
    for (std::uint32_t frame = 0; frame < film.frames && tally.fault == nullptr; ++frame) {
        const Fixed seconds = frame * film.seconds_apart;
        if (!film.clocks_sampling) {
            model.animate(controller, seconds);
        }
        for (int top = 0; top < picture.height; top += rows) {
            // With no background, what nothing covers is black rather than left over.
            std::ranges::fill(memory.pixels, std::uint16_t{0});
            meter_begin();
            if (top == 0) {
                if (film.clocks_sampling) {
                    model.animate(controller, seconds);
                }
                model.draw(renderer, picture);
            }
            if (top == 0 && !whole) {
                renderer.finish(rows, idle);
            }
            const Report report =
                whole ? renderer.flush(surface) : renderer.paint(surface, top, memory.band_scratch);
            meter_end();
            tally.add(report, sizeof model + Model::memory_bytes(asset));
            show(Pixels{memory.pixels});
        }
    }
    return tally;
}

} // namespace daub::bench
