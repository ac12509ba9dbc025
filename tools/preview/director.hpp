#pragma once

#include "preview/preview.hpp"
#include <daub/model.hpp>

namespace daub::preview {

/// Gives a model the camera that a Viewpoint asks for.
class Director {
public:
    explicit Director(Model& model) : model_{model}, camera_{model.camera}, sun_{model.sun} {}

    /// Poses the model. `turn` takes the eye round the target, in degrees. Throws std::runtime_error if there
    /// is no such camera.
    void direct(const Settings& settings, double seconds, double turn);

    /// The orbit from which the present camera looks.
    [[nodiscard]] glm::dvec2 heading(Size picture) const;

private:
    /// What the model stays inside over a clip.
    struct Ball {
        std::size_t clip;
        glm::dvec3 centre;
        double radius;
    };

    [[nodiscard]] CameraNode* camera_called(const std::string& name) const;
    const Ball& ball(std::size_t clip);
    Camera free_camera(const Settings& settings, double turn);

    Model& model_;
    CameraNode* camera_;
    const Node* sun_;
    std::optional<Ball> ball_;
};

} // namespace daub::preview
