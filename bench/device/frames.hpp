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
inline constexpr Film character_film{{320, 240}, 12, 0.35_fx, true};

struct Memory {
    std::span<std::byte> model;
    std::span<std::byte> work;
    std::span<std::byte> scratch; ///< If empty, a whole picture's comes from `work`.
    std::span<std::byte> fast{};
};

struct Tally {
    const char* fault = nullptr;   ///< Why the film stopped early.
    std::size_t work_bytes = 0;    ///< The most that a frame needed, with the model's.
    std::size_t scratch_bytes = 0; ///< The most that painting needed.
    Counters counters;             ///< Summed over all frames and bands.

    void add(const Report& report, std::size_t node_bytes) {
        if (!report.complete()) {
            fault = report.out_of_memory ? "a frame needs more working memory"
                                         : "a mesh is out of the renderer's range";
        }
        work_bytes = std::max(work_bytes, report.work_bytes() + node_bytes);
        scratch_bytes = std::max(scratch_bytes, report.scratch_bytes);
        for (const auto counter : {&Counters::meshes, &Counters::front_faces, &Counters::clipped,
                                   &Counters::masked, &Counters::painted}) {
            counters.*counter += report.counters.*counter;
        }
    }
};

/// Of a surface whose rows are not padded.
inline std::span<std::byte> bytes_of(const Surface& surface) {
    return {static_cast<std::byte*>(surface.pixels),
            static_cast<std::size_t>(surface.size.width * surface.size.height * surface.pixel_bytes())};
}

/// FNV-1a with two bytes in place of one. A change to any one such pair always changes it.
struct Checksum {
    std::uint32_t value = 0x811C'9DC5;

    void operator()(std::span<const std::byte> bytes) {
        using Pair [[gnu::may_alias]] = std::uint16_t;
        for (const Pair pair : std::span{reinterpret_cast<const Pair*>(bytes.data()), bytes.size() / 2}) {
            value = (value ^ pair) * 0x0100'0193U;
        }
    }
};

/// Paints into `surface`, which is the whole picture or a band whose height divides the picture's, and passes
/// it to `show`, which returns the next. The clock runs for all that depends on the pose or the camera, but
/// not while showing, nor as a rule while sampling the clip.
template <class Show>
Tally draw_film(Asset asset, const Film& film, const Memory& memory, Surface surface, Show&& show) {
    Model model{asset, memory.model};
    if (model.fault() != nullptr) {
        return {model.fault(), 0, 0, {}};
    }
    const Controller controller{asset.clip(0)};
    const Size picture = film.picture;
    const int rows = surface.size.height;
    const bool whole = rows == picture.height;
    Renderer renderer =
        whole && memory.scratch.empty() ? Renderer{memory.work} : Renderer{memory.work, memory.scratch};
    const auto submit = [&](Fixed seconds, std::span<std::byte> idle) {
        if (film.clocks_sampling) {
            model.animate(controller, seconds);
        }
        model.draw(renderer, picture);
        if (!whole) {
            renderer.finish(rows, idle);
        }
    };
    Tally tally;
    for (std::uint32_t frame = 0; frame < film.frames && tally.fault == nullptr; ++frame) {
        const Fixed seconds = frame * film.seconds_apart;
        if (!film.clocks_sampling) {
            model.animate(controller, seconds);
        }
        for (int top = 0; top < picture.height; top += rows) {
            // With no background, what nothing covers is black rather than left over.
            const std::span<std::byte> pixels = bytes_of(surface);
            std::ranges::fill(pixels, std::byte{0});
            // A band is free to use if a background will cover it.
            const bool band_is_roomier = asset.background() && pixels.size() > memory.scratch.size();
            meter_begin();
            if (top == 0) {
                submit(seconds, band_is_roomier ? pixels : memory.scratch);
            }
            const Report report = whole ? renderer.flush(surface, {}, memory.fast)
                                        : renderer.paint(surface, top, memory.scratch);
            meter_end();
            tally.add(report, sizeof model + Model::memory_bytes(asset));
            surface = show(surface);
        }
    }
    return tally;
}

} // namespace daub::bench
