#include "asset/resources.hpp"
#include "cli/commands.hpp"
#include "cli/input.hpp"
#include "cli/messages.hpp"
#include "compile/plain.hpp"
#include "preview/numbers.hpp"
#include "preview/painter.hpp"
#include <daub/detail.hpp>

#include <nlohmann/json.hpp>

#include <cstdio>

namespace daub::cli {
namespace {

using Json = nlohmann::ordered_json;
using compile::AssetKind;

template <class... Elements>
std::size_t bytes_of(format::Array<Elements>... arrays) {
    return ((arrays.count * sizeof(Elements)) + ...);
}

/// The parts add up to the total.
Json rom_of(const format::Header& file) {
    std::size_t vertices = 0;
    std::size_t faces = bytes_of(file.meshes, file.details);
    std::size_t order = 0;
    for (const format::MeshRecord& mesh : file[file.meshes]) {
        vertices += bytes_of(mesh.positions, mesh.normals, mesh.attributes);
        faces += bytes_of(mesh.indices, mesh.faces, mesh.materials);
        order += bytes_of(mesh.tree, mesh.see_through_tree, mesh.boxes);
    }
    for (const format::PrimitivesRecord& loose : file[file.primitives]) {
        vertices += bytes_of(loose.positions, loose.colours, loose.alphas);
    }
    std::size_t palette = bytes_of(file.palettes);
    std::uint32_t shades = 0;
    for (const format::PaletteRecord& record : file[file.palettes]) {
        palette += bytes_of(record.colours, record.nearest, record.shades, record.fog, record.half,
                            record.add, record.subtract);
        shades = record.shades.offset;
    }
    std::size_t textures = bytes_of(file.textures);
    std::size_t origin = file.textures.offset;
    for (const TextureRecord& texture : file[file.textures]) {
        textures += texture.shape.texel_bytes() + (texture.alphas != 0 ? texture.shape.texel_count() : 0) +
                    (origin + texture.ramps != shades ? texture.shape.ramp_count * sizeof(ShadeRamp) : 0);
        origin += sizeof(texture);
    }
    std::size_t skins = bytes_of(file.skins, file.deformations);
    for (const format::DeformationRecord& record : file[file.deformations]) {
        skins += bytes_of(record.runs, record.influences, record.reaches);
    }
    std::size_t clips = bytes_of(file.clips, file.channels);
    for (const format::ClipRecord& clip : file[file.clips]) {
        clips += bytes_of(clip.tracks);
        std::uint32_t times = 0;
        for (const format::TrackRecord& track : file[clip.tracks]) {
            clips +=
                bytes_of(track.values) +
                (std::exchange(times, track.times.offset) != track.times.offset ? bytes_of(track.times) : 0);
        }
    }
    const std::size_t font = file.fonts.count != 0 ? bytes_of(file[file.fonts][0].bytes) : 0;
    const std::size_t nodes = bytes_of(file.nodes, file.sprites, file.primitives, file.cameras, file.lights);
    const std::size_t named = vertices + faces + order + textures + palette + font + skins + clips + nodes;
    return {{"total", file.file_bytes},
            {"vertices", vertices},
            {"faces", faces},
            {"order", order},
            {"textures", textures},
            {"palette", palette},
            {"font", font},
            {"skins", skins},
            {"clips", clips},
            {"nodes", nodes},
            {"other", file.file_bytes - std::min<std::size_t>(named, file.file_bytes)}};
}

/// The most over the first clip, from the asset's camera and from all round.
Json memory_of(Asset asset, preview::Settings settings) {
    constexpr int moments = 8;
    settings.background = settings.background.value_or(black);
    preview::Painter painter{asset, settings};
    std::size_t frame = 0;
    std::size_t scratch = 0;
    for (const bool from_all_round : {false, true}) {
        settings.turntable = from_all_round;
        for (int moment = 0; moment < moments; ++moment) {
            painter.paint(preview::to_double(asset.clip(settings.clip).seconds) * moment / moments,
                          360.0 * moment / moments);
            frame = std::max(frame, painter.report().frame_bytes);
            scratch = std::max(scratch, painter.report().scratch_bytes);
        }
    }
    return {{"work", frame + scratch},
            {"frame", frame},
            {"scratch", scratch},
            {"model", sizeof(Model) + Model::memory_bytes(asset)}};
}

Json effects_of(Asset asset) {
    Json names = Json::array();
    for (std::uint32_t bit = 1; bit < static_cast<std::uint32_t>(Effects::all); bit *= 2) {
        if (any(asset.effects() & static_cast<Effects>(bit))) {
            names.push_back(name_of(static_cast<Effects>(bit)));
        }
    }
    return names;
}

Json meshes_of(Asset asset) {
    Json meshes = Json::array();
    for (std::size_t i = 0; i < asset.mesh_count(); ++i) {
        const Mesh mesh = asset.mesh(i);
        std::size_t triangles = 0;
        for (const Face& face : std::span{mesh.faces, mesh.face_count}) {
            triangles += static_cast<std::size_t>(std::max(face.corner_count() - 2, 0));
        }
        meshes.push_back(
            {{"faces", mesh.face_count}, {"triangles", triangles}, {"positions", mesh.position_count}});
        if (const std::optional<std::size_t> coarser = coarser_mesh(asset, i)) {
            meshes.back()["coarser"] = *coarser;
        }
    }
    return meshes;
}

Json textures_of(Asset asset) {
    Json textures = Json::array();
    for (std::size_t i = 0; i < asset.texture_count(); ++i) {
        const Texture texture = asset.texture(i);
        textures.push_back({{"width", texture.shape.width},
                            {"height", texture.shape.height},
                            {"bits", texture.shape.bits},
                            {"colours", texture.shape.ramp_count},
                            {"mipmaps", texture.shape.mipmaps},
                            {"alphas", texture.alphas != nullptr}});
    }
    return textures;
}

void add_scene(Asset asset, Json& facts) {
    constexpr std::array kinds{"group", "mesh", "deformed", "sprite", "primitives", "camera", "light"};
    const format::Header& file = asset.header();
    facts["unit_exponent"] = asset.unit_exponent();
    facts["effects"] = effects_of(asset);
    facts["meshes"] = meshes_of(asset);
    for (const format::NodeRecord& node : file[file.nodes]) {
        Json entry{{"name", node.name.count != 0 ? file[node.name].data() : ""},
                   {"kind", kinds.at(static_cast<std::size_t>(node.kind))}};
        if (node.kind == Node::Kind::mesh) {
            entry["mesh"] = node.content;
        }
        if (node.parent != format::no_index) {
            entry["parent"] = node.parent;
        }
        facts["nodes"].push_back(entry);
    }
    facts["clips"] = Json::array();
    for (std::size_t i = 0; i < asset.clip_count(); ++i) {
        const Clip clip = asset.clip(i);
        facts["clips"].push_back({{"name", clip.name},
                                  {"seconds", std::round(preview::to_double(clip.seconds) * 1000) / 1000},
                                  {"tracks", clip.track_count()}});
    }
}

/// Names in a file need not be valid UTF-8.
std::string dumped(const Json& value, int indent = -1) {
    return value.dump(indent, ' ', false, Json::error_handler_t::replace);
}

/// Leaves out members that are 0 or false, but for indices.
std::string line_of(const Json& value) {
    if (!value.is_structured()) {
        return value.is_string() ? printable(value.get<std::string>()) : dumped(value);
    }
    std::string line;
    for (const auto& member : value.items()) {
        const Json& item = member.value();
        if ((item != 0 && item != false) || member.key() == "mesh" || member.key() == "parent") {
            line += (line.empty() ? "" : ", ") + (value.is_object() ? member.key() + ' ' : "") +
                    (value.is_object() ? dumped(item) : printable(item.get<std::string>()));
        }
    }
    return line.empty() ? "none" : line;
}

std::string text_of(const Json& facts) {
    constexpr std::size_t most_listed = 40;
    std::string text;
    for (const auto& fact : facts.items()) {
        const Json& value = fact.value();
        const std::string name = fact.key() + (fact.key() == "rom" || fact.key() == "memory" ? " bytes" : "");
        text += name + std::string(15 - name.size(), ' ');
        if (!value.is_array() || value.empty() || !value.front().is_object()) {
            text += line_of(value) + '\n';
            continue;
        }
        text += std::to_string(value.size()) + '\n';
        for (std::size_t i = 0; i < std::min(value.size(), most_listed); ++i) {
            const std::string number = std::to_string(i);
            text += std::string(13 - number.size(), ' ') + number + "  " + line_of(value[i]) + '\n';
        }
        text += value.size() > most_listed ? "               --json lists the rest\n" : "";
    }
    return text;
}

} // namespace

void info(const Job& job) {
    constexpr std::array kinds{"scene", "image", "font", "palette"};
    const Converted converted{job, InputFile{job.input}};
    const Asset asset = converted.asset();
    const AssetKind kind = compile::kind_of(asset);
    Json facts{{"file", job.input.string()},
               {"kind", kinds[static_cast<std::size_t>(kind)]},
               {"format", format_names[static_cast<std::size_t>(asset.encoding())]}};
    if (const std::optional<source::Counts>& counts = converted.counts()) {
        facts["source"] = {
            {"triangles", counts->triangles}, {"vertices", counts->vertices}, {"bones", counts->bones}};
    }
    facts["rom"] = rom_of(asset.header());
    if (kind == AssetKind::scene) {
        facts["memory"] = memory_of(asset, converted.settings(job));
        add_scene(asset, facts);
    }
    if (const std::optional<Font> font = asset.font()) {
        facts["font"] = {{"line_height", font->line_height()},
                         {"ascent", font->ascent()},
                         {"anti_aliased", font->is_anti_aliased()}};
    }
    facts["textures"] = textures_of(asset);
    const std::string text = job.json ? dumped(facts, 2) + '\n' : text_of(facts);
    if (std::fputs(text.c_str(), stdout) < 0 || std::fflush(stdout) != 0) {
        throw std::runtime_error{"cannot write to standard output"};
    }
}

} // namespace daub::cli
