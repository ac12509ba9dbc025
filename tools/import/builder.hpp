#pragma once

#include "import/refuse.hpp"
#include "source/scene.hpp"

#include <span>

namespace daub::import {

/// Messages quote files, which may hold line breaks, terminal escapes or megabytes in one string.
std::string one_line(std::string text);

/// A scene under construction, and what is left of its limits.
struct Builder {
    source::Scene scene;
    Budget faces{max_triangles, "triangles"};
    Budget keys{max_keys, "keys"};
    Budget influences{max_influences, "joint and morph influences"};
    Budget texels{max_texels, "texels"};

    std::size_t add_image(source::Image image);
    std::size_t add_material(source::Material material);
    std::size_t add_node(source::Node node);

    /// Adds `node` with an affine `matrix` as its transform. If that shears, a new parent takes part of it.
    std::size_t add_node(source::Node node, const glm::dmat4& matrix);

    /// Joins the parts into a warning, unless the scene has that one already, or too many to read.
    template <typename... Parts>
    void warn(const Parts&... parts) {
        add_warning(join(parts...));
    }

private:
    void add_warning(const std::string& text);
};

} // namespace daub::import
