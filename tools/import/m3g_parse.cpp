#include "import/m3g_parse.hpp"

#include "import/byte_reader.hpp"
#include "source/image.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <bit>
#include <utility>

namespace daub::import::m3g {
namespace {

constexpr std::size_t most_vertices = 65'535;
constexpr std::size_t most_texture_units = 8;

// The kinds of field that objects are made of.
class Fields : public ByteReader {
public:
    Fields(std::span<const std::byte> body, std::span<Object* const> earlier, Budget& memory_left)
        : ByteReader{body, "it"}, memory{memory_left}, earlier_{earlier} {}

    Budget& memory;

    bool flag() { return choice("a boolean", 0, 1) != 0; }

    /// One byte from `first` to `last`, counted from the first.
    std::uint32_t choice(const char* what, std::uint32_t first, std::uint32_t last) {
        const std::uint32_t value = u8();
        if (value < first || value > last) {
            refuse(what, " is ", value, " instead of ", first, " to ", last);
        }
        return value - first;
    }

    /// The length of a list whose items take at least `item_size` bytes.
    std::size_t count(std::uint64_t item_size) {
        const std::uint32_t value = u32();
        expect(value * item_size);
        return value;
    }

    double number() {
        const double value = std::bit_cast<float>(u32());
        if (!in_range(value)) {
            refuse("a number is out of range: ", value);
        }
        return value;
    }

    /// Cameras may give the largest float for "no bound".
    double distance() {
        const double value = std::bit_cast<float>(u32());
        if (std::isnan(value)) {
            refuse("a distance is not a number");
        }
        return std::clamp(value, -max_magnitude, max_magnitude);
    }

    glm::dvec3 vector() {
        const std::array values{number(), number(), number()};
        return {values[0], values[1], values[2]};
    }

    glm::dmat4 matrix() {
        glm::dmat4 result{1};
        for (int i = 0; i < 16; ++i) {
            result[i % 4][i / 4] = number();
        }
        return result;
    }

    double share() { return u8() / 255.0; }

    glm::dvec3 colour() {
        const std::array values{share(), share(), share()};
        return {values[0], values[1], values[2]};
    }

    glm::dvec4 colour_and_alpha() {
        const glm::dvec3 rgb = colour();
        return {rgb, share()};
    }

    source::Crop crop() {
        const auto next = [&] { return static_cast<double>(s32()); };
        return {next(), next(), next(), next()};
    }

    template <typename Class>
    Class* optional(const char* what) {
        const std::uint32_t index = u32();
        if (index == 0) {
            return nullptr;
        }
        if (index >= earlier_.size()) {
            refuse("its ", what, " is object ", index, ", which does not come before it");
        }
        auto* object = dynamic_cast<Class*>(earlier_[index]);
        if (object == nullptr) {
            refuse("its ", what, " is object ", index, ", which is of another class");
        }
        object->referred_to = true;
        return object;
    }

    template <typename Class>
    Class* required(const char* what) {
        auto* object = optional<Class>(what);
        if (object == nullptr) {
            refuse("it has no ", what);
        }
        return object;
    }

private:
    std::span<Object* const> earlier_;
};

void read_object(Fields& in, Object& object) {
    object.id = in.u32();
    object.tracks.resize(in.count(4));
    for (const AnimationTrack*& track : object.tracks) {
        track = in.required<AnimationTrack>("animation track");
    }
    for (std::size_t parameters = in.count(8); parameters != 0; --parameters) {
        in.u32();
        in.bytes(in.u32());
    }
}

void read_transformable(Fields& in, Transformable& object) {
    if (in.flag()) {
        object.translation = in.vector();
        object.scale = in.vector();
        const double angle = glm::radians(in.number());
        if (const glm::dvec3 axis = in.vector(); axis != glm::dvec3{0}) {
            object.rotation = glm::angleAxis(angle, glm::normalize(axis));
        }
    }
    if (in.flag()) {
        object.matrix = in.matrix();
    }
}

void read_node(Fields& in, Node& node) {
    read_transformable(in, node);
    node.matrix = glm::dmat4{glm::dmat4x3{node.matrix}};
    node.common.id = node.id;
    node.common.visible = in.flag();
    node.common.pickable = in.flag();
    node.common.alpha = in.share();
    node.common.scope = in.u32();
    if (in.flag()) {
        node.z_aim.target = static_cast<source::Aim::Target>(in.choice("an alignment target", 144, 148));
        node.y_aim.target = static_cast<source::Aim::Target>(in.choice("an alignment target", 144, 148));
        node.z_aim.node = in.optional<Node>("alignment reference");
        node.y_aim.node = in.optional<Node>("alignment reference");
    }
}

void adopt(Node& parent, Node& child) {
    if (std::exchange(child.has_parent, true)) {
        refuse("its child already has a parent");
    }
    if (dynamic_cast<const World*>(&child) != nullptr) {
        refuse("its child is a World");
    }
    parent.children.push_back(&child);
}

void read_controller(Fields& in, AnimationController& controller) {
    const auto time = [&] { return static_cast<double>(in.s32()); };
    controller.timing = {in.number(), in.number(), time(), time(), in.number(), time()};
    if (controller.timing.weight < 0 || controller.timing.active_end < controller.timing.active_start) {
        refuse("its weight is negative, or its active interval ends before it starts");
    }
}

bool takes(Target target, std::size_t components) {
    switch (target) {
    case Target::morph_weights:
        return true;
    case Target::crop:
        return components == 2 || components == 4;
    case Target::scale:
        return components == 1 || components == 3;
    case Target::orientation:
        return components == 4;
    case Target::ambient_colour:
    case Target::colour:
    case Target::diffuse_colour:
    case Target::emissive_colour:
    case Target::specular_colour:
    case Target::translation:
        return components == 3;
    default:
        return components == 1;
    }
}

void read_track(Fields& in, AnimationTrack& track) {
    track.sequence = in.required<KeyframeSequence>("keyframe sequence");
    track.controller = in.optional<AnimationController>("controller");
    const std::uint32_t property = in.u32();
    if (property < static_cast<std::uint32_t>(Target::alpha) ||
        property > static_cast<std::uint32_t>(Target::visibility)) {
        refuse("property ", property, " does not exist");
    }
    track.target = static_cast<Target>(property);
    if (!takes(track.target, track.sequence->components)) {
        refuse("property ", property, " cannot take keys of ", track.sequence->components, " components");
    }
}

void read_appearance(Fields& in, Appearance& appearance) {
    appearance.layer = std::clamp(in.signed_bits(8), -63, 63);
    appearance.compositing = in.optional<CompositingMode>("compositing mode");
    appearance.fog = in.optional<Fog>("fog");
    appearance.polygon_mode = in.optional<PolygonMode>("polygon mode");
    appearance.material = in.optional<Material>("material");
    appearance.textures.resize(in.count(4));
    if (appearance.textures.size() > most_texture_units) {
        refuse("it has ", appearance.textures.size(), " texture units; the limit is ", most_texture_units);
    }
    for (const Texture2D*& texture : appearance.textures) {
        texture = in.optional<Texture2D>("texture");
    }
}

void read_background(Fields& in, Background& object) {
    source::Background& background = object.background;
    background.colour = glm::dvec3{in.colour_and_alpha()};
    object.image = in.optional<Image2D>("image");
    background.repeat_x = in.choice("an image mode", 32, 33) == 1;
    background.repeat_y = in.choice("an image mode", 32, 33) == 1;
    background.crop = in.crop();
    if (background.crop.width < 0 || background.crop.height < 0) {
        refuse("its crop has a negative size");
    }
    in.flag();
    object.clears = in.flag();
}

// The numbers that the plain projection nearest to a matrix has: field of view or height, near and far.
glm::dvec3 unproject(const glm::dmat4& matrix, bool parallel) {
    const double w = parallel ? matrix[3][3] : -matrix[2][3];
    const double half_height = std::abs(w / matrix[1][1]);
    const double slope = matrix[2][2] / w;
    const double offset = matrix[3][2] / w;
    if (parallel) {
        return {2 * half_height, (offset + 1) / slope, (offset - 1) / slope};
    }
    return {glm::degrees(2 * std::atan(half_height)), offset / (slope - 1),
            slope < -1 ? offset / (slope + 1) : max_magnitude};
}

void read_camera(Fields& in, Camera& node) {
    read_node(in, node);
    source::Camera& camera = node.common.camera.emplace();
    const std::uint32_t projection = in.choice("the projection", 48, 50);
    glm::dvec3 numbers{0};
    if (projection == 0) {
        const glm::dmat4 matrix = in.matrix();
        camera.parallel = matrix[2][3] == 0;
        numbers = unproject(matrix, camera.parallel);
        node.approximated =
            glm::dvec4{matrix[2][0], matrix[2][1], matrix[3][0], matrix[3][1]} != glm::dvec4{0} ||
            matrix[1][0] != 0 || matrix[0][1] != 0 || matrix[0][0] < 0 || matrix[1][1] < 0;
    } else {
        camera.parallel = projection == 1;
        numbers.x = in.number();
        in.number(); // The picture's own shape gives the aspect ratio.
        numbers.y = in.distance();
        numbers.z = in.distance();
    }
    const auto [nearer, farther] = std::minmax(numbers.y, numbers.z);
    if (!in_range(numbers.x) || !in_range(nearer) || std::isnan(numbers.y + numbers.z) || numbers.x <= 0 ||
        (!camera.parallel && (numbers.x >= 180 || nearer <= 0))) {
        refuse("its projection shows nothing: size ", numbers.x, ", from ", numbers.y, " to ", numbers.z);
    }
    (camera.parallel ? camera.height : camera.field_of_view) =
        camera.parallel ? numbers.x : glm::radians(numbers.x);
    camera.near_distance = std::max(nearer, 0.0);
    if (farther > camera.near_distance && farther < max_magnitude) {
        camera.far_distance = farther;
    }
}

void read_compositing_mode(Fields& in, CompositingMode& mode) {
    using source::Blend;
    constexpr std::array blends{Blend::alpha, Blend::add, Blend::modulate, Blend::modulate_x2,
                                Blend::replace};
    mode.depth_test = in.flag();
    mode.depth_write = in.flag();
    mode.colour_write = in.flag();
    in.flag();
    mode.blend = blends[in.choice("the blending", 64, 68)];
    mode.alpha_threshold = in.share();
    const double factor = in.number();
    mode.depth_offset = in.number() != 0 || factor != 0;
}

void read_fog(Fields& in, Fog& object) {
    source::Fog& fog = object.fog;
    fog.colour = in.colour();
    fog.exponential = in.choice("the fog mode", 80, 81) == 0;
    if (fog.exponential) {
        fog.density = std::max(in.number(), 0.0);
    } else {
        fog.near_distance = in.number();
        fog.far_distance = in.number();
    }
}

void read_polygon_mode(Fields& in, PolygonMode& mode) {
    const std::uint32_t culling = in.choice("the culling", 160, 162);
    mode.double_sided = culling == 2;
    mode.flat = in.choice("the shading", 164, 165) == 0;
    mode.shows_clockwise = (in.choice("the winding", 168, 169) == 1) != (culling == 1);
    for (int hint = 0; hint < 3; ++hint) {
        in.flag();
    }
}

void read_group(Fields& in, Group& group) {
    read_node(in, group);
    for (std::size_t children = in.count(4); children != 0; --children) {
        adopt(group, *in.required<Node>("child"));
    }
}

std::array<std::uint8_t, 4> to_texel(std::span<const std::byte> pixel, const Image2D& image) {
    std::array<std::uint8_t, 4> texel{255, 255, 255, 255};
    for (std::size_t i = 0; image.has_colour && i < 3; ++i) {
        texel[i] = std::to_integer<std::uint8_t>(pixel[pixel.size() >= 3 ? i : 0]);
    }
    if (image.has_alpha) {
        texel[3] = std::to_integer<std::uint8_t>(pixel.back());
    }
    return texel;
}

void read_image(Fields& in, Image2D& image) {
    // Alpha, luminance, both, RGB, RGBA.
    const std::uint32_t format = in.choice("the format", 96, 100);
    const std::size_t pixel_size = std::max(format, 1U);
    image.has_colour = format != 0;
    image.has_alpha = format % 2 == 0;
    const bool blank = in.flag();
    const std::size_t width = in.u32();
    const std::size_t height = in.u32();
    if (std::min(width, height) == 0 || std::max(width, height) > source::max_image_side) {
        refuse("it is ", width, "x", height, "; the limit is ", source::max_image_side, " texels a side");
    }
    const std::size_t area = width * height;
    image.is_placeholder = blank || std::max(width, height) <= placeholder_side;
    const auto palette = in.bytes(blank ? 0 : in.u32());
    const auto pixels = in.bytes(blank ? 0 : in.u32());
    if (!blank && pixels.size() != area * (palette.empty() ? pixel_size : 1)) {
        refuse("it has ", pixels.size(), " bytes for ", width, "x", height, " texels");
    }
    in.memory.spend(4 * area);
    image.picture = {"", static_cast<int>(width), static_cast<int>(height), {}};
    image.picture.texels.resize(area, {255, 255, 255, 255});
    for (std::size_t i = 0; !blank && i < area; ++i) {
        const std::size_t place = palette.empty() ? i : std::to_integer<std::size_t>(pixels[i]);
        const auto colours = palette.empty() ? pixels : palette;
        if (place >= colours.size() / pixel_size) {
            refuse("a texel uses colour ", place, " of ", colours.size() / pixel_size);
        }
        image.picture.texels[i] = to_texel(colours.subspan(place * pixel_size, pixel_size), image);
    }
}

void read_strips(Fields& in, TriangleStripArray& strips) {
    const std::uint32_t encoding = in.u8();
    if (encoding % 128 > 2) {
        refuse("encoding ", encoding, " does not exist");
    }
    const unsigned width = encoding % 128 == 0 ? 32 : 8 * (encoding % 128);
    if (encoding < 128) {
        strips.first_index = in.bits(width);
    } else {
        strips.indices.resize(in.count(width / 8));
        std::ranges::generate(strips.indices, [&] { return in.bits(width); });
    }
    strips.lengths.resize(in.count(4));
    std::size_t used = 0;
    for (std::uint32_t& length : strips.lengths) {
        length = in.u32();
        if (length < 3) {
            refuse("a strip has ", length, " indices");
        }
        used += length;
        strips.triangles += length - 2;
    }
    if (used == 0 || (encoding >= 128 && used > strips.indices.size())) {
        refuse("its strips take ", used, " indices of ", strips.indices.size());
    }
    strips.highest_index = encoding < 128 ? strips.first_index + used - 1
                                          : std::ranges::max(std::span{strips.indices}.first(used));
}

void read_light(Fields& in, Node& node) {
    read_node(in, node);
    source::Light& light = node.common.light.emplace();
    light.attenuation = glm::max(in.vector(), 0.0);
    if (light.attenuation == glm::dvec3{0}) {
        light.attenuation.x = 1;
    }
    light.colour = in.colour();
    light.kind = static_cast<source::Light::Kind>(in.choice("the light mode", 128, 131));
    light.intensity = in.number();
    light.spot_angle = glm::radians(std::clamp(in.number(), 0.0, 90.0));
    light.spot_exponent = std::clamp(in.number(), 0.0, 128.0);
}

void read_material(Fields& in, Material& material) {
    material.ambient = in.colour();
    material.diffuse = in.colour_and_alpha();
    material.emissive = in.colour();
    material.specular = in.colour();
    material.shininess = std::clamp(in.number(), 0.0, 128.0);
    material.tracks_vertex_colour = in.flag();
}

void read_mesh(Fields& in, Mesh& mesh) {
    read_node(in, mesh);
    mesh.buffer = in.required<VertexBuffer>("vertex buffer");
    mesh.submeshes.resize(in.count(8));
    for (Mesh::Submesh& submesh : mesh.submeshes) {
        submesh = {in.required<TriangleStripArray>("index buffer"), in.optional<Appearance>("appearance")};
        if (mesh.buffer->positions.array != nullptr && submesh.strips->highest_index >= mesh.buffer->size) {
            refuse("a triangle uses vertex ", submesh.strips->highest_index, " of ", mesh.buffer->size);
        }
    }
}

void read_morphing_mesh(Fields& in, Mesh& mesh) {
    read_mesh(in, mesh);
    mesh.targets.resize(in.count(8));
    for (const VertexBuffer*& target : mesh.targets) {
        target = in.required<VertexBuffer>("morph target");
        if (target->size != 0 && target->size != mesh.buffer->size) {
            refuse("a morph target has ", target->size, " vertices instead of ", mesh.buffer->size);
        }
        mesh.common.morph_weights.push_back(in.number());
    }
}

void read_skinned_mesh(Fields& in, Mesh& mesh) {
    read_mesh(in, mesh);
    adopt(mesh, *in.required<Group>("skeleton"));
    mesh.bindings.resize(in.count(16));
    for (Mesh::Binding& binding : mesh.bindings) {
        binding = {in.required<Node>("bone"), in.u32(), in.u32(), static_cast<double>(in.s32())};
        if (binding.weight <= 0 || binding.first + binding.count > most_vertices) {
            refuse("a bone has the weight ", binding.weight, " on ", binding.count, " vertices from ",
                   binding.first);
        }
        // M3G lets a run pass the end of the buffer.
        binding.first = std::min(binding.first, mesh.buffer->size);
        binding.count = std::min(binding.count, mesh.buffer->size - binding.first);
    }
}

void read_texture(Fields& in, Texture2D& texture) {
    read_transformable(in, texture);
    texture.image = in.required<Image2D>("image");
    texture.blend_colour = in.colour();
    texture.function = static_cast<Texture2D::Function>(in.choice("the texture function", 224, 228));
    for (source::Wrap* wrap : {&texture.wrap_u, &texture.wrap_v}) {
        *wrap = in.choice("a wrap mode", 240, 241) == 0 ? source::Wrap::clamp : source::Wrap::repeat;
    }
    in.choice("the level filter", 208, 210);
    in.choice("the image filter", 208, 210);
}

void read_sprite(Fields& in, Sprite3D& node) {
    read_node(in, node);
    node.image = in.required<Image2D>("image");
    node.appearance = in.optional<Appearance>("appearance");
    node.sprite.scaled = in.flag();
    node.sprite.crop = in.crop();
}

void read_keys(Fields& in, std::uint32_t encoding, std::size_t keys, KeyframeSequence& sequence) {
    const std::size_t value_size = encoding == 0 ? 4 : encoding;
    in.expect(sequence.components);
    in.expect(keys * (4 + value_size * sequence.components));
    // The biases, then the ranges.
    std::vector<double> scaling(encoding == 0 ? 0 : 2 * sequence.components);
    std::ranges::generate(scaling, [&] { return in.number(); });
    for (std::size_t key = 0; key < keys; ++key) {
        sequence.times.push_back(in.u32());
        for (std::size_t i = 0; i < sequence.components; ++i) {
            const double value = encoding == 0
                                     ? in.number()
                                     : scaling[i] + scaling[sequence.components + i] * in.bits(8 * encoding) /
                                                        (encoding == 1 ? 255 : 65535);
            sequence.values.push_back(static_cast<float>(value));
        }
    }
}

void read_sequence(Fields& in, KeyframeSequence& sequence) {
    using source::Interpolation;
    constexpr std::array interpolations{Interpolation::linear, Interpolation::slerp, Interpolation::spline,
                                        Interpolation::squad, Interpolation::step};
    sequence.interpolation = interpolations[in.choice("the interpolation", 176, 180)];
    sequence.loops = in.choice("the repeat mode", 192, 193) == 1;
    const std::uint32_t encoding = in.choice("the encoding", 0, 2);
    sequence.duration = in.u32();
    const std::size_t first = in.u32();
    const std::size_t last = in.u32();
    sequence.components = in.u32();
    const std::size_t keys = in.u32();
    if (sequence.components == 0 || std::max(first, last) >= keys) {
        refuse("it uses keys ", first, " to ", last, " of ", keys, ", with ", sequence.components,
               " components");
    }
    read_keys(in, encoding, keys, sequence);

    // The valid range may wrap round the end.
    const auto keep_valid = [&](auto& list, std::size_t stride) {
        std::rotate(list.begin(), list.begin() + static_cast<std::ptrdiff_t>(first * stride), list.end());
        list.resize(((last + keys - first) % keys + 1) * stride);
    };
    keep_valid(sequence.times, 1);
    keep_valid(sequence.values, sequence.components);
    if (!std::ranges::is_sorted(sequence.times)) {
        refuse("the times of its keys go backwards");
    }
    sequence.duration = std::max(sequence.duration, sequence.times.back());
    sequence.loops = sequence.loops && sequence.duration > 0;
}

void read_vertex_array(Fields& in, VertexArray& array) {
    const unsigned width = 8 * (in.choice("the component size", 1, 2) + 1);
    array.bytes = width == 8;
    array.components = in.choice("the component count", 2, 4) + 2;
    const bool deltas = in.choice("the encoding", 0, 1) == 1;
    array.size = in.u16();
    if (array.size == 0) {
        refuse("it has no vertices");
    }
    in.expect(array.size * array.components * width / 8);
    array.values.resize(array.size * array.components);
    for (std::size_t i = 0; i < array.values.size(); ++i) {
        const int before = deltas && i >= array.components ? array.values[i - array.components] : 0;
        // Sums wrap at the stored width.
        const int shift = 32 - static_cast<int>(width);
        array.values[i] = static_cast<std::int16_t>(((before + in.signed_bits(width)) << shift) >> shift);
    }
}

void read_vertex_buffer(Fields& in, VertexBuffer& buffer) {
    const auto array = [&](const char* what, std::size_t fewest, std::size_t most) {
        const auto* found = in.optional<VertexArray>(what);
        if (found == nullptr) {
            return found;
        }
        if (found->components < fewest || found->components > most) {
            refuse("its ", what, " has ", found->components, " components");
        }
        if (buffer.size != 0 && found->size != buffer.size) {
            refuse("its ", what, " has ", found->size, " vertices instead of ", buffer.size);
        }
        buffer.size = found->size;
        return found;
    };
    buffer.default_colour = in.colour_and_alpha();
    buffer.positions = {array("position array", 3, 3), in.vector(), in.number()};
    buffer.normals = array("normal array", 3, 3);
    buffer.colours = array("colour array", 3, 4);
    if (buffer.colours != nullptr && !buffer.colours->bytes) {
        refuse("its colours have 16 bits");
    }
    buffer.coordinates.resize(in.count(20));
    for (VertexBuffer::Scaled& coordinates : buffer.coordinates) {
        coordinates = {array("texture coordinate array", 2, 3), in.vector(), in.number()};
    }
}

void read_world(Fields& in, World& world) {
    read_group(in, world);
    world.camera = in.optional<Camera>("active camera");
    world.background = in.optional<Background>("background");
}

template <typename Class, void (*read)(Fields&, Class&)>
std::unique_ptr<Object> make(Fields& in) {
    auto object = std::make_unique<Class>();
    read_object(in, *object);
    read(in, *object);
    return object;
}

struct Type {
    const char* name;
    std::unique_ptr<Object> (*make)(Fields&);
};

// From type 1.
constexpr std::array<Type, 22> types{{
    {"AnimationController", make<AnimationController, read_controller>},
    {"AnimationTrack", make<AnimationTrack, read_track>},
    {"Appearance", make<Appearance, read_appearance>},
    {"Background", make<Background, read_background>},
    {"Camera", make<Camera, read_camera>},
    {"CompositingMode", make<CompositingMode, read_compositing_mode>},
    {"Fog", make<Fog, read_fog>},
    {"PolygonMode", make<PolygonMode, read_polygon_mode>},
    {"Group", make<Group, read_group>},
    {"Image2D", make<Image2D, read_image>},
    {"TriangleStripArray", make<TriangleStripArray, read_strips>},
    {"Light", make<Node, read_light>},
    {"Material", make<Material, read_material>},
    {"Mesh", make<Mesh, read_mesh>},
    {"MorphingMesh", make<Mesh, read_morphing_mesh>},
    {"SkinnedMesh", make<Mesh, read_skinned_mesh>},
    {"Texture2D", make<Texture2D, read_texture>},
    {"Sprite3D", make<Sprite3D, read_sprite>},
    {"KeyframeSequence", make<KeyframeSequence, read_sequence>},
    {"VertexArray", make<VertexArray, read_vertex_array>},
    {"VertexBuffer", make<VertexBuffer, read_vertex_buffer>},
    {"World", make<World, read_world>},
}};

} // namespace

glm::dmat4 Transformable::whole_transform() const {
    return glm::scale(glm::translate(glm::dmat4{1}, translation) * glm::mat4_cast(rotation), scale) * matrix;
}

std::unique_ptr<Object> parse_object(std::uint32_t type, std::span<const std::byte> body,
                                     std::span<Object* const> earlier, Budget& memory) {
    if (type == 0 || type > types.size()) {
        refuse("object ", earlier.size(), " has the type ", type, ", which M3G does not allow there");
    }
    try {
        Fields in{body, earlier, memory};
        std::unique_ptr<Object> object = types[type - 1].make(in);
        if (in.left() != 0) {
            refuse("it has ", in.left(), " bytes too many");
        }
        return object;
    } catch (const std::runtime_error& error) {
        refuse("object ", earlier.size(), " (", types[type - 1].name, "): ", error.what());
    }
}

} // namespace daub::import::m3g
