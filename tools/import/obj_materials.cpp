#include "import/obj_materials.hpp"

#include "import/byte_reader.hpp"
#include "import/geometry.hpp"
#include "import/obj_text.hpp"
#include "source/files.hpp"

namespace daub::import::obj {
namespace {

namespace fs = std::filesystem;

std::string unquoted(std::string_view name) {
    const bool quoted = name.size() >= 2 && name.starts_with('"') && name.ends_with('"');
    return std::string{quoted ? name.substr(1, name.size() - 2) : name};
}

glm::dvec3 to_vector(std::span<const tinyobj::real_t, 3> numbers) {
    if (!std::ranges::all_of(numbers, in_range)) {
        refuse("a number in a material is out of range");
    }
    return {numbers[0], numbers[1], numbers[2]};
}

// tinyobjloader makes a material with no Kd black, takes a lone number for red, and reads "0,5" as 0.
std::string spell_out(std::string_view text, const std::string& file) {
    std::string result;
    for_each_statement(text, [&](const Statement& statement) {
        const bool colour = statement.keyword == "Kd" || statement.keyword == "Ke";
        if ((colour || statement.keyword == "d") && statement.rest.find(',') != std::string_view::npos) {
            refuse(file, " line ", statement.line, ": write ", statement.rest,
                   " with decimal points, not commas");
        }
        result += statement.keyword;
        const bool grey = colour && statement.rest.find_first_of(" \t") == std::string_view::npos;
        for (int i = 0; i < (grey ? 3 : 1); ++i) {
            result.append(" ").append(statement.rest);
        }
        result += statement.keyword == "newmtl" ? "\nKd 1 1 1\n" : "\n";
    });
    return result;
}

// An opacity map speaks through its alpha, or through its brightness if it has none.
void take_opacity(source::Image& image, const source::Image& map) {
    const bool has_alpha = std::ranges::any_of(map.texels, [](const auto& texel) { return texel[3] != 255; });
    auto texel = image.texels.begin();
    for (int y = 0; y < image.height; ++y) {
        for (int x = 0; x < image.width; ++x, ++texel) {
            const int place = y * map.height / image.height * map.width + x * map.width / image.width;
            (*texel)[3] = map.texels[static_cast<std::size_t>(place)][has_alpha ? 3 : 1];
        }
    }
}

// The soft rim of a cut-out does not count.
bool is_translucent(const source::Image& image) {
    const auto partial = [](const auto& texel) { return texel[3] > 16 && texel[3] < 240; };
    return std::ranges::count_if(image.texels, partial) > std::ssize(image.texels) / 10;
}

} // namespace

void Materials::add_libraries(std::string_view names) {
    if (add_library(names)) {
        return;
    }
    bool found = false;
    for (std::string_view rest = names; !rest.empty();) {
        found = add_library(take_word(rest)) || found;
    }
    // A model and its library are often renamed together.
    if (!found && !add_library(job_.path.stem().string() + ".mtl")) {
        job_.builder.warn("the material library ", names, " is missing, so its materials are white");
    }
}

bool Materials::add_library(std::string_view name) {
    const std::optional<fs::path> path = name.empty() ? std::nullopt : job_.folder.find(unquoted(name));
    if (path && libraries_.insert(*path).second) {
        const std::vector<std::byte> bytes = source::read_file(*path);
        if (as_text(bytes).find('\0') != std::string_view::npos) {
            refuse(name, " is not UTF-8 text; save it as that");
        }
        std::istringstream text{spell_out(as_text(bytes), std::string{name})};
        std::map<std::string, int> numbers;
        std::vector<tinyobj::material_t> materials;
        std::string warnings;
        std::string errors;
        tinyobj::LoadMtl(&numbers, &materials, &text, &warnings, &errors);
        for (const tinyobj::material_t& material : materials) {
            entries_.insert({material.name, {material, path->parent_path()}});
        }
    }
    return path.has_value();
}

const Finish& Materials::use(const std::string& name, bool plain) {
    if (const auto found = finishes_.find({name, plain}); found != finishes_.end()) {
        return found->second;
    }
    source::Material material;
    material.name = name;
    material.lit = !plain;
    material.double_sided = true; // OBJ has no culling, and its editors show both sides.
    Finish finish;
    if (const auto entry = name.empty() ? entries_.end() : entries_.find(name); entry != entries_.end()) {
        describe(entry->second, material, finish);
        if (!plain) {
            add_texture(entry->second, material, finish);
        }
    } else if (!name.empty() && !libraries_.empty()) {
        job_.builder.warn("material ", name, " is in no library, so it is white");
    }
    finish.material = job_.builder.add_material(material);
    return finishes_[{name, plain}] = finish;
}

void Materials::describe(const Entry& entry, source::Material& material, Finish& finish) {
    const tinyobj::material_t& given = entry.material;
    finish.linear_colour = to_vector(given.diffuse);
    if (material.lit && given.emissive_texname.empty()) {
        material.emissive = to_srgb(to_vector(given.emission));
    }
    if (given.dissolve <= 0) {
        // Exporters disagree on which way "d" and "Tr" run, and nobody means a face that cannot be seen.
        job_.builder.warn("material ", given.name, " is wholly transparent, and is taken as opaque");
    } else if (given.dissolve < 1) {
        finish.alpha = given.dissolve;
        material.blend = source::Blend::alpha;
    }
}

void Materials::add_texture(const Entry& entry, source::Material& material, Finish& finish) {
    const tinyobj::material_t& given = entry.material;
    const std::optional<fs::path> colour = find_image(given.diffuse_texname, entry);
    if (!colour) {
        return;
    }
    const std::optional<fs::path> opacity = find_image(given.alpha_texname, entry);
    const std::pair key{*colour, opacity.value_or("")};
    if (!images_.contains(key)) {
        source::Image image = read_image(*colour);
        if (opacity && opacity != colour) {
            take_opacity(image, read_image(*opacity));
        }
        const bool translucent = is_translucent(image);
        images_[key] = {job_.builder.add_image(std::move(image)), translucent};
    }
    material.image = images_[key].first;
    if (opacity && images_[key].second) {
        material.blend = source::Blend::alpha;
    } else if (opacity) {
        material.alpha_cutoff = finish.alpha / 2;
    }
    const tinyobj::texture_option_t& options = given.diffuse_texopt;
    material.wrap_u = material.wrap_v = options.clamp ? source::Wrap::clamp : source::Wrap::repeat;
    finish.uv_scale = glm::dvec2{to_vector(options.scale)};
    finish.uv_offset = glm::dvec2{to_vector(options.origin_offset)};
    // Beside a texture, exporters write a grey or black Kd that their own programs ignore.
    if (finish.linear_colour == glm::dvec3{finish.linear_colour.r}) {
        finish.linear_colour = glm::dvec3{1};
    }
}

std::optional<fs::path> Materials::find_image(const std::string& name, const Entry& entry) {
    if (name.empty()) {
        return std::nullopt;
    }
    std::optional<fs::path> path = job_.folder.find(unquoted(name), entry.directory);
    if (!path) {
        job_.builder.warn("the texture ", name, " is missing, and is left out");
    }
    return path;
}

} // namespace daub::import::obj
