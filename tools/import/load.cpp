#include "import/load.hpp"

#include "import/byte_reader.hpp"
#include "import/formats.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <glm/gtc/type_ptr.hpp>

#include <algorithm>

namespace daub::import {
namespace {

using namespace std::string_view_literals;

bool has_vertex_line(std::string_view text) {
    return std::ranges::any_of(std::array{"v "sv, "v\t"sv}, [&](std::string_view word) {
        const auto after = [&](char end) {
            return text.find(end + std::string{word}) != std::string_view::npos;
        };
        return text.starts_with(word) || after('\n') || after('\r');
    });
}

void read_any(Job& job) {
    const std::string_view bytes = as_text(job.bytes);
    const std::string_view text =
        bytes.substr(std::min(bytes.find_first_not_of(" \t\r\n\xEF\xBB\xBF"), bytes.size()));
    const std::string extension = lower_case(job.path.extension().string());
    if (bytes.starts_with("glTF") || text.starts_with('{')) {
        read_gltf(job);
    } else if (bytes.starts_with("\xABJSR184")) {
        read_m3g(job);
    } else if (bytes.starts_with("MB") && bytes.size() >= 4 && bytes[3] == 0) {
        read_mbac(job);
    } else if (bytes.starts_with("MT") && bytes.size() >= 4 && bytes[3] == 0) {
        refuse("an MTRA file holds only actions; load its MBAC model with --animation ", job.path.string());
    } else if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF")) {
        refuse("this is UTF-16 text; save it as UTF-8");
    } else if (bytes.empty()) {
        refuse("the file is empty");
    } else if (bytes.find('\0') == std::string_view::npos && (extension == ".obj" || has_vertex_line(text))) {
        read_obj(job);
    } else if (extension == ".m3g" || extension == ".mbac") {
        refuse("it does not start as an ", extension, " file does; a game may have packed or scrambled it");
    } else {
        refuse("not a glTF, GLB, OBJ, M3G or MBAC file; import it into Blender and export glTF 2.0");
    }
}

void apply_textures(Job& job) {
    source::Scene& scene = job.builder.scene;
    const std::vector<std::filesystem::path>& textures = job.options.textures;
    if (!textures.empty() && scene.images.empty()) {
        std::vector<bool> mapped(scene.materials.size());
        for (const source::Mesh& mesh : scene.meshes) {
            for (const source::Triangle& triangle : mesh.triangles) {
                const auto has_uv = [](const source::Vertex& corner) { return corner.uv != glm::dvec2{0}; };
                mapped[triangle.material] =
                    mapped[triangle.material] || std::ranges::any_of(triangle.corners, has_uv);
            }
        }
        for (std::size_t i = 0; i < mapped.size(); ++i) {
            if (mapped[i]) {
                scene.materials[i].image =
                    scene.images.empty() ? job.builder.add_image(read_image(textures[0])) : 0;
                job.textures_used = std::max<std::size_t>(job.textures_used, 1);
            }
        }
    }
    for (const std::filesystem::path& unused : std::span{textures}.subspan(job.textures_used)) {
        read_image(unused); // A mistyped name is an error all the same.
        job.builder.warn("the model has no place for the texture ", unused.string());
    }
}

void apply_sphere_map(const std::filesystem::path& path, Builder& builder) {
    source::Scene& scene = builder.scene;
    scene.sphere_map = builder.add_image(read_image(path));
    if (std::ranges::none_of(scene.materials, &source::Material::sphere_mapped)) {
        for (source::Material& material : scene.materials) {
            material.sphere_mapped = material.lit;
        }
    }
}

void apply_pattern(std::uint32_t mask, source::Scene& scene) {
    scene.pattern_mask = mask;
    for (source::Clip& clip : scene.clips) {
        std::erase_if(clip.tracks, [](const source::Track& track) {
            return track.property == source::Property::pattern_mask;
        });
    }
}

void put_first(const std::vector<std::string>& wanted, std::vector<source::Clip>& clips) {
    std::vector<std::string> names;
    names.reserve(clips.size());
    for (const source::Clip& clip : clips) {
        names.push_back(clip.name.empty() ? std::to_string(names.size()) : clip.name);
    }
    std::ptrdiff_t placed = 0;
    for (const std::string& name : wanted) {
        const std::ptrdiff_t place = std::ranges::find(names, name) - names.begin();
        if (place == std::ssize(names)) {
            std::string known;
            for (const std::string& other : names) {
                known += (known.empty() ? "" : ", ") + other;
            }
            refuse("there is no clip called ", name, "; the model has ", known.empty() ? "none" : known);
        }
        if (place >= placed) {
            std::rotate(names.begin() + placed, names.begin() + place, names.begin() + place + 1);
            std::rotate(clips.begin() + placed, clips.begin() + place, clips.begin() + place + 1);
            ++placed;
        }
    }
}

void check_world_range(const source::Scene& scene) {
    for (const glm::dmat4& world : source::rest_pose(scene)) {
        if (!std::ranges::all_of(std::span{glm::value_ptr(world), 16}, in_range)) {
            refuse("the nodes' transforms multiply to more than ", max_magnitude);
        }
    }
}

} // namespace

source::Image read_image(const std::filesystem::path& path) {
    return source::decode_image(source::read_file(path), path.filename().string());
}

source::Scene load(const std::filesystem::path& path, const Options& options) {
    return load_bytes(source::read_file(path), path, options);
}

source::Scene load_bytes(std::span<const std::byte> bytes, const std::filesystem::path& path,
                         const Options& options) {
    try {
        Job job{bytes, path, options, Folder{path, options.allow_outside_files}};
        read_any(job);
        source::Scene& scene = job.builder.scene;
        check_world_range(scene);
        apply_textures(job);
        if (options.sphere_map) {
            apply_sphere_map(*options.sphere_map, job.builder);
        }
        if (options.pattern) {
            apply_pattern(*options.pattern, scene);
        }
        put_first(job.first_clips, scene.clips);
        return std::move(scene);
    } catch (const std::exception& error) {
        throw std::runtime_error{path.string() + ": " + one_line(error.what())};
    }
}

} // namespace daub::import
