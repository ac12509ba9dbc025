#include "shooter/art.hpp"

#include "assets/ember.hpp"
#include "assets/glows.hpp"
#include "assets/logo.hpp"
#include "assets/models.hpp"
#include "assets/ship.hpp"
#include "assets/teal.hpp"
#include "assets/violet.hpp"

namespace shooter {

using namespace assets;
using daub::Mesh;

std::optional<Art> Art::open(shell::Device& device) {
    const auto picture = [&](std::span<const std::byte> bytes) {
        const auto asset = device.open(bytes);
        return asset ? asset->texture(0) : daub::Texture{};
    };
    const auto models = device.open(models_bytes());
    const auto ship = device.open(ship_bytes());
    if (!models || !ship) {
        return std::nullopt;
    }
    const Art art{*models,
                  ship->mesh(0),
                  ship->texture(0),
                  picture(glows_bytes()),
                  picture(logo_bytes()),
                  {picture(violet_bytes()), picture(teal_bytes()), picture(ember_bytes())}};
    return device.failure ? std::nullopt : std::optional{art};
}

Mesh Art::mesh(Foe::Kind kind) const {
    constexpr std::array by_kind{models_mesh_boulder, models_mesh_rock, models_mesh_dart,
                                 models_mesh_gunship};
    return models.mesh(by_kind[static_cast<std::size_t>(kind)]);
}

Mesh Art::mesh(Pickup::Kind kind) const {
    constexpr std::array by_kind{models_mesh_health, models_mesh_weapon, models_mesh_gem};
    return models.mesh(by_kind[static_cast<std::size_t>(kind)]);
}

Mesh Art::planet(int stage) const {
    constexpr std::array planets{models_mesh_planet_0, models_mesh_planet_1, models_mesh_planet_2};
    return models.mesh(planets[static_cast<std::size_t>(stage - 1) % planets.size()]);
}

const daub::Texture& Art::nebula(int stage) const {
    return nebulas[static_cast<std::size_t>(stage - 1) % nebulas.size()];
}

} // namespace shooter
