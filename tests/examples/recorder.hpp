#pragma once

#include "oracle/view.hpp"
#include <daub/renderer.hpp>

#include <map>

namespace daub::examples {

/// Stands in for a Renderer, and keeps the frame in the form that the oracle draws. It takes no notice of
/// layers and depth keys, so a wrong use of them shows as wrong pixels.
class Recorder {
public:
    void begin(Size picture, const Camera& camera, const Light& light);
    void draw(const Mesh& mesh, const Transform& to_world = {}, const DrawOptions& options = {});

    source::Scene scene;
    oracle::View view;

private:
    std::size_t material_of(const Mesh& mesh, const Material& material);

    std::map<std::pair<const void*, bool>, std::size_t> materials_; ///< By texels and whether they are lit.
};

} // namespace daub::examples
