#pragma once

#include "source/scene.hpp"
#include <daub/texture.hpp>

#include <cstddef>
#include <functional>
#include <optional>
#include <string_view>
#include <vector>

namespace daub::compile {

/// Told now and then what is being done, and the share of that from 0 to 1.
using Listener = std::function<void(std::string_view, double)>;

struct Options {
    std::optional<Colour> background = Colour::hex(0x6090D0); ///< For a scene that has none.
    double ambient = 0.3;                                     ///< From 0 to 1.
    /// Keeps each node's own mesh, for programs that move parts themselves.
    bool separate = false;
    /// `background` also takes the place of the scene's own colour and image.
    bool replace_background = false;

    Encoding encoding = Encoding::rgb565; ///< Of the display.
    int max_texture = max_texture_side;
    /// Every texture is paletted, with at most this many colours, its key included: from 2 to 256. Up to 16
    /// take four bits.
    std::optional<int> colours{};
    bool mipmaps = false;
    /// Every image becomes a paletted texture of its own size and colours, which a program can replace.
    bool swappable = false;
    /// For indexed8: the 256 colours of a palette that is stored elsewhere. If empty, the asset gets its own.
    std::span<const std::uint16_t> palette{};
    bool blend_tables = false; ///< For indexed8: also those that no material asks for.
    /// Rigid meshes get up to this many more levels of detail, each with half the triangles of the last.
    std::size_t coarser_levels = 0;

    const Listener* progress = nullptr;
};

/// The bytes of a .daub file. A scene that cannot be represented throws std::runtime_error with one line
/// that names the cause.
std::vector<std::byte> compile(const source::Scene& scene, const Options& options = {});

} // namespace daub::compile
