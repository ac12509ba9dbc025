// A picture of the campaign as it stands. It changes nothing in it.
#pragma once

#include "walker/view/overlay.hpp"
#include "walker/view/scenery.hpp"

#include <daub/renderer.hpp>

namespace walker {

class View {
public:
    explicit View(shell::Device& device) : is_slow_{device.slow}, art_{device}, faces_{art_} {}

    daub::Report draw(daub::Renderer& renderer, const daub::Surface& screen, const Campaign& campaign);

private:
    daub::Report draw_level(daub::Renderer& renderer, const daub::Surface& picture, const Campaign& campaign);

    daub::Report draw_scenery(daub::Renderer& renderer, const daub::Surface& picture, const Scene& scene);

    bool is_slow_;
    Art art_;
    Sight sight_;
    FaceList faces_;
    std::optional<Overlay> overlay_; ///< It needs the palette, which comes with the first screen.
};

} // namespace walker
