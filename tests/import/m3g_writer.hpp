// Builds M3G files for the importer's tests, field by field from the specification's layouts.
#pragma once

#include "import/bytes.hpp"

#include <zlib.h>

#include <vector>

namespace daub::test {

/// Each function named after a class adds an object, and returns its number.
struct M3gFile {
    using Ref = std::int64_t;
    using Refs = std::vector<Ref>;

    enum Type : std::uint8_t {
        controller_type = 1,
        track_type,
        appearance_type,
        background_type,
        camera_type,
        compositing_type,
        fog_type,
        polygon_mode_type,
        group_type,
        image_type,
        strips_type,
        light_type,
        material_type,
        mesh_type,
        morphing_type,
        skinned_type,
        texture_type,
        sprite_type,
        sequence_type,
        array_type,
        buffer_type,
        world_type,
    };
    enum Interpolation : std::uint8_t { linear = 176, slerp, spline, squad, step };
    enum Function : std::uint8_t { add_texel = 224, blend, decal, modulate, replace };
    enum Property : std::uint16_t {
        alpha = 256,
        ambient_colour,
        colour,
        crop,
        density,
        diffuse_colour,
        emissive_colour,
        far_distance,
        field_of_view,
        intensity,
        morph_weights,
        near_distance,
        orientation,
        pickability,
        scale,
        shininess,
        specular_colour,
        spot_angle,
        spot_exponent,
        translation,
        visibility,
    };

    struct Key {
        std::int64_t time;
        std::initializer_list<double> values;
    };

    std::string objects;
    Ref last = 1;

    Ref add(int type, const std::string& body) {
        objects += Bytes{}.u8({type}).u32({std::ssize(body)}).append(body);
        return ++last;
    }

    static std::string list(const Refs& refs) {
        Bytes bytes = Bytes{}.u32({std::ssize(refs)});
        for (const Ref ref : refs) {
            bytes.u32({ref});
        }
        return bytes;
    }

    /// The fields of Object3D.
    static Bytes object(const Refs& tracks = {}, int id = 0) {
        return Bytes{}.u32({id}).append(list(tracks)).u32({0});
    }

    static std::string unmoved() { return Bytes{}.u8({0, 0}); }
    static std::string moved(double x, double y, double z) {
        return Bytes{}.u8({1}).f32({x, y, z, 1, 1, 1, 0, 0, 0, 0}).u8({0});
    }

    /// The fields of Node, from those of Transformable and any alignment.
    static Bytes node(const Refs& tracks = {}, const std::string& transform = unmoved(), int id = 0,
                      const std::string& alignment = "") {
        return object(tracks, id)
            .append(transform)
            .u8({1, 1, 255})
            .u32({-1})
            .u8({alignment.empty() ? 0 : 1})
            .append(alignment);
    }

    Ref reference(const std::string& uri) { return add(255, uri + '\0'); }

    Ref array(int size, int components, Bytes::Numbers values, int encoding = 0) {
        return add(array_type, object()
                                   .u8({size, components, encoding})
                                   .u16({std::ssize(values) / components})
                                   .bits(8 * size, values));
    }

    /// Positions are scaled by 2 and moved by 1 along X, texture coordinates scaled by a half.
    Ref buffer(Ref positions, Ref normals = 0, Ref colours = 0, const Refs& coordinates = {},
               const Refs& tracks = {}) {
        Bytes body = object(tracks).u8({255, 102, 0, 255}).u32({positions}).f32({1, 0, 0, 2});
        body.u32({normals, colours, std::ssize(coordinates)});
        for (const Ref unit : coordinates) {
            body.u32({unit}).f32({0, 0, 0, 0.5});
        }
        return add(buffer_type, body);
    }

    /// Its corners come to (1, 0, 0), (3, 0, 0), (1, 2, 0), and to (0, 0), (1, 0), (0, 1) on two texture
    /// units.
    Ref triangle_buffer(const Refs& tracks = {}) {
        const Ref coordinates = array(1, 2, {0, 0, 2, 0, 0, 2});
        return buffer(array(1, 3, {0, 0, 0, 1, 0, 0, 0, 1, 0}), 0, 0, {coordinates, coordinates}, tracks);
    }

    Ref strip(int length = 3) { return add(strips_type, object().u8({1, 0}).u32({1, length})); }

    struct Parts {
        Ref compositing = 0;
        Ref fog = 0;
        Ref polygon_mode = 0;
        Ref material = 0;
        Refs textures{};
    };
    Ref appearance(const Parts& parts) {
        return add(appearance_type,
                   object()
                       .u8({0})
                       .u32({parts.compositing, parts.fog, parts.polygon_mode, parts.material})
                       .append(list(parts.textures)));
    }

    Ref material(const Refs& tracks = {}) {
        return add(material_type,
                   object(tracks).u8({51, 51, 51, 0, 51, 255, 102, 0, 0, 51, 255, 0, 0}).f32({16}).u8({0}));
    }

    Ref image(int format, int width, int height, Bytes::Numbers pixels, Bytes::Numbers palette = {}) {
        return add(image_type, object()
                                   .u8({format, 0})
                                   .u32({width, height, std::ssize(palette)})
                                   .u8(palette)
                                   .u32({std::ssize(pixels)})
                                   .u8(pixels));
    }

    /// Its blend colour is green.
    Ref texture(Ref picture, int function = modulate, const std::string& transform = unmoved(),
                const Refs& tracks = {}) {
        return add(texture_type, object(tracks).append(transform).u32({picture}).u8(
                                     {0, 255, 0, function, 240, 241, 208, 210}));
    }

    /// The fields of Mesh.
    Bytes mesh_fields(Bytes head, Ref vertices, Ref look, int corners = 3) {
        return head.u32({vertices, 1, strip(corners), look});
    }
    Ref mesh(const Parts& parts, const Bytes& head = node()) {
        const Ref vertices = triangle_buffer();
        return add(mesh_type, mesh_fields(head, vertices, appearance(parts)));
    }

    Ref group(const Refs& children, Bytes head = node()) {
        return add(group_type, head.append(list(children)));
    }
    Ref world(const Refs& children, Ref active_camera = 0, Ref background = 0, Bytes head = node()) {
        return add(world_type, head.append(list(children)).u32({active_camera, background}));
    }
    Ref camera(Bytes head = node()) { return add(camera_type, head.u8({50}).f32({90, 1, 0.5, 50})); }
    Ref light(Bytes head = node()) {
        return add(light_type, head.f32({1, 2, 3}).u8({255, 0, 51, 131}).f32({-2, 30, 4}));
    }

    /// It loops if it has a `period`.
    Ref sequence(int interpolation, std::initializer_list<Key> keys, int period = 0) {
        Bytes body = object().u8({interpolation, period == 0 ? 192 : 193, 0});
        body.u32({period == 0 ? 9000 : period, 0, std::ssize(keys) - 1, std::ssize(keys.begin()->values),
                  std::ssize(keys)});
        for (const Key& key : keys) {
            body.u32({key.time}).f32(key.values);
        }
        return add(sequence_type, body);
    }

    struct Timing {
        double speed = 1;
        double weight = 1;
        int start = 0;
        int end = 0;
        double sequence_time = 0;
        int world_time = 0;
        int id = 0;
    };
    Ref controller(const Timing& t) {
        return add(controller_type, object({}, t.id)
                                        .f32({t.speed, t.weight})
                                        .u32({t.start, t.end})
                                        .f32({t.sequence_time})
                                        .u32({t.world_time}));
    }

    /// Tracks with no controller given share a plain one.
    Ref track(int property, Ref keys, Ref driver = 0) {
        plain_controller = driver == 0 && plain_controller == 0 ? controller({}) : plain_controller;
        return add(track_type, object().u32({keys, driver == 0 ? plain_controller : driver, property}));
    }
    Ref plain_controller = 0;

    /// A track that goes evenly from one value to another in the first second.
    Ref ramp(int property, std::initializer_list<double> from, std::initializer_list<double> to) {
        return track(property, sequence(linear, {{0, from}, {1000, to}}));
    }

    static std::string section(int compression, const std::string& payload, std::size_t size) {
        const std::string start = Bytes{}
                                      .u8({compression})
                                      .u32({std::ssize(payload) + 13, static_cast<std::int64_t>(size)})
                                      .append(payload);
        const auto sum = adler32_z(1, reinterpret_cast<const Bytef*>(start.data()), start.size());
        return Bytes{}.append(start).u32({static_cast<std::int64_t>(sum)});
    }

    static std::string deflated(const std::string& content) {
        uLongf size = compressBound(content.size());
        std::string stream(size, '\0');
        compress(reinterpret_cast<Bytef*>(stream.data()), &size,
                 reinterpret_cast<const Bytef*>(content.data()), content.size());
        return stream.substr(0, size);
    }

    static std::string container(const std::string& sections, int major = 1, int minor = 0,
                                 bool sized = true) {
        constexpr int up_to_sections = 12 + 13 + 17;
        const std::string header = Bytes{}
                                       .u8({0})
                                       .u32({12})
                                       .u8({major, minor, 0})
                                       .u32({sized ? up_to_sections + std::ssize(sections) : 0, 0})
                                       .u8({0});
        return "\xABJSR184\xBB\r\n\x1A\n" + section(0, header, header.size()) + sections;
    }

    [[nodiscard]] std::string bytes() const { return container(section(0, objects, objects.size())); }

    /// An object of each of the 22 types, and a track on most.
    static M3gFile with_everything() {
        M3gFile file;
        const Ref picture = file.image(100, 4, 1, {0, 1, 1, 0}, {255, 0, 0, 255, 0, 0, 255, 0});
        const Ref turn =
            file.track(orientation, file.sequence(squad, {{0, {0, 0, 0, 1}}, {400, {0, 0, 1, 1}}}, 900));
        const Ref slide =
            file.track(translation, file.sequence(spline, {{0, {0, 0, 0}}, {500, {1, 0, 0}}}),
                       file.controller({.speed = 2, .weight = 0.5, .start = 100, .end = 700, .id = 3}));
        const Ref tint = file.ramp(colour, {0, 0, 0}, {1, 1, 1});
        const Ref look = file.appearance(
            {file.add(compositing_type, object().u8({1, 1, 1, 1, 64, 9}).f32({0, 0})),
             file.add(fog_type, object({tint}).u8({9, 9, 9, 81}).f32({1, 40})),
             file.add(polygon_mode_type, object().u8({162, 165, 168, 0, 0, 1})),
             file.material({file.ramp(alpha, {1}, {0})}),
             {file.texture(picture, modulate, unmoved(), {turn}), file.texture(picture, decal)}});
        const Ref base = file.triangle_buffer();
        const Ref target = file.buffer(file.array(2, 3, {0, 0, 1, 1, 0, 0, -1, 1, 0}, 1));
        const Ref morph = file.ramp(morph_weights, {0}, {1});
        const Ref morphing =
            file.add(morphing_type, file.mesh_fields(node({morph}), base, look).u32({1, target}).f32({0.5}));
        const Ref bone = file.group({}, node({turn, slide}, moved(0, 1, 0)));
        const Ref skeleton = file.group({bone});
        const Ref skinned =
            file.add(skinned_type, file.mesh_fields(node(), base, look).u32({skeleton, 1, bone, 1, 2, 5}));
        const Ref eye = file.camera(node({file.ramp(field_of_view, {60}, {90})}, moved(0, 0, 6)));
        const Ref sprite = file.add(sprite_type, node().u32({picture, look}).u8({1}).u32({0, 0, -4, 1}));
        const Ref board = file.mesh({}, node({}, unmoved(), 7, Bytes{}.u8({145, 147}).u32({eye, 0})));
        const Ref lamp = file.light(node({tint}, moved(0, 0, 3)));
        file.world(
            {morphing, skinned, eye, sprite, board, lamp}, eye,
            file.add(
                background_type,
                object({tint}).u8({0, 51, 0, 0}).u32({picture}).u8({33, 32}).u32({1, 2, 3, 4}).u8({1, 1})));
        return file;
    }
};

} // namespace daub::test
