#include "oracle/draw.hpp"

#include <GL/osmesa.h>
#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>

#include <algorithm>
#include <map>
#include <stdexcept>

namespace daub::oracle {
namespace {

// A front face in the camera's space, already lit. Working in doubles up to here keeps scenes far from
// the origin exact, although Mesa has only floats.
using Face = source::Triangle;

glm::dvec3 unit_or_zero(const glm::dvec3& direction) {
    const double length = glm::length(direction);
    return length > 0 ? direction / length : direction;
}

glm::dmat4 world_to_camera(glm::dmat4 pose) {
    for (int i = 0; i < 3; ++i) {
        pose[i] = glm::normalize(pose[i]);
    }
    return glm::inverse(pose);
}

// The inverse transpose up to a positive factor. Unlike that, it exists for a node squashed flat.
glm::dmat3 normal_matrix(const glm::dmat3& m) {
    const glm::dmat3 cofactors{glm::cross(m[1], m[2]), glm::cross(m[2], m[0]), glm::cross(m[0], m[1])};
    return glm::determinant(m) < 0 ? -cofactors : cofactors;
}

void add_faces(const source::Scene& scene, const View& view, std::size_t node, std::vector<Face>& faces) {
    const glm::dmat4 to_camera = world_to_camera(view.camera_pose) * view.world.at(node);
    const glm::dmat3 to_world_normal = normal_matrix(glm::dmat3{view.world[node]});
    const glm::dvec3 sun = unit_or_zero(view.towards_sun);
    const double winding = glm::determinant(glm::dmat3{to_camera}) < 0 ? -1 : 1;

    for (Face face : scene.meshes[*scene.nodes[node].mesh].triangles) {
        for (source::Vertex& corner : face.corners) {
            corner.position = glm::dvec3{to_camera * glm::dvec4{corner.position, 1}};
        }
        const auto& [a, b, c] = face.corners;
        const glm::dvec3 towards_eye = view.camera.parallel ? glm::dvec3{0, 0, 1} : -a.position;
        const bool front =
            winding * glm::dot(glm::cross(b.position - a.position, c.position - a.position), towards_eye) > 0;
        const source::Material& material = scene.materials[face.material];
        if ((!front && !material.double_sided) ||
            (material.pattern != 0 && (scene.pattern_mask >> material.pattern & 1) == 0)) {
            continue;
        }
        for (source::Vertex& corner : face.corners) {
            const glm::dvec3 normal =
                unit_or_zero(to_world_normal * (front ? corner.normal : -corner.normal));
            corner.colour *=
                material.lit ? view.ambient + (1 - view.ambient) * std::max(0.0, glm::dot(normal, sun)) : 1;
        }
        faces.push_back(face);
    }
}

glm::dmat4 projection(const View& view, const std::vector<Face>& faces) {
    const source::Camera& camera = view.camera;
    double farthest = camera.near_distance;
    for (const Face& face : faces) {
        for (const source::Vertex& corner : face.corners) {
            farthest = std::max(farthest, -corner.position.z);
        }
    }
    // A far plane well beyond everything would only waste the depth buffer's range.
    const double beyond = farthest > 0 ? 2 * farthest : 1;
    const double far_distance = std::min(camera.far_distance.value_or(beyond), beyond);
    const double aspect = static_cast<double>(view.width) / view.height;
    const double top = camera.height / 2;
    return camera.parallel
               ? glm::ortho(-top * aspect, top * aspect, -top, top, camera.near_distance, far_distance)
               : glm::perspective(camera.field_of_view, aspect, camera.near_distance, far_distance);
}

GLint to_gl(source::Wrap wrap) {
    constexpr std::array<GLint, 3> modes{GL_REPEAT, GL_CLAMP_TO_EDGE, GL_MIRRORED_REPEAT};
    return modes.at(static_cast<std::size_t>(wrap));
}

GLuint texture_name(std::size_t image) {
    return static_cast<GLuint>(image + 1);
}

void upload(const std::vector<source::Image>& images) {
    for (std::size_t i = 0; i < images.size(); ++i) {
        glBindTexture(GL_TEXTURE_2D, texture_name(i));
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_NEAREST);
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MAG_FILTER, GL_NEAREST);
        glTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA8, images[i].width, images[i].height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, images[i].texels.data());
    }
}

void select(source::Blend blend) {
    // The factors of the face's colour and of the one behind it, in the order of source::Blend.
    constexpr std::array<std::array<GLenum, 2>, 7> factors{{{GL_ONE, GL_ZERO},
                                                            {GL_CONSTANT_ALPHA, GL_CONSTANT_ALPHA},
                                                            {GL_SRC_ALPHA, GL_ONE},
                                                            {GL_SRC_ALPHA, GL_ONE},
                                                            {GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA},
                                                            {GL_DST_COLOR, GL_ZERO},
                                                            {GL_DST_COLOR, GL_SRC_COLOR}}};
    const auto [own, behind] = factors.at(static_cast<std::size_t>(blend));
    (blend == source::Blend::replace ? glDisable : glEnable)(GL_BLEND);
    glBlendColor(0, 0, 0, 0.5F);
    glBlendEquation(blend == source::Blend::subtract ? GL_FUNC_REVERSE_SUBTRACT : GL_FUNC_ADD);
    glBlendFunc(own, behind);
}

void select(const source::Material& material) {
    select(material.blend);
    (material.alpha_cutoff ? glEnable : glDisable)(GL_ALPHA_TEST);
    glAlphaFunc(GL_GEQUAL, static_cast<GLclampf>(material.alpha_cutoff.value_or(0)));
    if (!material.image) {
        glDisable(GL_TEXTURE_2D);
        return;
    }
    glEnable(GL_TEXTURE_2D);
    glBindTexture(GL_TEXTURE_2D, texture_name(*material.image));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_S, to_gl(material.wrap_u));
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_WRAP_T, to_gl(material.wrap_v));
}

void paint(const source::Scene& scene, const std::vector<Face>& faces) {
    for (auto face = faces.begin(); face != faces.end();) {
        const std::size_t material = face->material;
        select(scene.materials[material]);
        glBegin(GL_TRIANGLES);
        for (; face != faces.end() && face->material == material; ++face) {
            for (const source::Vertex& corner : face->corners) {
                glColor4d(corner.colour.r, corner.colour.g, corner.colour.b, corner.alpha);
                glTexCoord2dv(glm::value_ptr(corner.uv));
                glVertex3dv(glm::value_ptr(corner.position));
            }
        }
        glEnd();
    }
}

source::Vertex between(const source::Vertex& a, const source::Vertex& b, double share) {
    return {glm::mix(a.position, b.position, share), a.normal, glm::mix(a.uv, b.uv, share),
            glm::mix(a.colour, b.colour, share), glm::mix(a.alpha, b.alpha, share)};
}

// Adds the part of a face where a quantity, given at its corners, is not negative.
void add_part(const Face& face, const glm::dvec3& heights, std::vector<Face>& parts) {
    std::vector<source::Vertex> corners;
    for (int i = 0; i < 3; ++i) {
        const int next = (i + 1) % 3;
        const source::Vertex& corner = face.corners[static_cast<std::size_t>(i)];
        if (heights[i] >= 0) {
            corners.push_back(corner);
        }
        if (heights[i] * heights[next] < 0) {
            corners.push_back(between(corner, face.corners[static_cast<std::size_t>(next)],
                                      heights[i] / (heights[i] - heights[next])));
        }
    }
    for (std::size_t i = 2; i < corners.size(); ++i) {
        parts.push_back({{corners[0], corners[i - 1], corners[i]}, face.material});
    }
}

// One face's plane divides the others. What lies beyond it comes first, then what lies in it, then the rest.
void sort_back_to_front(const std::vector<Face>& faces, bool parallel, std::vector<Face>& sorted) {
    if (faces.empty()) {
        return;
    }
    const Face& divider = faces[faces.size() / 2];
    const glm::dvec3 origin = divider.corners[0].position;
    glm::dvec3 normal =
        unit_or_zero(glm::cross(divider.corners[1].position - origin, divider.corners[2].position - origin));
    normal *= glm::dot(normal, parallel ? glm::dvec3{0, 0, 1} : -origin) < 0 ? -1 : 1;
    std::vector<Face> beyond;
    std::vector<Face> within;
    std::vector<Face> nearer;
    for (const Face& face : faces) {
        glm::dvec3 heights{};
        for (int i = 0; i < 3; ++i) {
            const double height =
                glm::dot(face.corners[static_cast<std::size_t>(i)].position - origin, normal);
            heights[i] = std::abs(height) > 1e-7 * glm::length(origin) ? height : 0;
        }
        if (heights == glm::dvec3{0} || &face == &divider) {
            within.push_back(face);
        } else {
            add_part(face, heights, nearer);
            add_part(face, -heights, beyond);
        }
    }
    sort_back_to_front(beyond, parallel, sorted);
    sorted.insert(sorted.end(), within.begin(), within.end());
    sort_back_to_front(nearer, parallel, sorted);
}

// Coplanar faces with different corners get depths that differ by rounding, so a less-or-equal test alone
// would mix them. A first pass stores depth pushed back by more than the rounding: corners snap to 1/256
// pixel. The second paints, in order, every face that reaches it.
void paint_nearest(const source::Scene& scene, const std::vector<Face>& all, bool parallel) {
    std::vector<Face> faces;
    std::vector<Face> blended;
    for (const Face& face : all) {
        (scene.materials[face.material].blend == source::Blend::replace ? faces : blended).push_back(face);
    }
    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glPolygonOffset(1.0F / 128, 4);
    glEnable(GL_POLYGON_OFFSET_FILL);
    paint(scene, faces);
    glDisable(GL_POLYGON_OFFSET_FILL);
    glDepthMask(GL_FALSE);
    paint(scene, faces);
    std::vector<Face> sorted;
    sort_back_to_front(blended, parallel, sorted);
    paint(scene, sorted);
    glDepthMask(GL_TRUE);
}

// Contexts are never destroyed, since each new one compiles its shaders again.
void attach(source::Image& image) {
    constexpr int depth_bits = 24;
    // One for each size, because Mesa loses a context's buffers whenever their size changes.
    static std::map<std::pair<int, int>, OSMesaContext> contexts;
    OSMesaContext& context = contexts[{image.width, image.height}];
    if (context == nullptr) {
        context = OSMesaCreateContextExt(OSMESA_RGBA, depth_bits, 0, 0, nullptr);
    }
    if (context == nullptr || OSMesaMakeCurrent(context, image.texels.data(), GL_UNSIGNED_BYTE, image.width,
                                                image.height) == GL_FALSE) {
        throw std::runtime_error{"cannot start Mesa's off-screen renderer"};
    }
    OSMesaPixelStore(OSMESA_Y_UP, 0);
    glViewport(0, 0, image.width, image.height);
}

} // namespace

source::Image draw(const source::Scene& scene, const View& view) {
    constexpr int max_side = 16384;
    if (std::min(view.width, view.height) < 1 || std::max(view.width, view.height) > max_side) {
        throw std::runtime_error{"Mesa cannot draw " + std::to_string(view.width) + "x" +
                                 std::to_string(view.height) + " pixels"};
    }
    std::vector<Face> faces;
    for (std::size_t node = 0; node < scene.nodes.size(); ++node) {
        if (scene.nodes[node].mesh) {
            add_faces(scene, view, node, faces);
        }
    }

    source::Image image{"oracle", view.width, view.height, {}};
    image.texels.resize(static_cast<std::size_t>(view.width) * static_cast<std::size_t>(view.height));
    attach(image);
    const glm::vec3 background =
        glm::vec3{view.background[0], view.background[1], view.background[2]} / 255.0F;
    glClearColor(background.r, background.g, background.b, 1);
    glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
    glMatrixMode(GL_PROJECTION);
    glLoadMatrixd(glm::value_ptr(projection(view, faces)));
    upload(scene.images);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_FALSE);
    paint_nearest(scene, faces, view.camera.parallel);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    glFinish();
    if (const GLenum error = glGetError(); error != GL_NO_ERROR) {
        throw std::runtime_error{"Mesa reported OpenGL error " + std::to_string(error)};
    }
    return image;
}

} // namespace daub::oracle
