#include "compile/compile.hpp"

#include "compile/scene/bake.hpp"
#include "compile/scene/framing.hpp"
#include "compile/scene/units.hpp"
#include "compile/scene/writer.hpp"
#include <daub/asset.hpp>

#include <stdexcept>

namespace daub::compile {

std::vector<std::byte> compile(const source::Scene& scene, const Options& options) {
    // Materials and images stay behind in `scene`: only compile_meshes reads them.
    source::Scene staged{
        .images = {}, .materials = {}, .meshes = scene.meshes, .nodes = scene.nodes, .clips = scene.clips};
    drop_idle_tracks(staged);
    if (!options.separate) {
        bake(staged);
    }
    const double least_aspect = add_missing_camera(staged);
    add_missing_sun(staged);
    const int unit_exponent = fit_units(staged);

    std::vector<std::byte> bytes =
        write_asset(staged, compile_meshes(scene, staged.meshes, options),
                    {options.background, options.ambient, unit_exponent, least_aspect});
    if (const OpenedAsset opened = Asset::open(bytes); !opened) {
        throw std::logic_error{std::string{"a fault in the converter: "} + opened.message()};
    }
    return bytes;
}

} // namespace daub::compile
