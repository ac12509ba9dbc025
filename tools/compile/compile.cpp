#include "compile/compile.hpp"

#include "compile/scene/bake.hpp"
#include "compile/scene/contents.hpp"
#include "compile/scene/framing.hpp"
#include "compile/scene/parts.hpp"
#include "compile/scene/units.hpp"
#include "compile/scene/writer.hpp"
#include <daub/asset.hpp>

#include <stdexcept>

namespace daub::compile {

std::vector<std::byte> compile(const source::Scene& scene, const Options& options) {
    source::Scene staged = scene;
    if (options.replace_background) {
        staged.background.reset();
        for (source::Clip& clip : staged.clips) {
            std::erase_if(clip.tracks, [](const source::Track& track) {
                return track.property == source::Property::background_colour ||
                       track.property == source::Property::background_crop;
            });
        }
    }
    drop_idle_tracks(staged);
    split_parts(staged);
    if (!options.separate) {
        bake(staged);
    }
    leave_one_content_each(staged);
    const double least_aspect = add_missing_camera(staged);
    add_missing_sun(staged);
    const int unit_exponent = fit_units(staged);

    std::vector<std::byte> bytes =
        write_asset(staged, compile_contents(staged, options),
                    {options.background, options.ambient, unit_exponent, least_aspect});
    if (const OpenedAsset opened = Asset::open(bytes); !opened) {
        throw std::logic_error{std::string{"a fault in the converter: "} + opened.message()};
    }
    return bytes;
}

} // namespace daub::compile
