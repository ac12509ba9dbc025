// A first-person shooter on a grid. rules/ decides what happens, control/ turns buttons into what the player
// wants, and view/ shows it.
#include "shell/game.hpp"
#include "walker/control/autopilot.hpp"
#include "walker/texts/foundry.hpp"
#include "walker/texts/outpost.hpp"
#include "walker/texts/sump.hpp"
#include "walker/view/view.hpp"

namespace walker {
namespace {

constexpr std::array levels{texts::outpost, texts::sump, texts::foundry};

class Walker final : public shell::Game {
public:
    static constexpr daub::Effects effects = daub::Effects::direct_textures | daub::Effects::lit_textures |
                                             daub::Effects::key | daub::Effects::mipmaps |
                                             daub::Effects::doubled_texels;
    static constexpr std::size_t work_bytes = std::size_t{32} * 1024;

    explicit Walker(shell::Device& device) : campaign_{device, levels}, view_{device} {}

    void step(const shell::Input& input) override { campaign_.step(input); }

    daub::Report draw(daub::Renderer& renderer, const daub::Surface& screen) override {
        return view_.draw(renderer, screen, campaign_);
    }

    shell::Controls autopilot() override { return autopilot_.choose(campaign_); }

    [[nodiscard]] shell::Text status() const override { return campaign_.status(); }

private:
    Campaign campaign_;
    Autopilot autopilot_;
    View view_;
};

} // namespace
} // namespace walker

constinit const shell::Program shell::program = shell::program_of<walker::Walker>("walker");
