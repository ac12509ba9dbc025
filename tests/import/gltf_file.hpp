// Builds glTF files for the importer's tests.
#pragma once

#include "import/load.hpp"
#include "import/sound.hpp"
#include "source/image.hpp"
#include "source/scratch.hpp"

#include <nlohmann/json.hpp>

namespace daub::test {

/// Starts as one node showing one triangle: (0, 0, 0), (1, 0, 0), (0, 1, 0), with an empty material.
struct GltfFile {
    nlohmann::json root = R"({
        "asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}], "nodes": [{"mesh": 0}], "materials": [{}],
        "meshes": [{"primitives": [{"attributes": {}, "material": 0}]}]
    })"_json;
    std::string binary;
    Scratch scratch;

    GltfFile() { attribute("POSITION") = add_accessor<float>("VEC3", {0, 0, 0, 1, 0, 0, 0, 1, 0}); }

    nlohmann::json& primitive() { return root["meshes"][0]["primitives"][0]; }
    nlohmann::json& attribute(const char* name) { return primitive()["attributes"][name]; }
    nlohmann::json& surface() { return root["materials"][0]["pbrMetallicRoughness"]; }

    template <typename Number>
    std::size_t add_view(const std::vector<Number>& numbers) {
        const std::size_t size = numbers.size() * sizeof(Number);
        root["bufferViews"].push_back({{"buffer", 0}, {"byteOffset", binary.size()}, {"byteLength", size}});
        binary.append(reinterpret_cast<const char*>(numbers.data()), size).append(-size % 4, '\0');
        root["buffers"][0]["byteLength"] = binary.size();
        return root["bufferViews"].size() - 1;
    }

    template <typename Number>
    std::size_t add_accessor(const std::string& type, const std::vector<Number>& numbers,
                             bool normalised = false) {
        // glTF numbers its integer types from 5120: signed, then unsigned, for 1, 2 and 4 bytes.
        const std::size_t code =
            std::is_integral_v<Number> ? 5120 + sizeof(Number) / 2 * 2 + std::is_unsigned_v<Number> : 5126;
        const std::size_t components = type == "SCALAR" ? 1 : std::stoul(type.substr(3));
        const std::size_t view = add_view(numbers);
        root["accessors"].push_back({{"bufferView", view},
                                     {"componentType", code},
                                     {"type", type},
                                     {"count", numbers.size() / components},
                                     {"normalized", normalised}});
        return root["accessors"].size() - 1;
    }

    static source::Image picture() { return {"", 2, 1, {{255, 0, 0, 255}, {0, 0, 255, 255}}}; }

    /// Embeds picture().
    void add_texture() {
        root["images"][0]["bufferView"] = add_view(source::encode_png(picture()));
        root["textures"][0]["source"] = 0;
        surface()["baseColorTexture"]["index"] = 0;
        attribute("TEXCOORD_0") = add_accessor<float>("VEC2", {0, 0, 1, 0, 0, 1});
    }

    /// Animates node 0.
    void add_channel(const std::string& path, const char* interpolation, const std::vector<float>& times,
                     const std::vector<float>& values) {
        nlohmann::json& animation = root["animations"][0];
        animation["channels"].push_back(
            {{"sampler", animation["samplers"].size()}, {"target", {{"node", 0}, {"path", path}}}});
        animation["samplers"].push_back(
            {{"input", add_accessor("SCALAR", times)},
             {"output", add_accessor(path == "rotation" ? "VEC4" : "VEC3", values)},
             {"interpolation", interpolation}});
    }

    void use_every_feature() {
        add_texture();
        surface()["baseColorTexture"]["extensions"]["KHR_texture_transform"] =
            R"({"scale": [2, 3], "rotation": 1})"_json;
        primitive()["indices"] = add_accessor<std::uint16_t>("SCALAR", {0, 1, 2});
        attribute("COLOR_0") = add_accessor<std::uint8_t>("VEC3", {1, 2, 3, 4, 5, 6, 7, 8, 9}, true);
        attribute("JOINTS_0") = add_accessor("VEC4", std::vector<std::uint8_t>(12, 1));
        attribute("WEIGHTS_0") = add_accessor("VEC4", std::vector<std::uint8_t>(12, 64), true);
        primitive()["targets"][0]["POSITION"] = 0;
        root["accessors"][0]["sparse"] =
            R"({"count": 1, "indices": {"bufferView": 3, "componentType": 5123}, "values": {"bufferView": 0}})"_json;
        root["meshes"][0]["primitives"].push_back(R"({"mode": 2, "attributes": {"POSITION": 0}})"_json);
        add_channel("rotation", "LINEAR", {0, 1}, {0, 0, 0, 1, 0, 1, 0, 1});
        add_channel("scale", "CUBICSPLINE", {0, 1}, std::vector<float>(18, 1));
        root.update(R"({
            "cameras": [{"type": "perspective", "perspective": {"yfov": 1, "znear": 1, "zfar": 2}}],
            "extensions": {"KHR_lights_punctual": {"lights": [{"type": "point", "intensity": 2}]}},
            "skins": [{"joints": [1, 0]}],
            "nodes": [{"mesh": 0, "skin": 0, "weights": [0.5], "children": [1], "rotation": [0, 1, 0, 0]},
                      {"camera": 0, "matrix": [1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1],
                       "extensions": {"KHR_lights_punctual": {"light": 0}}}]})"_json);
    }

    std::string glb() const {
        const auto word = [](std::size_t value) {
            return std::string{static_cast<char>(value), static_cast<char>(value >> 8),
                               static_cast<char>(value >> 16), static_cast<char>(value >> 24)};
        };
        std::string text = root.dump();
        text.append(-text.size() % 4, ' ');
        const std::string chunks =
            word(text.size()) + "JSON" + text + word(binary.size()) + "BIN" + '\0' + binary;
        return "glTF" + word(2) + word(12 + chunks.size()) + chunks;
    }

    source::Scene load_bytes(const std::string& bytes) const {
        return import::load(scratch.write("model", bytes));
    }
    source::Scene load() const { return load_bytes(glb()); }
    std::vector<source::Triangle> triangles() const { return load().meshes.at(0).triangles; }
    source::Vertex corner(std::size_t number) const { return triangles().at(0).corners.at(number); }
};

} // namespace daub::test
