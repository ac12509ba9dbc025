// Racer: an endless road through four lanes of traffic.
#include "racer/dashboard.hpp"
#include "racer/view.hpp"
#include "shell/game.hpp"

namespace {

using daub::Effects;

class Racer final : public shell::Game {
public:
    // The world is all flat colour. These are for the logo, and for the shadow under the player.
    static constexpr Effects effects =
        Effects::direct_textures | Effects::lit_textures | Effects::key | Effects::styles | Effects::half;
    static constexpr std::size_t work_bytes = 48 * 1024;

    explicit Racer(shell::Device& device)
        : game_{device}, art_{racer::Art::open(device)}, slow_{device.slow} {}

    void step(const shell::Input& input) override { game_.step(input); }
    shell::Controls autopilot() override { return game_.autopilot(); }
    [[nodiscard]] shell::Text status() const override { return game_.status(); }

    daub::Report draw(daub::Renderer& renderer, const daub::Surface& screen) override {
        const daub::Report report = racer::draw_world(renderer, screen, game_, *art_, slow_);
        racer::draw_dashboard(screen, game_, *art_);
        return report;
    }

private:
    racer::Game game_;
    std::optional<racer::Art> art_;
    bool slow_;
};

} // namespace

constinit const shell::Program shell::program = program_of<Racer>("racer");
