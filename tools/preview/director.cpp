#include "preview/director.hpp"

#include "preview/numbers.hpp"

#include <stdexcept>

namespace daub::preview {
namespace {

constexpr glm::dvec2 usual_orbit{35, 22};
constexpr double radii_away = 3.2;
constexpr double share_of_picture = 0.96;
constexpr double usual_field_of_view = 50;
/// With the model's own reach, this stays inside Q16.16.
constexpr double farthest_eye = 16000;

glm::dquat turn_about_y(double degrees) {
    return glm::angleAxis(glm::radians(degrees), glm::dvec3{0, 1, 0});
}

double half_height_of(double degrees) {
    return std::tan(glm::radians(degrees) / 2);
}

void add_points(const Node& node, std::vector<glm::dvec3>& points) {
    const auto add = [&](const Transform& to_world, std::span<const Vec3> positions) {
        for (const Vec3& position : positions) {
            points.push_back(to_double(to_world * position));
        }
    };
    if (const auto* const deformed = node.as<DeformedNode>()) {
        std::vector<std::uint32_t> room(deformed->pose_bytes() / sizeof(std::uint32_t));
        const PosedMesh posed = deformed->posed(room.data());
        add(posed.to_world, {posed.mesh.positions, posed.mesh.position_count});
    } else if (const auto* const rigid = node.as<MeshNode>()) {
        add(node.world(), {rigid->mesh().positions, rigid->mesh().position_count});
    } else if (const auto* const loose = node.as<PrimitivesNode>()) {
        add(node.world(), loose->primitives().positions);
    } else if (node.kind() == Node::Kind::sprite) {
        add(node.world(), std::array{Vec3{-0.5_fx, -0.5_fx, 0}, Vec3{0.5_fx, 0.5_fx, 0}});
    }
}

} // namespace

CameraNode* Director::camera_called(const std::string& name) const {
    std::string known;
    std::size_t count = 0;
    for (Node* const node : model_.nodes()) {
        if (auto* const camera = node->as<CameraNode>()) {
            const std::string number = std::to_string(count++);
            if (name == camera->name || name == number) {
                return camera;
            }
            known += count <= 8 ? (count > 1 ? ", " : "") + number + " '" + camera->name + "'" : "";
        }
    }
    throw std::runtime_error{"there is no camera called " + name + "; the model has " + known +
                             (count > 8 ? " and more" : "")};
}

const Director::Ball& Director::ball(std::size_t clip) {
    if (ball_ && ball_->clip == clip) {
        return *ball_;
    }
    const Controller controller{model_.asset().clip(clip)};
    const int moments = controller.clip.seconds > 0 ? 8 : 1;
    std::vector<glm::dvec3> points;
    for (int moment = 0; moment < moments; ++moment) {
        model_.animate(controller, to_fixed(to_double(controller.clip.seconds) * moment / moments));
        for (const Node* const node : model_.nodes()) {
            add_points(*node, points);
        }
    }
    glm::dvec3 low = points.empty() ? glm::dvec3{0} : points.front();
    glm::dvec3 high = low;
    for (const glm::dvec3& point : points) {
        low = glm::min(low, point);
        high = glm::max(high, point);
    }
    ball_ = {clip, (low + high) / 2.0, 0};
    for (const glm::dvec3& point : points) {
        ball_->radius = std::max(ball_->radius, glm::distance(point, ball_->centre));
    }
    ball_->radius = ball_->radius > 0 ? ball_->radius : 1;
    return *ball_;
}

Camera Director::free_camera(const Settings& settings, double turn) {
    const Viewpoint& view = settings.viewpoint;
    const Ball& all = ball(settings.clip);
    const double unit = std::ldexp(1.0, -model_.asset().unit_exponent());
    const glm::dvec3 target = view.target ? *view.target * unit : all.centre;
    const double narrowness = std::min(1.0, static_cast<double>(settings.size.width) / settings.size.height);

    Camera camera;
    glm::dvec3 offset{};
    if (view.eye) {
        offset = *view.eye * unit - target;
        camera.half_height =
            to_fixed(half_height_of(view.field_of_view.value_or(usual_field_of_view)) / view.zoom);
    } else {
        const double half_height = view.field_of_view
                                       ? half_height_of(*view.field_of_view)
                                       : std::tan(std::asin(1 / radii_away)) / share_of_picture / narrowness;
        const double wanted =
            all.radius / std::sin(std::atan(half_height * share_of_picture * narrowness)) / view.zoom;
        const double distance = std::min(wanted, farthest_eye);
        const glm::dvec2 orbit = view.orbit.value_or(usual_orbit);
        const double up = glm::radians(std::clamp(orbit.y, -89.9, 89.9));
        offset = turn_about_y(orbit.x) * glm::dvec3{0, std::sin(up), std::cos(up)} * distance;
        camera.half_height = to_fixed(half_height * wanted / distance);
    }
    const glm::dvec3 eye = target + turn_about_y(turn) * offset;
    camera.pose = Transform::look_at(to_fixed(eye), to_fixed(target));
    camera.near_distance =
        std::max(to_fixed(std::min(glm::length(offset), all.radius) / 64), Fixed::from_raw(64));
    camera.far_distance = to_fixed(glm::distance(eye, all.centre) + 2 * all.radius);
    return camera;
}

void Director::direct(const Settings& settings, double seconds, double turn) {
    const Viewpoint& view = settings.viewpoint;
    const bool is_free = view.orbit || view.eye || view.target || settings.turntable;
    if (is_free) {
        model_.pass.camera = free_camera(settings, turn);
    }
    model_.animate({model_.asset().clip(settings.clip)}, to_fixed(seconds));
    model_.camera = view.camera.empty() ? camera_ : camera_called(view.camera);
    model_.sun = sun_;
    if (is_free) {
        // The sun that the converter added keeps its place beside the eye.
        if (sun_ != nullptr && std::string_view{sun_->name} == "daub.sun") {
            const Vec3 from_camera =
                rigid_inverse(camera_->camera(settings.size).pose).rotate(sun_->world().z_axis);
            model_.pass.light.direction = -model_.pass.camera.pose.rotate(from_camera);
            model_.sun = nullptr;
        }
        model_.camera = nullptr;
    } else if (view.field_of_view || view.zoom != 1) {
        Camera& camera = model_.pass.camera = model_.view(settings.size);
        const bool has_angle = view.field_of_view && !camera.is_parallel;
        camera.half_height = to_fixed(
            (has_angle ? half_height_of(*view.field_of_view) : to_double(camera.half_height)) / view.zoom);
        model_.camera = nullptr;
    }
}

glm::dvec2 Director::heading(Size picture) const {
    const glm::dvec3 back = to_double(model_.view(picture).pose.z_axis);
    return glm::degrees(
        glm::dvec2{std::atan2(back.x, back.z), std::atan2(back.y, std::hypot(back.x, back.z))});
}

} // namespace daub::preview
