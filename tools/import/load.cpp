#include "import/load.hpp"

#include "import/gltf_animation.hpp"
#include "import/gltf_mesh.hpp"
#include "import/gltf_nodes.hpp"
#include "source/files.hpp"

#include <algorithm>

namespace daub::import {
namespace {

source::Scene load_gltf(std::span<const std::byte> bytes, const std::filesystem::path& directory) {
    gltf::Document document{bytes, directory};
    source::Scene scene;
    const gltf::NodeNumbers numbers = gltf::read_nodes(document.model(), scene);
    gltf::read_meshes(document, scene);
    gltf::read_clips(document, numbers, scene);
    return scene;
}

// Messages quote the file, which may hold line breaks, terminal escapes or megabytes in one string.
std::string one_line(std::string text) {
    text.resize(std::min<std::size_t>(text.size(), 400));
    std::ranges::replace_if(
        text, [](unsigned char c) { return c < ' '; }, ' ');
    return text.substr(0, text.find_last_not_of(' ') + 1);
}

} // namespace

source::Scene load(const std::filesystem::path& path, const Options& /*options*/) {
    const std::vector<std::byte> bytes = source::read_file(path);
    try {
        return load_gltf(bytes, path.parent_path());
    } catch (const std::exception& error) {
        throw std::runtime_error{path.string() + ": " + one_line(error.what())};
    }
}

} // namespace daub::import
