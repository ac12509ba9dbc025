// Passes values and objects between the C interface and the C++ one. c_layouts.cpp proves that it is sound.
#pragma once

#include <daub/daub.h>
#include <daub/daub.hpp>

#include <bit>
#include <new>

namespace daub::c {

/// Specialised for each C type, with the C++ type that it stands for, and the other way round.
template <class C>
struct CppTwin;
template <class Cpp>
struct CTwin;

// The same bytes in both languages, so values and arrays pass.
#define DAUB_EACH_TWIN(APPLY)                                                                                \
    APPLY(daub_vec2, Vec2)                                                                                   \
    APPLY(daub_vec3, Vec3)                                                                                   \
    APPLY(daub_quat, Quaternion)                                                                             \
    APPLY(daub_transform, Transform)                                                                         \
    APPLY(daub_box, Box)                                                                                     \
    APPLY(daub_sphere, Sphere)                                                                               \
    APPLY(daub_colour, Colour)                                                                               \
    APPLY(daub_palette, Palette)                                                                             \
    APPLY(daub_size, Size)                                                                                   \
    APPLY(daub_rect, Rect)                                                                                   \
    APPLY(daub_surface, Surface)                                                                             \
    APPLY(daub_panel, Panel)                                                                                 \
    APPLY(daub_ramp, ShadeRamp)                                                                              \
    APPLY(daub_texture, Texture)                                                                             \
    APPLY(daub_finish, Finish)                                                                               \
    APPLY(daub_material, Material)                                                                           \
    APPLY(daub_toon, Toon)                                                                                   \
    APPLY(daub_vertex, Vertex)                                                                               \
    APPLY(daub_camera, Camera)                                                                               \
    APPLY(daub_light, Light)                                                                                 \
    APPLY(daub_lamp, Lamp)                                                                                   \
    APPLY(daub_fog, Fog)                                                                                     \
    APPLY(daub_draw_options, DrawOptions)                                                                    \
    APPLY(daub_sprite, Sprite)                                                                               \
    APPLY(daub_clip, Clip)                                                                                   \
    APPLY(daub_controller, Controller)                                                                       \
    APPLY(daub_value, Value)                                                                                 \
    APPLY(daub_screen_vertex, ScreenVertex)                                                                  \
    APPLY(daub_ray, Ray)                                                                                     \
    APPLY(daub_hit, Hit)

/// A C program has nowhere else to keep a Style.
struct StyledMeshNode : MeshNode {
    using MeshNode::MeshNode;
    Style own_style;
};

// The C type is only room for the C++ one, so pointers pass but arrays do not.
#define DAUB_EACH_STORAGE(APPLY)                                                                             \
    APPLY(daub_format, PixelFormat)                                                                          \
    APPLY(daub_mesh, Mesh)                                                                                   \
    APPLY(daub_builder, MeshBuilder)                                                                         \
    APPLY(daub_renderer, Renderer)                                                                           \
    APPLY(daub_canvas, Canvas)                                                                               \
    APPLY(daub_node, Node)                                                                                   \
    APPLY(daub_mesh_node, StyledMeshNode)                                                                    \
    APPLY(daub_sprite_node, SpriteNode)                                                                      \
    APPLY(daub_camera_node, CameraNode)                                                                      \
    APPLY(daub_light_node, LightNode)                                                                        \
    APPLY(daub_scene, Scene)                                                                                 \
    APPLY(daub_model, Model)

#define DAUB_PAIR(C, Cpp)                                                                                    \
    template <>                                                                                              \
    struct CppTwin<C> : std::type_identity<Cpp> {};                                                          \
    template <>                                                                                              \
    struct CTwin<Cpp> : std::type_identity<C> {};
DAUB_EACH_TWIN(DAUB_PAIR)
DAUB_EACH_STORAGE(DAUB_PAIR)
#undef DAUB_PAIR

template <class C>
struct CppTwin<const C> : std::type_identity<const typename CppTwin<C>::type> {};
template <class Cpp>
struct CTwin<const Cpp> : std::type_identity<const typename CTwin<Cpp>::type> {};

template <class C>
using CppOf = typename CppTwin<C>::type;
template <class Cpp>
using COf = typename CTwin<Cpp>::type;

/// The barrier costs no instruction. It stops link-time optimisation from moving the caller's stores, which
/// are of another type, past our loads.
template <class To, class From>
[[gnu::always_inline]] inline To* pun(From* pointer) {
    asm volatile("" : "+r"(pointer) : : "memory");
    return reinterpret_cast<To*>(pointer);
}

template <class C>
CppOf<C> cpp(const C& value) {
    return std::bit_cast<CppOf<C>>(value);
}

template <class C>
CppOf<C>* cpp(C* pointer) {
    return pun<CppOf<C>>(pointer);
}

template <class C>
std::span<const CppOf<C>> cpp(const C* first, std::size_t count) {
    static_assert(sizeof(C) == sizeof(CppOf<C>));
    return {cpp(first), count};
}

template <class Cpp>
COf<Cpp> to_c(const Cpp& value) {
    if constexpr (sizeof(COf<Cpp>) == sizeof(Cpp)) {
        return std::bit_cast<COf<Cpp>>(value);
    } else {
        static_assert(std::is_trivially_copyable_v<Cpp>);
        COf<Cpp> storage{};
        __builtin_memcpy(&storage, &value, sizeof value);
        return storage;
    }
}

template <class Cpp>
COf<Cpp>* to_c(Cpp* pointer) {
    return pun<COf<Cpp>>(pointer);
}

/// Starts the life of the C++ object in a C program's storage.
template <class C, class... Arguments>
CppOf<C>& construct(C* storage, const Arguments&... arguments) {
    return *new (cpp(storage)) CppOf<C>{arguments...};
}

template <class C>
std::optional<CppOf<C>> optional(const C* pointer) {
    return pointer != nullptr ? std::optional{cpp(*pointer)} : std::nullopt;
}

template <class Cpp>
inline constexpr Cpp default_of{};

template <class C>
const CppOf<C>& or_default(const C* pointer) {
    return pointer != nullptr ? *cpp(pointer) : default_of<CppOf<C>>;
}

/// C's way to return an optional.
template <class Cpp>
bool deliver(const std::optional<Cpp>& result, COf<Cpp>* out) {
    if (result) {
        *out = to_c(*result);
    }
    return result.has_value();
}

constexpr Fixed fixed(daub_fixed raw) {
    return Fixed::from_raw(raw);
}

inline std::span<std::byte> bytes_at(void* memory, std::size_t count) {
    return {static_cast<std::byte*>(memory), memory != nullptr ? count : 0};
}

inline std::optional<Blend> optional_blend(daub_blend blend) {
    return blend != DAUB_BLEND_OWN ? std::optional{static_cast<Blend>(blend)} : std::nullopt;
}

inline Asset asset_of(const daub_asset* asset) {
    return std::bit_cast<Asset>(asset);
}

// Settings that hold spans or optionals have no twin, and are converted.
Look look_of(const daub_look& look);
Style style_of(const daub_style& style);
/// Its `toon` points into the argument.
daub_style style_to_c(const Style& style);
Pass pass_of(const daub_pass& pass);

} // namespace daub::c
