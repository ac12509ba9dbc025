#pragma once

#include "compile/compile.hpp"
#include "compile/palette/quantise.hpp"
#include "compile/palette/tables.hpp"

namespace daub::compile {

/// Finds the colours that scenes and images will put on an indexed8 display.
class Survey {
public:
    explicit Survey(const Options& options);

    /// Each call counts about as much as any other.
    void add(const source::Scene& scene);
    void add(const source::Image& image);

    /// Black is entry 0 and white entry 1. Backgrounds and the fog's colour follow.
    [[nodiscard]] PaletteData palette() const;

private:
    void add(const source::Scene& scene, const source::Mesh& mesh, double weight);
    void add(const source::Material& material, const glm::dvec4& colour, double weight);
    void keep(Colour colour);
    void add_blends(Census& all, std::size_t chief_count) const;

    double ambient_;
    Effects tables_;
    std::vector<Colour> fixed_{black, white};
    std::optional<Colour> fog_;
    Census unlit_;
    Census lit_;
    /// What see-through faces do to a colour behind them: times `kept`, plus `added`.
    struct Veil {
        glm::dvec3 kept;
        glm::dvec3 added;
        double weight;
    };
    std::vector<Veil> veils_;
};

} // namespace daub::compile
