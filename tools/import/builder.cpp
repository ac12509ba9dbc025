#include "import/builder.hpp"

#include "import/geometry.hpp"

#include <algorithm>

namespace daub::import {

std::string one_line(std::string text) {
    text.resize(std::min<std::size_t>(text.size(), 400));
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

std::size_t Builder::add_image(source::Image image) {
    texels.spend(image.texels.size());
    scene.images.push_back(std::move(image));
    return scene.images.size() - 1;
}

std::size_t Builder::add_material(source::Material material) {
    scene.materials.push_back(std::move(material));
    return scene.materials.size() - 1;
}

std::size_t Builder::add_node(source::Node node) {
    if (scene.nodes.size() == max_nodes) {
        refuse("the file passes the limit of ", max_nodes, " nodes");
    }
    scene.nodes.push_back(std::move(node));
    return scene.nodes.size() - 1;
}

std::size_t Builder::add_node(source::Node node, const glm::dmat4& matrix) {
    const Decomposition parts = decompose(matrix);
    source::Node outer;
    outer.parent = node.parent;
    source::Node& scaled = parts.first_turn ? outer : node;
    scaled.translation = parts.translation;
    scaled.rotation = parts.rotation;
    scaled.scale = parts.scale;
    if (parts.first_turn) {
        node.parent = add_node(outer);
        node.rotation = *parts.first_turn;
    }
    return add_node(std::move(node));
}

void Builder::add_warning(const std::string& text) {
    constexpr std::size_t most_warnings = 100;
    const std::string line = one_line(text);
    if (scene.warnings.size() < most_warnings && std::ranges::count(scene.warnings, line) == 0) {
        scene.warnings.push_back(line);
    }
}

} // namespace daub::import
