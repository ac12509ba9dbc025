#pragma once

// Scenes that are drawn twice: by the renderer, and by casting rays in doubles.

#include "raster/picture.hpp"

#include <memory>
#include <optional>

namespace draw_test {

/// Exact in RGB565, and like no colour that the scenes use.
inline constexpr Colour sky = Colour::from_rgb565(0x1279);

inline Look unlit(Colour colour) {
    return {colour, Lighting::none};
}

inline Look unlit(const Texels& texels) {
    return {white, Lighting::none, texels.texture()};
}

/// A built mesh, and the polygons that went into it. Copies share both.
class Model {
public:
    struct Polygon {
        Look look;
        std::vector<Vertex> corners;
    };

    /// Fails the test if there is no room.
    Model& add(const Look& look, const std::vector<Vertex>& corners);

    /// Faces along `across` x `up`, and shows the texture from `first` at its top left to `last`.
    Model& panel(const Look& look, const Vec3& centre, const Vec3& across, const Vec3& up,
                 Vec2 first = {0, 0}, Vec2 last = {1, 1});

    /// The sides take the colours in turn.
    Model& block(const Vec3& centre, const Vec3& half, const std::vector<Colour>& colours,
                 Lighting lighting = Lighting::none);

    /// Of radius 1, with normals that point outwards.
    Model& ball(const Look& look, int rings);

    Mesh mesh() const { return parts_->buffer.mesh(); }
    const std::vector<Polygon>& polygons() const { return parts_->polygons; }

private:
    struct Parts {
        MeshBuffer<1024, 128> buffer;
        std::vector<Polygon> polygons;
    };

    std::shared_ptr<Parts> parts_ = std::make_shared<Parts>();
};

struct Item {
    Model model;
    Transform to_world{};
    DrawOptions options{};
};

struct Scene {
    Camera camera;
    std::vector<Item> items{};
    Light light{};
    Size size{96, 72};
    bool doubled_texels = false; ///< It takes an odd width, which the padding makes even.

    void submit(Renderer& renderer) const;

    /// Over the sky, with ample memory that starts out holding `junk`.
    Report flush(const Surface& surface, std::byte junk = std::byte{0xCD}) const;

    /// Fails the test if anything is dropped or a guard is touched.
    Picture render(const PixelFormatFor<std::uint16_t>& format = rgb565) const;
};

/// Looks at `target` with a 60 degree field of view.
Camera looking(const Vec3& eye, const Vec3& target = {}, Fixed far_distance = 200);

/// Looks at the origin from `degrees` round the Y axis.
Camera orbiting(double degrees, double radius, double height);

/// A parallel camera in which a unit at z = 0 is a pixel, (x, -y) from the picture's top left corner.
Camera pixel_camera(Size size);

class RayCaster {
public:
    struct Hit {
        double distance; ///< Along the view.
        Shade shade;     ///< Without the texture.
        double u;
        double v;
    };

    explicit RayCaster(const Scene& scene);

    /// Through a place in the picture, in pixels. Of equally near faces, the last wins. Bias is ignored.
    std::optional<Hit> cast(double x, double y) const;

private:
    struct Facet {
        Real3 corner; ///< In camera space, as are the edges.
        std::array<Real3, 2> edges;
        std::array<Hit, 3> values;
        double facing; ///< -1 if mirrored.
        int layer;
    };

    void add(const Item& item, const Model::Polygon& polygon, const Light& light);

    Camera camera_;
    Size size_;
    std::vector<Facet> facets_;
};

struct Tolerance {
    double pixels = 0.15;
    double levels = 0.7;
};

/// Pixels that match no ray close to their centre. Every face is taken to have a plain texture of `texel`.
int wrong_pixels(const Scene& scene, Tolerance tolerance = {}, Colour texel = white);

/// Covered pixels whose texel of Texels::numbered(side, side) belongs more than `slip` pixels away.
int slipped_pixels(const Scene& scene, int side, double slip);

} // namespace draw_test
