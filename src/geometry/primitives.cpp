#include "geometry/primitives.hpp"

#include "geometry/screen_quads.hpp"
#include "raster/arena.hpp"
#include "raster/shading.hpp"

#include <numeric>

namespace daub::geometry {
namespace {

/// Makes the cheapest tint of corners, one at a time.
class TintFinder {
public:
    explicit TintFinder(const Submission& submission)
        : reads_alpha_{submission.style.blend.value_or(submission.look.finish.blend) != Blend::replace ||
                       !submission.style.materials.empty()} {}

    void add(Colour colour) {
        if (colour != white) {
            tint_ = std::max(tint_, raster::is_grey(colour) ? Tint::corner_grey : Tint::corner_rgb);
        }
    }

    void add(std::uint8_t alpha) { tint_ = reads_alpha_ && alpha != 255 ? Tint::corner_rgba : tint_; }

    [[nodiscard]] Tint tint() const { return tint_; }

private:
    bool reads_alpha_;
    Tint tint_ = Tint::material;
};

/// Reads the arrays of some primitives.
class Reader {
public:
    explicit Reader(const Primitives& arrays) : arrays_{arrays} {
        static constexpr std::array<std::array<std::uint8_t, 2>, 6> sizes{
            {{1, 1}, {2, 2}, {2, 1}, {3, 3}, {3, 1}, {4, 4}}};
        const auto [own_corners, own_stride] = sizes[static_cast<std::size_t>(arrays.kind)];
        corners_ = own_corners, stride_ = own_stride;
        count_ = listed() < corners_ ? 0 : (listed() - corners_) / stride_ + 1;
    }

    [[nodiscard]] std::size_t count() const { return count_; }
    [[nodiscard]] std::size_t corners() const { return corners_; }

    [[nodiscard]] bool is_sound() const {
        const auto matches = [&](std::size_t size) {
            return size <= 1 || size == arrays_.positions.size() || size == count_;
        };
        return listed() % stride_ == 0 && matches(arrays_.normals.size()) && matches(arrays_.uvs.size()) &&
               matches(arrays_.colours.size()) && matches(arrays_.alphas.size()) &&
               std::ranges::all_of(arrays_.indices,
                                   [&](std::size_t index) { return index < arrays_.positions.size(); });
    }

    [[nodiscard]] Tint tint(const Submission& submission) const {
        TintFinder finder{submission};
        std::ranges::for_each(arrays_.colours, [&](Colour colour) { finder.add(colour); });
        std::ranges::for_each(arrays_.alphas, [&](std::uint8_t alpha) { finder.add(alpha); });
        return finder.tint();
    }

    /// Of a corner's position. Every second triangle of a strip has its first two swapped.
    [[nodiscard]] std::size_t index(std::size_t primitive, std::size_t corner) const {
        const bool swapped = arrays_.kind == Primitive::triangle_strip && primitive % 2 != 0 && corner < 2;
        const std::size_t place = primitive * stride_ + (swapped ? 1 - corner : corner);
        return arrays_.indices.empty() ? place : arrays_.indices[place];
    }

    [[nodiscard]] const Vec3& position(std::size_t primitive, std::size_t corner) const {
        return arrays_.positions[index(primitive, corner)];
    }

    /// A normal that is not given is left zero.
    [[nodiscard]] Attributes attributes(std::size_t primitive, std::size_t corner,
                                        bool with_normal = false) const {
        const auto pick = [&]<class Value>(std::span<const Value> values, Value otherwise) {
            if (values.size() == arrays_.positions.size()) {
                return values[index(primitive, corner)];
            }
            return values.empty() ? otherwise : values[values.size() == 1 ? 0 : primitive];
        };
        return {pick(arrays_.uvs, Vec2{}),
                with_normal ? small_normal(widen(raw(pick(arrays_.normals, Vec3{})))) : SmallNormal{},
                pick(arrays_.colours, white), pick(arrays_.alphas, std::uint8_t{255})};
    }

private:
    [[nodiscard]] std::size_t listed() const {
        return arrays_.indices.empty() ? arrays_.positions.size() : arrays_.indices.size();
    }

    const Primitives& arrays_;
    std::size_t corners_;
    std::size_t stride_;
    std::size_t count_;
};

/// Whether a quad's positions and values all change linearly, so that it need not be two triangles.
bool is_parallelogram(const std::array<Vec3, 4>& at, const std::array<Attributes, 4>& corners) {
    const auto balanced = [&](auto value) {
        return value(corners[0]) + value(corners[2]) == value(corners[1]) + value(corners[3]);
    };
    return at[0] + at[2] == at[1] + at[3] && balanced([](const Attributes& corner) { return corner.uv; }) &&
           balanced(
               [](const Attributes& corner) { return corner.colour.red + (corner.colour.green << 10); }) &&
           balanced([](const Attributes& corner) { return corner.colour.blue + (corner.alpha << 10); }) &&
           std::ranges::all_of(corners,
                               [&](const Attributes& corner) { return corner.normal == corners[0].normal; });
}

/// Adds triangles and quads to a mesh that has been placed, each turned to the eye or left out.
class PolygonAdder {
public:
    PolygonAdder(const Reader& reader, const Look& look, bool smooth, FrameMesh& mesh, const Eye& eye)
        : reader_{reader}, look_{look}, smooth_{smooth}, mesh_{mesh}, eye_{eye} {}

    bool add(std::size_t primitive) {
        for (std::size_t i = 0; i != reader_.corners(); ++i) {
            indices_[i] = static_cast<std::uint16_t>(reader_.index(primitive, i));
            points_[i] = mesh_.positions()[indices_[i]];
            corners_[i] = reader_.attributes(primitive, i, smooth_);
        }
        if (reader_.corners() == 3) {
            return add_face({0, 1, 2}, 3);
        }
        if (is_parallelogram(points_, corners_)) {
            return add_face({0, 1, 2, 3}, 4);
        }
        return add_face({0, 1, 2}, 3) && add_face({0, 2, 3}, 3);
    }

private:
    bool add_face(std::array<std::uint8_t, 4> order, std::size_t count) {
        Face plane{.normal = face_normal(points_[order[0]], points_[order[1]], points_[order[2]])};
        plane.offset = plane_height(plane.normal, points_[order[0]]);
        const bool is_front = eye_.may_see(plane);
        if (!is_front && !look_.double_sided) {
            return true;
        }
        std::array<std::uint16_t, 4> positions{};
        std::array<Attributes, 4> own;
        for (std::size_t i = 0; i != count; ++i) {
            const std::size_t corner = order[is_front ? i : count - 1 - i];
            positions[i] = indices_[corner];
            own[i] = corners_[corner];
            if (smooth_ && own[i].normal == SmallNormal{}) {
                own[i].normal = small_normal({plane.normal[0], plane.normal[1], plane.normal[2]});
            }
            own[i].normal = is_front ? own[i].normal : opposite(own[i].normal);
        }
        std::array<std::uint16_t, 4> attributes{};
        if (!mesh_.add_attributes(std::span{own}.first(count), attributes[0])) {
            return false;
        }
        std::iota(attributes.begin(), attributes.end(), attributes[0]);
        mesh_.add_face(std::span{positions}.first(count), std::span{attributes}.first(count),
                       is_front ? plane.normal : opposite(plane.normal));
        return true;
    }

    const Reader& reader_;
    const Look& look_;
    bool smooth_;
    FrameMesh& mesh_;
    const Eye& eye_;
    std::array<std::uint16_t, 4> indices_{};
    std::array<Vec3, 4> points_{};
    std::array<Attributes, 4> corners_{};
};

const Texture* texture_of(const Look& look) {
    return look.texture ? &*look.texture : nullptr;
}

void queue_polygons(const Submission& submission, const Primitives& primitives, const Reader& reader) {
    const Look& look = submission.look;
    const bool smooth = look.lighting == Lighting::smooth && !primitives.normals.empty();
    FrameMesh mesh{submission, smooth || look.lighting == Lighting::none ? look.lighting : Lighting::flat,
                   reader.tint(submission), texture_of(look)};
    const std::size_t faces = reader.count() * (reader.corners() - 2);
    if (!mesh.reserve({faces, 3 * faces, 3 * faces}, primitives.positions.size())) {
        return;
    }
    std::ranges::copy(primitives.positions, mesh.positions());
    const Object* const object = mesh.place(primitives.positions.size(), submission.to_world);
    if (object == nullptr) {
        return;
    }
    PolygonAdder adder{reader, look, smooth, mesh, object->eye};
    for (std::size_t i = 0; i != reader.count(); ++i) {
        if (!adder.add(i)) {
            return;
        }
    }
    mesh.queue();
}

void queue_points_or_lines(const Submission& submission, const QueuedPass& pass, Primitive kind,
                           const Reader& reader) {
    FrameMesh mesh{submission, Lighting::none, reader.tint(submission), nullptr};
    ScreenQuads quads{pass, submission.to_world, mesh};
    if (!quads.reserve(reader.count(), reader.count() * reader.corners())) {
        return;
    }
    for (std::size_t i = 0; i != reader.count(); ++i) {
        std::array<Attributes, 2> ends{reader.attributes(i, 0), reader.attributes(i, reader.corners() - 1)};
        if (kind == Primitive::points) {
            std::uint16_t first = 0;
            mesh.add_attributes(std::span{ends}.first(1), first);
            quads.add_point(reader.position(i, 0), first);
        } else {
            quads.add_line(reader.position(i, 0), reader.position(i, 1), ends,
                           kind == Primitive::lines || i + 1 == reader.count());
        }
    }
    quads.queue(kind == Primitive::points);
}

/// Null if there is none, and then the most that some shapes could need is counted.
const QueuedPass* pass_for(Frame& frame, std::size_t shapes, std::size_t positions) {
    // Two triangles, or a quad with positions of its own.
    constexpr std::size_t per_shape = 2 * sizeof(Face) + 6 * (sizeof(Attributes) + 4) + 4 * sizeof(Vec3);
    constexpr std::size_t padding = 6 * raster::Arena::alignment;
    const QueuedPass* const pass = frame.open_pass();
    if (pass == nullptr) {
        frame.count_lost(shapes * per_shape + positions * sizeof(Vec3) + sizeof(Material) + sizeof(Texture) +
                             padding,
                         true);
    }
    return pass;
}

bool look_alike(const Sprite& a, const Sprite& b) {
    return a.top_left == b.top_left && a.bottom_right == b.bottom_right && a.colour == b.colour &&
           a.alpha == b.alpha;
}

} // namespace

void queue_primitives(const Submission& submission, const Primitives& primitives) {
    const Reader reader{primitives};
    if (!reader.is_sound()) {
        submission.frame.count_out_of_range();
        return;
    }
    const QueuedPass* const pass =
        reader.count() != 0 ? pass_for(submission.frame, reader.count(), primitives.positions.size())
                            : nullptr;
    if (pass != nullptr && reader.corners() >= 3) {
        queue_polygons(submission, primitives, reader);
    } else if (pass != nullptr) {
        queue_points_or_lines(submission, *pass, primitives.kind, reader);
    }
}

void queue_sprites(const Submission& submission, const Sprites& sprites) {
    const QueuedPass* const pass =
        sprites.sprites.empty() ? nullptr : pass_for(submission.frame, sprites.sprites.size(), 0);
    if (pass == nullptr) {
        return;
    }
    // A sprite shares the attributes of the one before it, if it can.
    const auto starts_run = [&](const Sprite& sprite) {
        return &sprite == sprites.sprites.data() || !look_alike(sprite, (&sprite)[-1]);
    };
    TintFinder finder{submission};
    std::size_t runs = 0;
    for (const Sprite& sprite : sprites.sprites) {
        finder.add(sprite.colour);
        finder.add(sprite.alpha);
        runs += starts_run(sprite) ? 1U : 0U;
    }
    FrameMesh mesh{submission, Lighting::none, finder.tint(), texture_of(submission.look)};
    ScreenQuads quads{*pass, submission.to_world, mesh};
    if (!quads.reserve(sprites.sprites.size(), 4 * runs)) {
        return;
    }
    std::uint16_t attributes = 0;
    for (const Sprite& sprite : sprites.sprites) {
        if (starts_run(sprite)) {
            const auto corner = [&](Vec2 across, Vec2 down) {
                return Attributes{{across.x, down.y}, {}, sprite.colour, sprite.alpha};
            };
            std::array corners{corner(sprite.top_left, sprite.bottom_right),
                               corner(sprite.bottom_right, sprite.bottom_right),
                               corner(sprite.bottom_right, sprite.top_left),
                               corner(sprite.top_left, sprite.top_left)};
            if (!mesh.add_attributes(corners, attributes)) {
                return;
            }
        }
        quads.add_sprite(sprite, sprites.size, attributes);
    }
    quads.queue(true);
}

} // namespace daub::geometry
