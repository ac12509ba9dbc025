// Finds what art/make.py has made. Detail 0 is the finest.
#pragma once

#include "racer/course.hpp"
#include "shell/device.hpp"

namespace racer {

class Art {
public:
    /// Nothing if the device refuses an asset.
    static std::optional<Art> open(shell::Device& device);

    /// Segments have five levels of detail, traffic three, and the rest two.
    [[nodiscard]] daub::Mesh segment(std::uint32_t number, int detail) const;
    [[nodiscard]] daub::Mesh traffic(int model, int detail) const;
    [[nodiscard]] daub::Mesh player(bool brake_lights, int detail) const;
    [[nodiscard]] daub::Mesh skyline(int detail) const;
    [[nodiscard]] daub::Mesh shadow() const;
    [[nodiscard]] daub::Mesh shards() const;
    [[nodiscard]] daub::Texture logo() const { return logo_.texture(0); }

private:
    Art(daub::Asset models, daub::Asset logo) : models_{models}, logo_{logo} {}

    [[nodiscard]] daub::Mesh after(std::size_t first, int count) const {
        return models_.mesh(first + static_cast<std::size_t>(count));
    }

    daub::Asset models_;
    daub::Asset logo_;
};

} // namespace racer
