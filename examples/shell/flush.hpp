#pragma once

#include <daub/renderer.hpp>

#include <array>

namespace shell {

/// Renderer::flush. With no cache the stack is the only fast RAM, so the renderer borrows some of it. The HUD
/// has the same bytes afterwards.
[[gnu::noinline]] inline daub::Report flush(daub::Renderer& renderer, const daub::Surface& screen,
                                            std::optional<daub::Colour> background = std::nullopt) {
    constexpr int rows = 160;
    std::array<std::byte, daub::has_cache ? 0 : daub::Renderer::fast_bytes(rows)> fast;
    return renderer.flush(screen, background, fast);
}

} // namespace shell
