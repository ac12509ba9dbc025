#include "catch.hpp"
#include "import/load.hpp"
#include "pictures/film.hpp"

namespace daub::pictures {
namespace {

constexpr std::size_t poses = 12;

source::Scene load(const std::string& name) {
    return import::load(DAUB_SOURCE_DIR "/tests/scenes/" + name + ".glb");
}

} // namespace

TEST_CASE("The benchmark scenes look as in Mesa", "[pictures]") {
    const std::string name = GENERATE("maze", "road", "knot", "swarm");
    CAPTURE(name);
    check_picture(load(name), poses);
}

TEST_CASE("A benchmark scene with a mesh missing does not look as in Mesa", "[pictures]") {
    const source::Scene scene = load("road");
    source::Scene damaged = scene;
    constexpr std::size_t nearest_car = 6;
    damaged.nodes.at(nearest_car).mesh.reset();
    const Tally tally = judge(film(damaged, {}, 2), scene);
    CHECK(tally.mean_percent() > max_mean_percent);
    CHECK(tally.worst_percent() > max_frame_percent);
}

} // namespace daub::pictures
