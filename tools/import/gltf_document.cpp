#include "import/gltf_document.hpp"

#include "import/byte_reader.hpp"
#include "import/gltf_checks.hpp"
#include "source/files.hpp"
#include "source/image.hpp"

#include <nlohmann/json.hpp>

#include <algorithm>
#include <charconv>
#include <string_view>

namespace daub::import::gltf {
namespace {

using nlohmann::json;
using namespace std::string_view_literals;

constexpr std::array known_extensions{"KHR_lights_punctual"sv, "KHR_materials_pbrSpecularGlossiness"sv,
                                      "KHR_materials_unlit"sv, "KHR_mesh_quantization"sv,
                                      "KHR_texture_transform"sv};

// tinygltf takes a property of the wrong type as absent, which would draw a wrong picture in silence.
constexpr std::array whole_number_keys{
    "buffer"sv,     "bufferView"sv, "byteLength"sv, "byteOffset"sv,
    "byteStride"sv, "camera"sv,     "children"sv,   "componentType"sv,
    "count"sv,      "index"sv,      "indices"sv,    "input"sv,
    "light"sv,      "material"sv,   "mesh"sv,       "mode"sv,
    "node"sv,       "nodes"sv,      "output"sv,     "sampler"sv,
    "scene"sv,      "source"sv,     "texCoord"sv,   "wrapS"sv,
    "wrapT"sv,      "skin"sv,       "joints"sv,     "inverseBindMatrices"sv};
constexpr std::array number_keys{"baseColorFactor"sv, "matrix"sv,      "offset"sv, "rotation"sv,
                                 "scale"sv,           "translation"sv, "zfar"sv,   "alphaCutoff"sv,
                                 "emissiveFactor"sv,  "weights"sv,     "color"sv,  "intensity"sv,
                                 "diffuseFactor"sv};

constexpr std::array list_keys{"baseColorFactor"sv, "children"sv,    "matrix"sv,         "nodes"sv,
                               "primitives"sv,      "translation"sv, "emissiveFactor"sv, "joints"sv,
                               "targets"sv,         "weights"sv,     "diffuseFactor"sv};

constexpr int max_depth = 64;

bool is_among(std::string_view name, std::span<const std::string_view> names) {
    return std::ranges::find(names, name) != names.end();
}

struct Chunks {
    std::span<const std::byte> text;
    std::span<const std::byte> binary;
};

Chunks split_glb(std::span<const std::byte> file) {
    ByteReader header{file.subspan(4), "the GLB file"};
    if (const std::uint32_t version = header.u32(); version != 2) {
        refuse("GLB version ", version, " is not supported; export as glTF 2.0");
    }
    ByteReader rest{ByteReader{file, "the GLB file"}.bytes(header.u32()), "the GLB file"};
    rest.bytes(12);
    Chunks chunks;
    while (rest.left() != 0 && chunks.binary.empty()) {
        const std::uint32_t size = rest.u32();
        const std::string_view type = as_text(rest.bytes(4));
        const auto content = rest.bytes(size);
        if (type == "JSON") {
            chunks.text = content;
        } else if (type == "BIN\0"sv) {
            chunks.binary = content;
        }
    }
    return chunks;
}

// glTF lets a whole number be spelled 3.0 or 3e2.
unsigned to_whole_number(const json& value, std::string_view key) {
    const double number = value.is_number() ? value.get<double>() : -1;
    if (number < 0 || number > std::numeric_limits<int>::max() || number != std::floor(number)) {
        refuse('"', key, "\" must be a whole number from 0 to 2147483647, not ", value.dump());
    }
    return static_cast<unsigned>(number);
}

// Checks the types and ranges of numbers, and drops what applications added for themselves.
void screen(json& value, std::string_view key, int depth) { // NOLINT(misc-no-recursion): at most max_depth
    if (depth > max_depth) {
        refuse("the JSON is nested more than ", max_depth, " deep");
    }
    if (value.is_object()) {
        value.erase("extras");
        for (auto member = value.begin(); member != value.end();) {
            if (key == "extensions" && !is_among(member.key(), known_extensions)) {
                member = value.erase(member);
            } else if (is_among(member.key(), list_keys) && !member->is_array()) {
                refuse('"', member.key(), "\" must be a list");
            } else {
                screen(*member, key == "attributes" || key == "targets" ? "index"sv : member.key(),
                       depth + 1);
                ++member;
            }
        }
    } else if (value.is_array()) {
        for (json& element : value) {
            screen(element, key, depth + 1);
        }
    } else if (is_among(key, whole_number_keys)) {
        value = to_whole_number(value, key);
    } else if (!value.is_number()) {
        if (is_among(key, number_keys)) {
            refuse('"', key, "\" must be a number, not ", value.dump());
        }
    } else if (key != "min" && key != "max" && key != "zfar" && !in_range(value.get<double>())) {
        // The exceptions are where exporters write the largest float to mean "no bound".
        refuse('"', key, "\" is out of range: ", value.dump());
    }
}

json parse(std::string_view text) {
    json root = json::parse(text);
    if (!root.contains("asset") || !root["asset"].contains("version")) {
        refuse("not a glTF file: the JSON has no asset version");
    }
    if (const auto version = root["asset"]["version"].get<std::string>(); !version.starts_with("2.")) {
        refuse("glTF version \"", version, "\" is not supported; export as glTF 2.0");
    }
    for (const json& name : root["extensionsRequired"]) {
        if (!is_among(name.get<std::string>(), known_extensions)) {
            refuse("the required extension ", name.get<std::string>(),
                   " is not supported; export plain glTF 2.0 from Blender, with no compression and PNG or "
                   "JPEG images");
        }
    }
    if (root.contains("nodes") && root["nodes"].size() > max_nodes) {
        refuse("there are ", root["nodes"].size(), " nodes; the limit is ", max_nodes);
    }
    // Last, because in another version or extension the same keys may hold other things.
    screen(root, "", 0);
    return root;
}

// The older way to describe a surface names the same two things differently.
void adopt_diffuse(json& material) {
    const json::json_pointer where{"/extensions/KHR_materials_pbrSpecularGlossiness"};
    if (!material.contains(where) || material.contains("pbrMetallicRoughness")) {
        return;
    }
    const json older = material[where];
    for (const std::string part : {"Factor", "Texture"}) {
        if (older.contains("diffuse" + part)) {
            material["pbrMetallicRoughness"]["baseColor" + part] = older["diffuse" + part];
        }
    }
}

tinygltf::Model to_model(json root) {
    for (json& material : root["materials"]) {
        adopt_diffuse(material);
    }
    for (const char* key : {"buffers", "images", "skins"}) {
        root.erase(key);
    }
    // A channel with no node belongs to an extension. glTF says to ignore it; tinygltf reports an error.
    for (json& animation : root["animations"]) {
        std::erase_if(animation.at("channels").get_ref<json::array_t&>(),
                      [](const json& channel) { return !channel.at("target").contains("node"); });
    }
    const std::string text = root.dump();
    tinygltf::Model model;
    std::string errors;
    std::string warnings;
    const bool loaded = tinygltf::TinyGLTF{}.LoadASCIIFromString(&model, &errors, &warnings, text.data(),
                                                                 static_cast<unsigned>(text.size()), "");
    // It can report an error, leave the faulty part out, and still succeed.
    if (!loaded || !errors.empty()) {
        refuse("invalid glTF: ", errors.substr(0, errors.find('\n')));
    }
    return model;
}

// A "%" without two hexadecimal digits stands for itself, since some exporters encode nothing.
std::string percent_decode(std::string_view uri) {
    std::string name;
    while (!uri.empty()) {
        std::uint8_t code = 0;
        const bool escape = uri.size() >= 3 && uri[0] == '%' &&
                            std::from_chars(uri.data() + 1, uri.data() + 3, code, 16).ptr == uri.data() + 3;
        name += escape ? static_cast<char>(code) : uri[0];
        uri.remove_prefix(escape ? 3 : 1);
    }
    return name;
}

} // namespace

Document::Document(std::span<const std::byte> bytes, const Folder& folder) : folder_{folder} {
    const Chunks chunks = as_text(bytes).starts_with("glTF") ? split_glb(bytes) : Chunks{bytes, {}};
    binary_chunk_ = chunks.binary;
    try {
        json root = parse(as_text(chunks.text));
        for (const json& entry : root["buffers"]) {
            buffers_.push_back({entry.value("uri", ""), entry.at("byteLength").get<std::size_t>()});
        }
        for (const json& entry : root["images"]) {
            images_.push_back(
                {entry.value("name", ""), entry.value("uri", ""), entry.value("bufferView", -1)});
        }
        for (const json& entry : root["skins"]) {
            skins_.push_back({entry.value("name", ""), entry.at("joints").get<std::vector<int>>(),
                              entry.value("inverseBindMatrices", -1)});
        }
        model_ = to_model(std::move(root));
    } catch (const json::exception& error) {
        const std::string_view message = error.what(); // "[json.exception.KIND] cause"
        refuse("invalid glTF:", message.substr(message.find(']') + 1));
    }
}

std::span<const std::byte> Document::buffer_view(int index) {
    const tinygltf::BufferView& view = item(model_.bufferViews, index, "buffer view");
    const std::span<const std::byte> bytes = buffer(view.buffer);
    if (view.byteOffset + view.byteLength > bytes.size()) {
        refuse("buffer view ", index, " runs past the end of its buffer");
    }
    return bytes.subspan(view.byteOffset, view.byteLength);
}

source::Image Document::decode_image(int index) {
    const Image& image = item(images_, index, "image");
    const std::string name = image.name.empty() ? std::to_string(index) : image.name;
    if (image.buffer_view >= 0) {
        return source::decode_image(buffer_view(image.buffer_view), name);
    }
    if (image.uri.empty()) {
        refuse("image ", name, " has neither a URI nor a buffer view");
    }
    return source::decode_image(fetch(image.uri),
                                image.uri.starts_with("data:") ? name : percent_decode(image.uri));
}

std::span<const std::byte> Document::buffer(int index) {
    const Buffer& entry = item(buffers_, index, "buffer");
    std::span<const std::byte> bytes = binary_chunk_;
    if (!entry.uri.empty()) {
        if (!fetched_.contains(index)) {
            fetched_[index] = fetch(entry.uri);
        }
        bytes = fetched_[index];
    }
    if (bytes.size() < entry.size) {
        refuse("buffer ", index, " holds ", bytes.size(), " bytes instead of ", entry.size);
    }
    return bytes.first(entry.size);
}

std::vector<std::byte> Document::fetch(const std::string& uri) const {
    if (uri.starts_with("data:")) {
        // tinygltf decodes only the media types that it lists, and the content tells us the format anyway.
        const std::size_t data = uri.find(";base64,");
        std::vector<unsigned char> decoded;
        std::string type;
        if (data == std::string::npos ||
            !tinygltf::DecodeDataURI(&decoded, type, "data:application/octet-stream" + uri.substr(data), 0,
                                     false)) {
            refuse("a data URI does not hold base64: ", uri.substr(0, 48));
        }
        const auto bytes = std::as_bytes(std::span{decoded});
        return {bytes.begin(), bytes.end()};
    }
    return source::read_file(folder_.require(percent_decode(uri)));
}

} // namespace daub::import::gltf
