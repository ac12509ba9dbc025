#include "racer/art.hpp"

#include "assets/logo.hpp"
#include "assets/models.hpp"
#include "racer/rules.hpp"
#include "shell/random.hpp"

namespace racer {

using namespace assets;
using daub::Mesh;

constexpr int variants = 4;
constexpr int segment_details = 5;
constexpr int traffic_details = 3;

static_assert(models_mesh_gate_0_0 == models_mesh_meadow_0_0 + 4 * variants * segment_details);
static_assert(models_mesh_player_0 == models_mesh_traffic_0_0 + traffic_details * Traffic::model_count);

std::optional<Art> Art::open(shell::Device& device) {
    const auto models = device.open(models_bytes());
    const auto logo = device.open(logo_bytes());
    return models && logo ? std::optional{Art{*models, *logo}} : std::nullopt;
}

Mesh Art::segment(std::uint32_t number, int detail) const {
    if (is_gate(number)) {
        return after(models_mesh_gate_0_0, detail);
    }
    // Odd variants are the dark ones, and light and dark take turns.
    const int variant = 2 * shell::Random{number}.below(variants / 2) + static_cast<int>(number % 2);
    const int kind = static_cast<int>(region_of(number)) * variants + variant;
    return after(models_mesh_meadow_0_0, kind * segment_details + detail);
}

Mesh Art::traffic(int model, int detail) const {
    return after(models_mesh_traffic_0_0, model * traffic_details + detail);
}

Mesh Art::player(bool brake_lights, int detail) const {
    return after(brake_lights ? models_mesh_braking_0 : models_mesh_player_0, detail);
}

Mesh Art::skyline(int detail) const {
    return after(models_mesh_skyline_0, detail);
}

Mesh Art::shadow() const {
    return models_.mesh(models_mesh_shadow);
}

Mesh Art::shards() const {
    return models_.mesh(models_mesh_shards);
}

} // namespace racer
