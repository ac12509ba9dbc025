// Shooter: a space arcade that gets harder every 35 seconds.
#include "shell/game.hpp"
#include "shooter/dashboard.hpp"
#include "shooter/view.hpp"

namespace {

using daub::Effects;

class Shooter final : public shell::Game {
public:
    static constexpr Effects effects =
        Effects::basic | Effects::key | Effects::add | Effects::sphere_map | Effects::styles;
    static constexpr std::size_t work_bytes = 48 * 1024;

    explicit Shooter(shell::Device& device)
        : game_{device}, art_{shooter::Art::open(device)}, slow_{device.slow} {}

    void step(const shell::Input& input) override { game_.step(input); }
    shell::Controls autopilot() override { return game_.autopilot(); }
    [[nodiscard]] shell::Text status() const override { return game_.status(); }

    daub::Report draw(daub::Renderer& renderer, const daub::Surface& screen) override {
        const daub::Report report = shooter::draw_space(renderer, screen, game_, *art_, slow_);
        shooter::draw_dashboard(screen, game_, *art_);
        return report;
    }

private:
    shooter::Game game_;
    std::optional<shooter::Art> art_;
    bool slow_;
};

} // namespace

constinit const shell::Program shell::program = program_of<Shooter>("shooter");
