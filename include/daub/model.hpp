#pragma once

#include <daub/animation.hpp>
#include <daub/asset.hpp>
#include <daub/scene.hpp>

#include <cstddef>
#include <span>

namespace daub {

/// For Model's constructor, in a program that has no skins or morph targets and should not link their code.
inline constexpr Poser no_deforming = nullptr;

/// One instance of an asset: a root above its nodes, with its camera, sun, fog and background. Draw it as a
/// scene, or add it to one. Meshes, textures and keys stay in the asset, shared by all its instances.
class Model : public Scene {
public:
    /// What an instance needs besides the Model itself, at any alignment.
    static std::size_t memory_bytes(Asset asset);

    /// `memory` must outlive it.
    Model(Asset asset, std::span<std::byte> memory, Poser poser = pose);
    ~Model();

    static constexpr bool covers(Kind kind) { return kind == Kind::model; }

    /// Null, or one line that says why it has no nodes.
    [[nodiscard]] const char* fault() const { return fault_; }

    [[nodiscard]] Asset asset() const { return asset_; }

    /// In the asset's order.
    [[nodiscard]] std::span<Node* const> nodes() const { return nodes_; }

    /// Null if there are not so many.
    [[nodiscard]] CameraNode* camera_at(std::size_t index) const;

    /// Sets all that any of the asset's clips drives. What the controllers leave alone goes back to rest.
    void animate(std::span<const Controller> controllers, Fixed now);
    void animate(const Controller& controller, Fixed now) { animate({&controller, 1}, now); }

    /// Shared by its meshes, for patterns, textures, a sphere map or toon shading. From the first call on
    /// they are drawn with it, which needs Effects::styles.
    Style& style();

    /// Gives them to each of its meshes, sprites and primitives.
    void set_options(const DrawOptions& options);

private:
    void take_surroundings();

    Asset asset_;
    std::span<Node*> nodes_;
    const char* fault_ = nullptr;
    bool styled_ = false;
    Style style_;
    Texture sphere_map_;
};

} // namespace daub
