#pragma once

#include "import/builder.hpp"
#include "import/m3g_objects.hpp"

namespace daub::import::m3g {

/// Gathers what the objects' tracks drive in the scene, and then makes clips of them.
class Clips {
public:
    explicit Clips(Builder& builder) : builder_{builder} {}

    /// Says that the tracks of `object` for `target` drive `property` of node or material number `subject`.
    void connect(const Object& object, Target target, source::Property property, std::size_t subject = 0,
                 std::size_t element = 0);

    /// Adds the clip "all", which plays as M3G's animate() does from time 0. Unless a lone controller drives
    /// that already, each one's tracks follow as "controller" and its user ID, at full weight and speed from
    /// their start.
    void finish();

    struct Channel {
        source::Track driven; ///< With no keys.
        std::vector<const AnimationTrack*> tracks;
    };

private:
    Builder& builder_;
    std::vector<Channel> channels_;
};

} // namespace daub::import::m3g
