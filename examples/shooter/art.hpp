// Finds what art/make.py has made.
#pragma once

#include "shell/device.hpp"
#include "shooter/rules.hpp"

namespace shooter {

struct Art {
    /// Cells of `glows`, which is a sheet of 4 by 4.
    enum Glow : std::uint8_t { first_blast, blast_frames = 12, bolt = 12, plasma, exhaust, halo };

    /// Nothing if the device refuses an asset.
    static std::optional<Art> open(shell::Device& device);

    [[nodiscard]] daub::Mesh mesh(Foe::Kind kind) const;
    [[nodiscard]] daub::Mesh mesh(Pickup::Kind kind) const;
    [[nodiscard]] daub::Mesh planet(int stage) const;
    [[nodiscard]] const daub::Texture& nebula(int stage) const;

    daub::Asset models;
    daub::Mesh ship;
    daub::Texture chrome; ///< The ship's sphere map.
    daub::Texture glows;
    daub::Texture logo;
    std::array<daub::Texture, 3> nebulas;
};

} // namespace shooter
