#include "geometry/scene.hpp"

namespace draw_test {
namespace {

Real3 minus(const Real3& a, const Real3& b) {
    return a + b * -1;
}

Real3 combine(const std::array<Real3, 3>& axes, const Real3& v) {
    return axes[0] * v.x + axes[1] * v.y + axes[2] * v.z;
}

constexpr std::array<std::array<double, 2>, 9> neighbours{
    {{0, 0}, {-1, -1}, {1, -1}, {-1, 1}, {1, 1}, {-1, 0}, {1, 0}, {0, -1}, {0, 1}}};

/// Tries a grid from -1 to 1 either way, fine enough to find slivers and to follow steep shading.
template <class Test>
bool anywhere_in_square(Test test) {
    constexpr int steps = 10;
    for (int y = -steps; y <= steps; ++y)
        for (int x = -steps; x <= steps; ++x)
            if (test(static_cast<double>(x) / steps, static_cast<double>(y) / steps))
                return true;
    return false;
}

std::string text(const Shade& shade) {
    return std::to_string(shade[0]) + " " + std::to_string(shade[1]) + " " + std::to_string(shade[2]);
}

} // namespace

Model& Model::add(const Look& look, const std::vector<Vertex>& corners) {
    parts_->buffer.polygon(look, corners);
    if (!parts_->buffer.complete())
        FAIL("The model refused a polygon");
    parts_->polygons.push_back({look, corners});
    return *this;
}

Model& Model::panel(const Look& look, const Vec3& centre, const Vec3& across, const Vec3& up, Vec2 first,
                    Vec2 last) {
    return add(look, {{centre - across - up, {first.x, last.y}},
                      {centre + across - up, last},
                      {centre + across + up, {last.x, first.y}},
                      {centre - across + up, first}});
}

Model& Model::block(const Vec3& centre, const Vec3& half, const std::vector<Colour>& colours,
                    Lighting lighting) {
    const std::array<Vec3, 3> axes{{{half.x, 0, 0}, {0, half.y, 0}, {0, 0, half.z}}};
    for (std::size_t side = 0; side < 6; ++side) {
        const int sign = side < 3 ? 1 : -1;
        panel({colours[side % colours.size()], lighting}, centre + axes[side % 3] * sign,
              axes[(side + 1) % 3] * sign, axes[(side + 2) % 3]);
    }
    return *this;
}

Model& Model::ball(const Look& look, int rings) {
    const auto at = [rings](int ring, int sector) {
        const double down = std::numbers::pi * ring / rings;
        const double round = std::numbers::pi * (sector % (2 * rings)) / rings;
        const Vec3 point{nearest(std::sin(down) * std::sin(round)), nearest(std::cos(down)),
                         nearest(std::sin(down) * std::cos(round))};
        return Vertex{.position = point, .normal = point};
    };
    for (int ring = 0; ring < rings; ++ring)
        for (int sector = 0; sector < 2 * rings; ++sector)
            add(look,
                {at(ring, sector), at(ring + 1, sector), at(ring + 1, sector + 1), at(ring, sector + 1)});
    return *this;
}

void Scene::submit(Renderer& renderer) const {
    renderer.begin(size, {.camera = camera, .light = light, .doubled_texels = doubled_texels});
    for (const Item& item : items)
        renderer.draw(item.model.mesh(), item.to_world, item.options);
}

Report Scene::flush(const Surface& surface, std::byte junk) const {
    std::vector<std::byte> memory(std::size_t{256} << 10, junk);
    Renderer renderer{memory};
    submit(renderer);
    return renderer.flush(surface, sky);
}

Picture Scene::render(const PixelFormatFor<std::uint16_t>& format) const {
    Picture picture{size};
    if (!flush(picture.surface(format)).complete())
        FAIL("The frame is incomplete");
    if (!picture.guards_are_intact())
        FAIL("Pixels outside the surface were written");
    return picture;
}

Camera looking(const Vec3& eye, const Vec3& target, Fixed far_distance) {
    return Camera::perspective(Transform::look_at(eye, target), 60_deg, 0.1_fx, far_distance);
}

Camera orbiting(double degrees, double radius, double height) {
    const double angle = degrees / 360 * math_test::full_turn;
    return looking({nearest(radius * std::sin(angle)), nearest(height), nearest(radius * std::cos(angle))});
}

Camera pixel_camera(Size size) {
    return Camera::parallel(Transform::translation({Fixed{size.width} / 2, Fixed{-size.height} / 2, 50}),
                            size.height, 0, 100);
}

RayCaster::RayCaster(const Scene& scene) : camera_{scene.camera}, size_{scene.size} {
    for (const Item& item : scene.items)
        for (const Model::Polygon& polygon : item.model.polygons())
            add(item, polygon, scene.light);
}

void RayCaster::add(const Item& item, const Model::Polygon& polygon, const Light& light) {
    const std::array axes{real(item.to_world.x_axis), real(item.to_world.y_axis), real(item.to_world.z_axis)};
    const std::array cofactors{cross(axes[1], axes[2]), cross(axes[2], axes[0]), cross(axes[0], axes[1])};
    const double facing = dot(axes[0], cofactors[0]) < 0 ? -1 : 1;
    const Transform& pose = camera_.pose;
    const auto in_camera = [&](const Vertex& vertex) {
        const Real3 v =
            minus(combine(axes, real(vertex.position)) + real(item.to_world.origin), real(pose.origin));
        return Real3{dot(v, unit(real(pose.x_axis))), dot(v, unit(real(pose.y_axis))),
                     dot(v, unit(real(pose.z_axis)))};
    };
    const Look& look = polygon.look;
    for (std::size_t i = 2; i < polygon.corners.size(); ++i) {
        const Vertex& a = polygon.corners[0];
        const Vertex& b = polygon.corners[i - 1];
        const Vertex& c = polygon.corners[i];
        const Real3 own_normal =
            cross(minus(real(b.position), real(a.position)), minus(real(c.position), real(a.position)));
        const auto values = [&](const Vertex& vertex) {
            const bool given = look.lighting == Lighting::smooth && vertex.normal != Vec3{};
            const Real3 normal = unit(combine(cofactors, given ? real(vertex.normal) : own_normal)) * facing;
            const double ambient = look.lighting == Lighting::none ? 1 : real(light.ambient);
            const double lit =
                ambient + (1 - ambient) * std::max(0.0, -dot(normal, unit(real(light.direction))));
            return Hit{0, product(product(shade_of(look.colour), shade_of(vertex.colour)), {lit, lit, lit}),
                       real(vertex.uv.x), real(vertex.uv.y)};
        };
        facets_.push_back({in_camera(a),
                           {minus(in_camera(b), in_camera(a)), minus(in_camera(c), in_camera(a))},
                           {values(a), values(b), values(c)},
                           facing,
                           item.options.layer});
    }
}

std::optional<RayCaster::Hit> RayCaster::cast(double x, double y) const {
    const double pixel = 2 * real(camera_.half_height) / size_.height;
    const Real3 offset{(x - size_.width / 2.0) * pixel, (size_.height / 2.0 - y) * pixel, 0};
    const Real3 origin = camera_.is_parallel ? offset : Real3{};
    const Real3 direction = (camera_.is_parallel ? Real3{} : offset) + Real3{0, 0, -1};

    // Moller and Trumbore's intersection.
    std::optional<Hit> best;
    int best_layer = INT8_MIN;
    for (const Facet& facet : facets_) {
        const Real3 p = cross(direction, facet.edges[1]);
        const double determinant = dot(facet.edges[0], p);
        if (determinant * facet.facing <= 0 || facet.layer < best_layer)
            continue;
        const Real3 from_corner = minus(origin, facet.corner);
        const Real3 q = cross(from_corner, facet.edges[0]);
        const double b = dot(from_corner, p) / determinant;
        const double c = dot(direction, q) / determinant;
        const double distance = dot(facet.edges[1], q) / determinant;
        if (std::min({b, c, 1 - b - c}) < -1e-9 || distance < real(camera_.near_distance) ||
            distance > real(camera_.far_distance) ||
            (best && facet.layer == best_layer && distance > best->distance + 1e-7))
            continue;
        const auto mix = [&](auto value) {
            return value(facet.values[0]) * (1 - b - c) + value(facet.values[1]) * b +
                   value(facet.values[2]) * c;
        };
        Hit hit{
            distance, {}, mix([](const Hit& at) { return at.u; }), mix([](const Hit& at) { return at.v; })};
        for (std::size_t i = 0; i < 3; ++i)
            hit.shade[i] = mix([i](const Hit& at) { return at.shade[i]; });
        best = hit;
        best_layer = facet.layer;
    }
    return best;
}

int wrong_pixels(const Scene& scene, Tolerance tolerance, Colour texel) {
    const Picture picture = scene.render();
    if (picture.count(sky) == picture.area())
        FAIL("Nothing was drawn");
    const RayCaster rays{scene};
    int wrong = 0;
    picture.for_each([&](int x, int y) {
        const auto matches = [&](double dx, double dy) {
            const auto hit = rays.cast(x + 0.5 + dx * tolerance.pixels, y + 0.5 + dy * tolerance.pixels);
            return hit ? levels_off(picture.at(x, y), product(hit->shade, shade_of(texel))) <=
                             tolerance.levels
                       : picture.at(x, y) == sky.to_rgb565();
        };
        if (!matches(0, 0) && !anywhere_in_square(matches) && ++wrong <= 3) {
            const auto hit = rays.cast(x + 0.5, y + 0.5);
            const Shade expected = hit ? product(hit->shade, shade_of(texel)) : shade_of(sky);
            UNSCOPED_INFO("(" << x << ", " << y << ") is " << text(shade_of(picture.at(x, y))) << ", not "
                              << text(expected));
        }
    });
    return wrong;
}

int slipped_pixels(const Scene& scene, int side, double slip) {
    const Picture picture = scene.render();
    const RayCaster rays{scene};
    int judged = 0;
    const int slipped = picture.count_where([&](int x, int y) {
        std::array<double, neighbours.size()> us{};
        std::array<double, neighbours.size()> vs{};
        for (std::size_t i = 0; i < neighbours.size(); ++i) {
            const auto hit = rays.cast(x + 0.5 + neighbours[i][0] * slip, y + 0.5 + neighbours[i][1] * slip);
            if (!hit)
                return false;
            us[i] = hit->u * side;
            vs[i] = hit->v * side;
        }
        const auto strays = [side](int texel, const auto& coordinates) {
            const auto [low, high] = std::ranges::minmax(coordinates);
            return wrapped(texel - std::floor(low), side) > std::floor(high) - std::floor(low);
        };
        ++judged;
        return strays(picture.at(x, y) % side, us) || strays(picture.at(x, y) / side, vs);
    });
    if (judged == 0)
        FAIL("Nothing is in view");
    return slipped;
}

} // namespace draw_test
