#include "import/formats.hpp"
#include "import/gltf_animation.hpp"
#include "import/gltf_lights.hpp"
#include "import/gltf_mesh.hpp"

namespace daub::import {

void read_gltf(Job& job) {
    gltf::Document document{job.bytes, job.folder};
    const gltf::NodeNumbers numbers = gltf::read_nodes(document, job.builder);
    gltf::Materials materials{document, job.builder, !job.options.textures.empty()};
    gltf::read_meshes(document, materials, job.builder);
    gltf::read_lights(document.model(), numbers, job.builder);
    gltf::read_clips(document, numbers, job.builder);
}

} // namespace daub::import
