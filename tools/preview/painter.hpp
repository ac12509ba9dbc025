#pragma once

#include "compile/palette/tables.hpp"
#include "preview/director.hpp"

namespace daub::preview {

/// Draws frames of one asset natively in a display's format, and widens them to eight bits a channel.
class Painter {
public:
    /// The settings must outlive it. Between frames, their clip, debug view and viewpoint may change.
    /// Throws std::runtime_error if the asset cannot be shown in their encoding.
    Painter(Asset asset, const Settings& settings);

    /// `turn` is as for Director::direct.
    source::Image paint(double seconds, double turn = 0);

    /// Of the last frame. With bands, the counters are those of the last band.
    [[nodiscard]] const Report& report() const { return report_; }

    [[nodiscard]] glm::dvec2 heading() const { return director_.heading(settings_.size); }

private:
    void use_coarser_meshes();
    void choose_palette();
    [[nodiscard]] bool has_own_background() const;

    source::Image paint(const PixelFormat& format, Colour background);
    bool paint_scene(const Surface& band, source::Image& image);
    void paint_plain(const Surface& band, int top, Colour background) const;

    Asset asset_;
    const Settings& settings_;
    Encoding encoding_;
    std::vector<std::byte> memory_;
    std::vector<Mesh> meshes_;
    Model model_;
    Director director_{model_};
    std::optional<compile::PaletteData> own_palette_;
    std::optional<Palette> palette_;
    std::vector<std::byte> frame_memory_;
    std::vector<std::byte> scratch_;
    Report report_;
};

} // namespace daub::preview
